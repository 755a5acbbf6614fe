#include "cmd/workspace/work_tree.hpp"

#include <algorithm>
#include <stdexcept>
#include <system_error>

#include "cmd/terminal/progress.hpp"
#include "cmd/workspace/transaction.hpp"
#include "transforms/core/encoding.hpp"
#include "transforms/core/limits.hpp"
#include "transforms/core/move_all.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

constexpr std::string_view kForeign = "in another git repository";

/// Reads files one after the other. Most cost three system calls and no allocation.
class FileReader {
 public:
  /// Sets `bytes` or `problem`, which last until the next call. A large binary file gets neither.
  void load(const Folder& folder, const std::string& name) {
    bytes = {};
    problem.clear();
    try {
      const Descriptor file = folder.open(name);
      bytes = read_some(file.number(), buffer_);
      if (bytes.size() == buffer_.size()) load_rest(file);
    } catch (const std::system_error& error) {
      if (error.code() == std::errc::no_such_file_or_directory) return;
      problem = "the file cannot be read: " + error.code().message();
    }
  }

  File fill(File file) {
    file.bytes = bytes.data() == large_.data() ? std::move(large_) : std::string(bytes);
    file.problem = problem;
    return file;
  }

  std::string_view bytes;
  std::string problem;

 private:
  void load_rest(const Descriptor& file) {
    const std::string_view start = std::exchange(bytes, {});
    if (is_binary(start)) return;
    const std::size_t size = file.size();
    if (size > limits::kFileBytes) {
      problem = too_large();
      return;
    }
    large_.clear();
    large_.reserve(size);
    large_ += start;
    read_rest(file.number(), large_);
    bytes = large_;
  }

  std::vector<char> buffer_ = std::vector<char>(std::size_t{1} << 16U);
  std::string large_;
};

FileReader& this_threads_reader() {
  thread_local FileReader reader;
  return reader;
}

}  // namespace

std::string too_large() {
  return "the file is larger than the size limit of " + std::to_string(limits::kFileBytes >> 20U) +
         " MiB";
}

std::vector<File> joined(std::vector<std::vector<File>> parts) {
  std::vector<File> files;
  for (std::vector<File>& part : parts) move_all(part, files);
  return files;
}

WorkTree::WorkTree(const Scope& scope) : scope_(&scope), root_(scope.absolute("")) {
  for (const std::string& path : scope.named()) {
    if (type_of(scope.absolute(path)) == FileType::Missing) {
      throw std::runtime_error("the path \"" + scope.display(path) + "\" does not exist");
    }
  }
  const Progress progress("Listing files");
  listing_ = list_files(root_, scope);
}

std::vector<File> WorkTree::search(const FileFilter& filter) {
  std::vector<std::vector<File>> found(listing_.batches.size());
  parallel_for(found.size(), [&](std::size_t index) {
    search_batch(listing_.batches[index], filter, found[index]);
  });
  found.push_back(listing_.problems);
  return joined(std::move(found));
}

void WorkTree::search_batch(const Listing::Batch& batch, const FileFilter& filter,
                            std::vector<File>& found) const {
  const Folder folder = root_.folder(batch.folder);
  FileReader& reader = this_threads_reader();
  std::string path = batch.folder.empty() ? "" : batch.folder + '/';
  const std::size_t folder_length = path.size();
  for (const std::string& name : batch.names) {
    path.replace(folder_length, npos, name);
    reader.load(folder, name);
    if (reader.problem.empty() && !filter.wants(path, reader.bytes)) continue;
    found.push_back(reader.fill(scope_->describe(path)));
    if (batch.foreign) found.back().skip_reason = kForeign;
  }
}

std::optional<File> WorkTree::read(const std::string& path) {
  const std::vector<std::string_view> names = split(path, '/');
  const auto leaves_tree = [](std::string_view name) { return one_of(name, {"", "..", ".git"}); };
  if (std::any_of(names.begin(), names.end(), leaves_tree)) return std::nullopt;
  try {
    for (std::size_t end = path.find('/'); end != npos; end = path.find('/', end + 1)) {
      if (root_.type_of(path.substr(0, end)) != FileType::Folder) return std::nullopt;
    }
    if (root_.type_of(path) != FileType::Regular) return std::nullopt;
  } catch (const std::system_error&) {
    // The listing has reported the folder that cannot be entered.
    return std::nullopt;
  }
  FileReader& reader = this_threads_reader();
  reader.load(root_, path);
  File file = reader.fill(scope_->describe(path));
  if (const Listing::Batch* batch = batch_of(path)) {
    if (batch->foreign) file.skip_reason = kForeign;
  } else if (file.selected) {
    file.skip_reason = "ignored by git";
  }
  return file;
}

const Listing::Batch* WorkTree::batch_of(std::string_view path) {
  if (batches_by_folder_.empty()) {
    for (const Listing::Batch& batch : listing_.batches) {
      batches_by_folder_.emplace(batch.folder, &batch);
    }
  }
  const std::string_view name = base_name(path);
  for (auto [at, end] = batches_by_folder_.equal_range(folder_of(path)); at != end; ++at) {
    const std::vector<std::string>& names = at->second->names;
    if (std::find(names.begin(), names.end(), name) != names.end()) return at->second;
  }
  return nullptr;
}

bool WorkTree::is_half_rewritten() const {
  return std::any_of(leftovers().begin(), leftovers().end(), is_journal);
}

std::size_t WorkTree::recover() {
  const std::size_t replaced = finish_killed_rewrite(root_, leftovers());
  listing_.leftovers.clear();
  return replaced;
}

}  // namespace migrate::cli
