#include "cmd/workspace/work_tree.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <system_error>

#include "cmd/git/checkout.hpp"
#include "cmd/terminal/progress.hpp"
#include "cmd/workspace/config.hpp"
#include "cmd/workspace/head_tree.hpp"
#include "cmd/workspace/transaction.hpp"
#include "transforms/core/encoding.hpp"
#include "transforms/core/limits.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

/// Reads files one after the other. Most cost three system calls and no allocation.
class FileReader {
 public:
  /// Sets `bytes` or `problem`, which last until the next call. In a search, a large binary file
  /// gets neither.
  void load(const Folder& folder, const std::string& name, bool is_search) {
    bytes = {};
    problem.clear();
    try {
      const Descriptor file = folder.open(name);
      bytes = read_some(file.number(), buffer_);
      if (bytes.size() == buffer_.size()) load_rest(file, is_search);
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
  void load_rest(const Descriptor& file, bool is_search) {
    const std::string_view start = std::exchange(bytes, {});
    const std::size_t size = file.size();
    const bool may_be_text = is_unsupported_unicode(start) && size <= limits::kFileBytes;
    if (is_search && is_binary(start) && !may_be_text) return;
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

WorkTree::WorkTree(const Scope& scope) : Tree(scope), root_(scope.absolute("")) {
  for (const std::string& path : scope.named()) {
    if (type_of(scope.absolute(path)) == FileType::Missing) {
      throw std::runtime_error("the path \"" + scope.display(path) + "\" does not exist");
    }
  }
  {
    const Progress progress("Listing files");
    listing_ = list_files(root_, scope);
  }
  for (std::string& link : listing_.links) add_link(std::move(link));
  Scope::Paths outside_git = scope.named();
  for (const std::string& folder : listing_.checkouts) {
    add_root(folder);
    attach_files_not_checked_out(folder);
    std::erase_if(outside_git, [&](const std::string& path) { return is_within(path, folder); });
  }
  if (!outside_git.empty()) add_root("");
  attach_superproject();
}

void WorkTree::attach_superproject() {
  const std::optional<std::string> folder = scope().superproject();
  if (!folder) return;
  Scope outer = Scope::read_only(*folder);
  outer.add_own_file(scope().absolute(""));
  attach(std::make_unique<WorkTree>(outer),
         [](const std::string& path) { return is_within(path, "..") ? kInOtherRepository : ""; });
}

void WorkTree::attach_files_not_checked_out(const std::string& folder) {
  const Checkout checkout(scope().absolute(folder));
  if (!checkout.is_sparse()) return;
  const auto reason = [this, folder](const std::string& path) -> std::string_view {
    const bool is_absent = is_within(path, folder) && !is_within(path, "..") &&
                           type_without_links(path) == FileType::Missing;
    return is_absent ? "outside the sparse checkout" : "";
  };
  if (const std::string config = join_path(folder, kConfigName);
      checkout.tracks(kConfigName) && !reason(config).empty()) {
    scope().refuse_other_configuration(config);
  }
  try {
    attach(std::make_unique<HeadTree>(scope().absolute(folder)), reason);
  } catch (const std::runtime_error&) {
    // libgit2 cannot read this repository, but the index still names the files.
    for (const std::string& tracked : checkout.tracked()) {
      File file = scope().describe(
          join_path(folder, tracked.ends_with('/') ? tracked + "kustomization.yaml" : tracked));
      file.skip_reason = reason(file.path);
      file.problem = "the file is not checked out, and cannot be read from git";
      file.is_unfetched = true;
      if (!file.skip_reason.empty()) listing_.problems.push_back(std::move(file));
    }
  }
}

std::vector<File> WorkTree::search_own(const FileFilter& filter) {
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
    reader.load(folder, name, true);
    if (reader.problem.empty() && !filter.wants(path, reader.bytes)) continue;
    found.push_back(reader.fill(scope().describe(path)));
    found.back().skip_reason = batch.skip_reason;
  }
}

FileType WorkTree::type_without_links(const std::string& path) const {
  if (path.empty()) return FileType::Folder;
  const std::vector<std::string_view> names = split(path, '/');
  const auto leaves_tree = [](std::string_view name) { return one_of(name, {"", "..", ".git"}); };
  if (std::any_of(names.begin(), names.end(), leaves_tree)) return FileType::Missing;
  try {
    for (std::size_t end = path.find('/'); end != npos; end = path.find('/', end + 1)) {
      if (root_.type_of(path.substr(0, end)) != FileType::Folder) return FileType::Missing;
    }
    return root_.type_of(path);
  } catch (const std::system_error&) {
    // The listing has reported the folder that cannot be entered.
    return FileType::Missing;
  }
}

std::optional<std::string> WorkTree::own_link_target(const std::string& path) {
  return root_.link_target(path);
}

std::vector<std::string> WorkTree::list_own(const std::string& folder) {
  if (type_without_links(folder) != FileType::Folder) return {};
  std::vector<std::string> paths;
  for (std::vector<std::string> waiting{folder}; !waiting.empty();) {
    const std::string next = std::move(waiting.back());
    waiting.pop_back();
    try {
      for (const auto& [name, type] : root_.list(next)) {
        if (name == ".git") continue;
        if (type == FileType::Folder) waiting.push_back(join_path(next, name));
        if (type == FileType::Regular || type == FileType::Link) {
          paths.push_back(join_path(next, name));
        }
      }
    } catch (const std::system_error&) {
      continue;  // The listing has reported the folder.
    }
  }
  return paths;
}

std::optional<File> WorkTree::read_own(const std::string& path) {
  if (type_without_links(path) != FileType::Regular) return std::nullopt;
  FileReader& reader = this_threads_reader();
  reader.load(root_, path, false);
  File file = reader.fill(scope().describe(path));
  if (const Listing::Batch* batch = batch_of(path)) {
    file.skip_reason = batch->skip_reason;
  } else if (file.selected) {
    file.skip_reason = kIgnored;
  }
  return file;
}

const Listing::Batch* WorkTree::batch_of(std::string_view path) {
  std::call_once(batches_indexed_, [this] {
    for (const Listing::Batch& batch : listing_.batches) {
      batches_by_folder_.emplace(batch.folder, &batch);
    }
  });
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
