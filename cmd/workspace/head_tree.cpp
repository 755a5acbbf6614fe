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
    : Tree(scope), repository_(&repository) {
  for (const std::string& path : scope.named()) {
    if (!path.empty() && !repository.entry_at(path)) {
      throw std::runtime_error("the path \"" + scope.display(path) +
                               "\" is not committed, and --branch works on HEAD");
    }
  }
  list_blobs();
  read_attributes();
  attach_work_tree();
}

HeadTree::HeadTree(const std::string& folder)
    : Tree(Scope::read_only(folder)),
      owned_(std::make_unique<GitRepository>(folder)),
      repository_(owned_.get()) {
  list_blobs();
}

void HeadTree::list_blobs() {
  const auto add = [](const char* folder, const git_tree_entry* entry, void* self) {
    HeadTree& tree = *static_cast<HeadTree*>(self);
    const git_filemode_t mode = git_tree_entry_filemode(entry);
    std::string path = std::string(folder) + git_tree_entry_name(entry);
    if (mode == GIT_FILEMODE_COMMIT) {
      tree.submodules_.push_back(std::move(path));
    } else if (mode != GIT_FILEMODE_TREE && !tree.scope().is_own_file(path)) {
      tree.blobs_.push_back(
          {std::move(path), *git_tree_entry_id(entry), mode == GIT_FILEMODE_LINK});
    }
    return 0;
  };
  check_git(git_tree_walk(repository_->tree(), GIT_TREEWALK_PRE, add, this), "read HEAD's tree");
  add_root("");
  for (const Blob& blob : blobs_) {
    scope().refuse_other_configuration(blob.path);
    if (blob.is_link) add_link(blob.path);
  }
}

void HeadTree::attach_work_tree() {
  const auto is_blob_filtered = [&](const Blob& blob) { return is_filtered(blob.path); };
  if (submodules_.empty() && !scope().superproject() &&
      std::ranges::none_of(blobs_, is_blob_filtered)) {
    return;
  }
  attach(std::make_unique<WorkTree>(Scope::read_only(scope().absolute(""))),
         [this](const std::string& path) {
           const auto holds = [&](std::string_view folder) { return is_within(path, folder); };
           if (holds("..") || std::ranges::any_of(submodules_, holds)) return kInOtherRepository;
           return is_filtered(path) ? kFiltered : "";
         });
}

GitHandle<git_odb> HeadTree::open_objects() const {
  return git_make("open git's objects", git_odb_free, git_odb_open,
                  repository_->common_path("objects").c_str());
}

/// libgit2 would need the index for this, and cannot read every format of it.
void HeadTree::read_attributes() {
  std::vector<const Blob*> files;
  for (const Blob& blob : blobs_) {
    if (base_name(blob.path) == ".gitattributes" && !blob.is_link) files.push_back(&blob);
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
  if (bytes.size() > limits::kFileBytes) {
    if (filter == nullptr || !is_binary(bytes)) problem = too_large();
    bytes = {};
  }
  if (problem.empty() && filter != nullptr && !filter->wants(blob.path, bytes)) return std::nullopt;

  File file = scope().describe(blob.path);
  file.bytes = bytes;
  file.problem = problem;
  file.is_unfetched = !object;
  return file;
}

std::vector<File> HeadTree::search_own(const FileFilter& filter) {
  // An object database serves one thread at a time, so each share of the work opens its own.
  constexpr std::size_t kShare = 2048;
  std::vector<std::vector<File>> found((blobs_.size() + kShare - 1) / kShare);
  parallel_for(found.size(), [&](std::size_t share) {
    const GitHandle<git_odb> objects = open_objects();
    for (std::size_t at = share * kShare; at < std::min(blobs_.size(), (share + 1) * kShare);
         ++at) {
      if (blobs_[at].is_link) continue;
      if (auto file = load(objects.get(), blobs_[at], &filter)) {
        found[share].push_back(std::move(*file));
      }
    }
  });
  return joined(std::move(found));
}

std::vector<HeadTree::Blob>::const_iterator HeadTree::first_from(std::string_view path) const {
  return std::ranges::partition_point(blobs_, [&](const Blob& blob) { return blob.path < path; });
}

std::optional<File> HeadTree::read_own(const std::string& path) { return read_blob(path, false); }

std::optional<std::string> HeadTree::own_link_target(const std::string& path) {
  const std::optional<File> link = read_blob(path, true);
  if (!link) return std::nullopt;
  // A partial clone can lack the target, which then counts as outside the repository.
  return link->problem.empty() ? link->bytes : "/";
}

std::vector<std::string> HeadTree::list_own(const std::string& folder) {
  const std::string prefix = folder.empty() ? "" : folder + '/';
  std::vector<std::string> paths;
  for (auto at = first_from(prefix); at != blobs_.end() && at->path.starts_with(prefix); ++at) {
    paths.push_back(at->path);
  }
  return paths;
}

std::optional<File> HeadTree::read_blob(const std::string& path, bool is_link) const {
  const auto blob = first_from(path);
  if (blob == blobs_.end() || blob->path != path || blob->is_link != is_link) return std::nullopt;
  const auto objects =
      git_make("open git's objects", git_odb_free, git_repository_odb, repository_->get());
  return load(objects.get(), *blob, nullptr);
}

std::vector<Skipped> HeadTree::filtered() const {
  std::vector<Skipped> skipped;
  for (const Blob& blob : blobs_) {
    if (is_filtered(blob.path) && scope().describe(blob.path).selected) {
      skipped.push_back({blob.path, std::string(kFiltered)});
    }
  }
  return skipped;
}

bool HeadTree::has_uncommitted_changes(const Rewrite& rewrite) const {
  const std::optional<std::string> on_disk = try_read_file(scope().absolute(rewrite.path));
  if (!on_disk) return !repository_->settings().is_on("core.sparseCheckout");
  // Line ends may differ because git converts them on checkout.
  return replace_all(*on_disk, "\r\n", "\n") != replace_all(rewrite.stored_before(), "\r\n", "\n");
}

}  // namespace migrate::cli
