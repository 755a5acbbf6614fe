#include "cmd/workspace/head_tree.hpp"

#include <algorithm>
#include <stdexcept>

#include "cmd/system/files.hpp"
#include "cmd/workspace/work_tree.hpp"
#include "transforms/core/limits.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

constexpr std::string_view kFiltered = "stored through a git filter";

}  // namespace

HeadTree::HeadTree(const GitRepository& repository, const Scope& scope)
    : repository_(&repository), scope_(&scope) {
  for (const std::string& path : scope.named()) {
    if (!path.empty() && !repository.entry_at(path)) {
      throw std::runtime_error("the path \"" + scope.display(path) +
                               "\" is not committed, and --branch works on HEAD");
    }
  }
  const auto add = [](const char* folder, const git_tree_entry* entry, void* blobs) {
    const git_filemode_t mode = git_tree_entry_filemode(entry);
    if (mode == GIT_FILEMODE_BLOB || mode == GIT_FILEMODE_BLOB_EXECUTABLE) {
      static_cast<std::vector<Blob>*>(blobs)->push_back(
          {std::string(folder) + git_tree_entry_name(entry), *git_tree_entry_id(entry)});
    }
    return 0;
  };
  check_git(git_tree_walk(repository.tree(), GIT_TREEWALK_PRE, add, &blobs_), "read HEAD's tree");
  std::erase_if(blobs_, [&](const Blob& blob) { return scope.is_own_file(blob.path); });
  read_attributes();
}

GitHandle<git_odb> HeadTree::open_objects() const {
  return git_make("open git's objects", git_odb_free, git_odb_open,
                  repository_->common_path("objects").c_str());
}

/// libgit2 would need the index for this, and cannot read every format of it.
void HeadTree::read_attributes() {
  std::vector<const Blob*> files;
  for (const Blob& blob : blobs_) {
    if (base_name(blob.path) == ".gitattributes") files.push_back(&blob);
  }
  // Deeper files win, so they go last.
  std::stable_sort(files.begin(), files.end(),
                   [](const Blob* a, const Blob* b) { return a->path.size() < b->path.size(); });
  const std::string set = repository_->settings().path("core.attributesFile");
  add_filter_patterns(
      try_read_file(set.empty() ? user_git_folder() + "/attributes" : set).value_or(""), "");
  for (const Blob* blob : files)
    add_filter_patterns(read(blob->path)->bytes, folder_of(blob->path));
  add_filter_patterns(try_read_file(repository_->common_path("info/attributes")).value_or(""), "");
}

void HeadTree::add_filter_patterns(std::string_view attributes, std::string_view folder) {
  const std::string spaced = replace_all(attributes, "\t", " ");
  for (const std::string_view raw_line : split(spaced, '\n')) {
    const std::string_view line = trim(raw_line);
    if (line.starts_with('#')) continue;
    const std::size_t quote = line.starts_with('"') ? 1 : 0;
    const std::string pattern(line.substr(quote, line.find(quote == 0 ? ' ' : '"', quote) - quote));
    for (const std::string_view word : split(line.substr(quote + pattern.size()), ' ')) {
      if (word.starts_with("filter=")) filter_patterns_.add(pattern, folder);
      if (one_of(word, {"-filter", "!filter"})) filter_patterns_.add('!' + pattern, folder);
    }
  }
}

bool HeadTree::is_filtered(std::string_view path) const {
  return filter_patterns_.verdict(path, false).value_or(false);
}

std::optional<File> HeadTree::load(git_odb* objects, const Blob& blob,
                                   const FileFilter* filter) const {
  git_odb_object* found = nullptr;
  std::string problem;
  if (git_odb_read(&found, objects, &blob.id) != 0) {
    problem = "the file cannot be read from git: " + git_failure();
  }
  const GitHandle<git_odb_object> object(found, git_odb_object_free);
  std::string_view bytes;
  if (object) {
    bytes = {static_cast<const char*>(git_odb_object_data(found)), git_odb_object_size(found)};
  }
  if (bytes.size() > limits::kFileBytes && !is_binary(std::exchange(bytes, {}))) {
    problem = too_large();
  }
  if (problem.empty() && filter != nullptr && !filter->wants(blob.path, bytes)) return std::nullopt;

  File file = scope_->describe(blob.path);
  file.bytes = bytes;
  file.problem = problem;
  if (is_filtered(blob.path)) file.skip_reason = kFiltered;
  return file;
}

std::vector<File> HeadTree::search(const FileFilter& filter) {
  // An object database serves one thread at a time, so each share of the work opens its own.
  constexpr std::size_t kShare = 2048;
  std::vector<std::vector<File>> found((blobs_.size() + kShare - 1) / kShare);
  parallel_for(found.size(), [&](std::size_t share) {
    const GitHandle<git_odb> objects = open_objects();
    for (std::size_t at = share * kShare; at < std::min(blobs_.size(), (share + 1) * kShare);
         ++at) {
      if (auto file = load(objects.get(), blobs_[at], &filter)) {
        found[share].push_back(std::move(*file));
      }
    }
  });
  return joined(std::move(found));
}

std::optional<File> HeadTree::read(const std::string& path) {
  const auto blob = std::partition_point(blobs_.begin(), blobs_.end(),
                                         [&](const Blob& each) { return each.path < path; });
  if (blob == blobs_.end() || blob->path != path) return std::nullopt;
  const auto objects =
      git_make("open git's objects", git_odb_free, git_repository_odb, repository_->get());
  return load(objects.get(), *blob, nullptr);
}

std::vector<Skipped> HeadTree::filtered() const {
  std::vector<Skipped> skipped;
  for (const Blob& blob : blobs_) {
    if (is_filtered(blob.path) && scope_->describe(blob.path).selected) {
      skipped.push_back({blob.path, std::string(kFiltered)});
    }
  }
  return skipped;
}

bool HeadTree::has_uncommitted_changes(const Rewrite& rewrite) const {
  const std::optional<std::string> on_disk = try_read_file(scope_->absolute(rewrite.path));
  if (!on_disk) return !repository_->settings().is_on("core.sparseCheckout");
  // Line ends may differ because git converts them on checkout.
  return replace_all(*on_disk, "\r\n", "\n") != replace_all(rewrite.stored_before(), "\r\n", "\n");
}

}  // namespace migrate::cli
