#include "cmd/git/branch.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "cmd/git/signing.hpp"
#include "cmd/system/process.hpp"
#include "cmd/terminal/progress.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

std::string checked_name(const GitRepository& repository, std::string name) {
  int valid = 0;
  check_git(git_branch_name_is_valid(&valid, name.c_str()), "check the branch name");
  if (valid == 0) throw std::runtime_error(fmt::format("\"{}\" is not a valid branch name", name));

  const std::string wanted = "refs/heads/" + name;
  const auto branches = git_make("list branches", git_reference_iterator_free,
                                 git_reference_iterator_glob_new, repository.get(), "refs/heads/*");
  for (const char* taken = nullptr; git_reference_next_name(&taken, branches.get()) == 0;) {
    // Branches are files, so `a` and `a/b` cannot both exist.
    if (!is_within(taken, wanted) && !is_within(wanted, taken)) continue;
    throw std::runtime_error(fmt::format("the branch \"{}\" already exists; choose another name",
                                         taken + wanted.size() - name.size()));
  }
  return name;
}

/// `role` is AUTHOR or COMMITTER. Where a name is looked for, and in which order, follows git.
GitHandle<git_signature> identity(const GitSettings& settings, const std::string& role) {
  const std::string name =
      first_set({environment("GIT_" + role + "_NAME"), settings.text(lowercase(role) + ".name"),
                 settings.text("user.name"), environment("GIT_AUTHOR_NAME")});
  const std::string email = first_set(
      {environment("GIT_" + role + "_EMAIL"), settings.text(lowercase(role) + ".email"),
       settings.text("user.email"), environment("EMAIL"), environment("GIT_AUTHOR_EMAIL")});
  if (name.empty() || email.empty()) {
    throw std::runtime_error(
        "git has no identity to commit with. Set one:\n"
        "  git config user.name \"Your Name\"\n"
        "  git config user.email you@example.com");
  }
  return git_make("use git's identity", git_signature_free, git_signature_now, name.c_str(),
                  email.c_str());
}

}  // namespace

NewBranch::NewBranch(const GitRepository& repository, std::string name)
    : repository_(&repository),
      name_(checked_name(repository, std::move(name))),
      author_(identity(repository.settings(), "AUTHOR")),
      committer_(identity(repository.settings(), "COMMITTER")) {}

void NewBranch::add_tree(Trees& trees, const std::vector<Rewrite>& rewrites) const {
  const Progress progress("Committing");
  git_repository* git = repository_->get();
  std::vector<std::string> paths;
  paths.reserve(rewrites.size());
  std::vector<git_tree_update> updates;
  for (const Rewrite& rewrite : rewrites) {
    const std::string& path = paths.emplace_back(rewrite.path);
    const git_tree_entry* entry = repository_->entry_at(path);
    if (entry == nullptr) throw std::runtime_error(fmt::format("{} is not in HEAD", path));
    git_tree_update update{.action = GIT_TREE_UPDATE_UPSERT,
                           .filemode = git_tree_entry_filemode(entry),
                           .path = path.c_str()};
    const std::string bytes = rewrite.stored_after();
    check_git(git_blob_create_from_buffer(&update.id, git, bytes.data(), bytes.size()),
              "store " + path);
    updates.push_back(update);
  }
  git_tree* base = trees.empty() ? repository_->tree() : trees.back().get();
  git_oid id{};
  check_git(git_tree_create_updated(&id, git, base, updates.size(), updates.data()),
            "store the new tree");
  trees.push_back(git_make("store the new tree", git_tree_free, git_tree_lookup, git, &id));
}

GitHandle<git_commit> NewBranch::write_commit(const git_tree& tree, const git_commit* parent,
                                              const std::string& message) const {
  git_repository* git = repository_->get();
  git_buf buffer{};
  check_git(git_commit_create_buffer(&buffer, git, author_.get(), committer_.get(), nullptr,
                                     message.c_str(), &tree, 1, &parent),
            "write the commit");
  const std::string text = take_text(buffer);
  const bool signs = repository_->settings().is_on("commit.gpgSign");
  const std::string signature = signs ? sign_commit(*repository_, text, *committer_) : "";
  git_oid id{};
  check_git(git_commit_create_with_signature(&id, git, text.c_str(),
                                             signs ? signature.c_str() : nullptr, nullptr),
            "store the commit");
  return git_make("read the commit", git_commit_free, git_commit_lookup, git, &id);
}

std::vector<std::string> NewBranch::create(const Trees& trees,
                                           const std::vector<std::string>& messages) const {
  constexpr std::size_t kShortId = 10;
  std::vector<std::string> ids;
  std::vector<GitHandle<git_commit>> commits;
  for (std::size_t i = 0; i < trees.size(); ++i) {
    const git_commit* parent = i == 0 ? repository_->head() : commits.back().get();
    commits.push_back(write_commit(*trees[i], parent, messages.at(i)));
    ids.emplace_back(git_oid_tostr_s(git_commit_id(commits.back().get())), kShortId);
  }
  const InterruptGuard guard;
  git_make("create the branch", git_reference_free, git_branch_create, repository_->get(),
           name_.c_str(), commits.back().get(), 0);
  return ids;
}

std::string NewBranch::commit(const std::vector<Rewrite>& rewrites,
                              const std::string& message) const {
  Trees trees;
  add_tree(trees, rewrites);
  return create(trees, {message}).front();
}

}  // namespace migrate::cli
