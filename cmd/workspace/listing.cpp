#include "cmd/workspace/listing.hpp"

#include <algorithm>
#include <memory>
#include <system_error>

#include "cmd/git/checkout.hpp"
#include "cmd/workspace/config.hpp"
#include "cmd/workspace/transaction.hpp"
#include "transforms/core/move_all.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

constexpr std::size_t kBatchFiles = 128;

/// One ignore file, and through `outer` those that it overrides.
struct IgnoreFile {
  Patterns patterns;
  std::shared_ptr<const IgnoreFile> outer;
};

/// A folder that waits to be listed, with what it inherits from those above.
struct Visit {
  std::string folder;
  std::shared_ptr<const IgnoreFile> ignores;
  std::shared_ptr<const Checkout> checkout;
  std::string checkout_folder;
  /// An ignore file names the folder. In git it is entered only for its tracked or named files.
  bool ignored = false;
  /// The folder is in a git repository inside another, and no PATH names it.
  bool foreign = false;
  /// Outside git, what is beside the PATHs is listed too.
  bool lists_all = false;

  void add_ignores(std::string_view lines) {
    IgnoreFile file{.outer = ignores};
    file.patterns.add(lines, folder);
    ignores = std::make_shared<const IgnoreFile>(std::move(file));
  }

  bool is_ignored(std::string_view path, bool is_folder) const {
    if (ignored) return true;
    for (const IgnoreFile* file = ignores.get(); file != nullptr; file = file->outer.get()) {
      if (const auto verdict = file->patterns.verdict(path, is_folder)) return *verdict;
    }
    return false;
  }

  bool is_tracked(std::string_view path) const {
    return checkout && checkout->tracks(relative_path(checkout_folder, path));
  }
};

/// Lists one folder.
class FolderLister {
 public:
  FolderLister(const Folder& root, const Scope& scope, Visit visit)
      : root_(&root), scope_(&scope), visit_(std::move(visit)) {}

  void run() {
    try {
      steps_ = scope_->steps_to_named(visit_.folder);
      const bool whole = visit_.checkout || visit_.lists_all ||
                         scope_->named_length(visit_.folder) ||
                         root_->type_of(join_path(visit_.folder, ".git")) != FileType::Missing;
      std::vector<Folder::Entry> entries = whole ? root_->list(visit_.folder) : steps_alone();
      read_git_files(entries);
      for (Folder::Entry& entry : entries) add(entry);
    } catch (const std::system_error& error) {
      add_problem(visit_.folder, "the folder cannot be read: " + error.code().message());
    }
  }

  Listing found;
  std::vector<Visit> subfolders;

 private:
  std::vector<Folder::Entry> steps_alone() const {
    Scope::Paths names = steps_;
    names.insert({".gitignore", std::string(kConfigName)});
    std::vector<Folder::Entry> entries;
    for (const std::string& name : names) {
      entries.push_back({name, root_->type_of(join_path(visit_.folder, name))});
    }
    return entries;
  }

  void read_git_files(const std::vector<Folder::Entry>& entries) {
    const auto type_of_entry = [&](std::string_view name) {
      const auto entry = std::find_if(entries.begin(), entries.end(),
                                      [&](const Folder::Entry& each) { return each.name == name; });
      return entry == entries.end() ? FileType::Missing : entry->type;
    };
    if (type_of_entry(".git") != FileType::Missing) {
      const bool named = !steps_.empty() || scope_->named().contains(visit_.folder);
      visit_ = {.folder = visit_.folder,
                .checkout = std::make_shared<const Checkout>(scope_->absolute(visit_.folder)),
                .checkout_folder = visit_.folder,
                .foreign = visit_.checkout && !named};
      visit_.add_ignores(visit_.checkout->excludes());
      found.checkouts.push_back(visit_.folder);
    }
    if (type_of_entry(".gitignore") == FileType::Regular) {
      const std::string file = scope_->absolute(join_path(visit_.folder, ".gitignore"));
      visit_.add_ignores(try_read_file(file).value_or(""));
    }
  }

  void add(Folder::Entry& entry) {
    if (entry.name == ".git") return;
    path_.assign(visit_.folder).append(visit_.folder.empty() ? "" : "/").append(entry.name);
    if (entry.type == FileType::Regular && is_temporary_name(entry.name) &&
        !visit_.is_tracked(path_)) {
      if (!visit_.foreign) found.leftovers.push_back(path_);
      return;
    }
    if (scope_->is_own_file(path_)) return;
    const bool is_step = steps_.contains(entry.name);
    const bool ignored = visit_.is_ignored(path_, entry.type == FileType::Folder);
    const bool left_out = ignored && !is_step && !visit_.is_tracked(path_);
    // Outside git nothing says which of these files were tracked, as in an unpacked source archive.
    if (left_out && visit_.checkout) return;

    if (entry.type == FileType::Link) found.links.push_back(path_);
    if (entry.type == FileType::Regular) {
      add_file(std::move(entry.name), left_out);
    } else if (entry.type == FileType::Folder) {
      add_folder(ignored);
    } else if (left_out) {
      return;
    } else if (entry.type == FileType::PipeOrDevice) {
      add_problem(path_, "it is a named pipe or a device, which is never opened");
    } else if (entry.type == FileType::Link && root_->is_link_loop(path_)) {
      add_problem(path_, "it is a symbolic link that loops");
    } else if (entry.type == FileType::Link && is_step) {
      add_problem(path_, "it is a symbolic link, which is not followed; name its target instead");
    }
  }

  void add_file(std::string name, bool ignored) {
    std::string_view reason = ignored ? kIgnored : "";
    if (visit_.foreign) reason = kInOtherRepository;
    if (reason.empty()) scope_->refuse_other_configuration(path_);
    if (found.batches.empty() || found.batches.back().names.size() == kBatchFiles ||
        found.batches.back().skip_reason != reason) {
      found.batches.push_back({.folder = visit_.folder, .skip_reason = reason});
    }
    found.batches.back().names.push_back(std::move(name));
  }

  void add_folder(bool ignored) {
    Visit& visit = subfolders.emplace_back(visit_);
    visit.folder = path_;
    visit.ignored = ignored;
    // Whoever names an ignored folder means what is in it.
    if (ignored && scope_->named().contains(path_)) {
      visit.ignored = false;
      visit.ignores = nullptr;
    }
  }

  void add_problem(const std::string& path, std::string problem) {
    if (visit_.foreign || (visit_.ignored && !visit_.checkout && steps_.empty())) return;
    found.problems.push_back(scope_->describe(path));
    found.problems.back().problem = std::move(problem);
  }

  const Folder* root_;
  const Scope* scope_;
  Visit visit_;
  Scope::Paths steps_;
  /// The entry at hand. One buffer serves them all.
  std::string path_;
};

Listing list_from(const Folder& root, const Scope& scope, const Visit& first) {
  Listing listing;
  std::vector<FolderLister> level{{root, scope, first}};
  while (!level.empty()) {
    parallel_for(level.size(), [&](std::size_t index) { level[index].run(); });
    std::vector<FolderLister> next;
    for (FolderLister& lister : level) {
      move_all(lister.found.batches, listing.batches);
      move_all(lister.found.links, listing.links);
      move_all(lister.found.checkouts, listing.checkouts);
      move_all(lister.found.problems, listing.problems);
      move_all(lister.found.leftovers, listing.leftovers);
      for (Visit& visit : lister.subfolders) next.emplace_back(root, scope, std::move(visit));
    }
    level = std::move(next);
  }
  return listing;
}

bool has_kustomization(const Listing::Batch& batch) {
  return std::ranges::any_of(batch.names, [](const std::string& name) {
    return lowercase(name).starts_with("kustomization");
  });
}

}  // namespace

Listing list_files(const Folder& root, const Scope& scope) {
  Listing listing = list_from(root, scope, {});
  const bool may_lack_overlays = listing.checkouts.empty() && !scope.named().contains("") &&
                                 std::ranges::any_of(listing.batches, has_kustomization);
  if (!may_lack_overlays || !scope.is_project_folder()) return listing;
  return list_from(root, scope, {.lists_all = true});
}

}  // namespace migrate::cli
