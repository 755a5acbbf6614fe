#include "cmd/git/repository.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "transforms/core/path.hpp"

namespace migrate::cli {
namespace {

GitHandle<git_repository> open_repository(const std::string& folder) {
  // libgit2 does not know this form of the setting.
  if (GitSettings().text("safe.directory") == "*")
    git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
  git_repository* repository = nullptr;
  const int result = git_repository_open(&repository, folder.c_str());
  if (result == 0) return {repository, git_repository_free};
  if (result == GIT_EOWNER || git_failure().find("safe.directory") != std::string::npos) {
    throw std::runtime_error(
        fmt::format("{} belongs to another user; add it to git's safe.directory", folder));
  }
  throw std::runtime_error(
      fmt::format("libgit2 cannot open the repository in {}: {}\n"
                  "Run rewrite without --branch, and commit with git.",
                  folder, git_failure()));
}

GitHandle<git_commit> head_commit(git_repository* repository) {
  if (git_repository_head_unborn(repository) == 1) {
    throw std::runtime_error(
        "the repository has no commit yet, so there is nothing to branch from");
  }
  git_oid id{};
  check_git(git_reference_name_to_id(&id, repository, "HEAD"), "read HEAD");
  return git_make("read HEAD", git_commit_free, git_commit_lookup, repository, &id);
}

}  // namespace

GitRepository::GitRepository(const std::string& folder)
    : repository_(open_repository(folder)),
      head_(head_commit(get())),
      tree_(git_make("read HEAD's tree", git_tree_free, git_commit_tree, head())),
      settings_(git_repository_path(get()), common_path("")) {}

std::string GitRepository::common_path(const std::string& name) const {
  return git_repository_commondir(get()) + name;
}

const git_tree_entry* GitRepository::entry_at(std::string_view path) const {
  const git_tree* folder = tree_at(folder_of(path));
  if (folder == nullptr) return nullptr;
  return git_tree_entry_byname(folder, std::string(base_name(path)).c_str());
}

const git_tree* GitRepository::tree_at(std::string_view folder) const {
  if (folder.empty()) return tree();
  if (const auto known = folders_.find(folder); known != folders_.end()) return known->second.get();
  const git_tree_entry* entry = entry_at(folder);
  if (entry == nullptr || git_tree_entry_type(entry) != GIT_OBJECT_TREE) return nullptr;
  auto read =
      git_make("read HEAD's tree", git_tree_free, git_tree_lookup, get(), git_tree_entry_id(entry));
  return folders_.emplace(folder, std::move(read)).first->second.get();
}

}  // namespace migrate::cli
