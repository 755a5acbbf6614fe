#include "cmd/workspace/transaction.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <stdexcept>
#include <system_error>

#include "cmd/system/process.hpp"
#include "cmd/terminal/progress.hpp"
#include "cmd/workspace/scope.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

constexpr std::string_view kTemporaryPrefix = ".karmada-migrate-";
constexpr std::string_view kStagedSuffix = ".staged";
constexpr std::string_view kJournalName = ".karmada-migrate-journal";
constexpr std::size_t kDigestSize = 16;
/// Replacing a file mostly waits for the disk, which serves many requests at once.
constexpr std::size_t kWaitingThreads = 32;

std::string digest(std::string_view bytes) {
  return fmt::format("{:016x}", std::hash<std::string_view>{}(bytes));
}

/// The name is a digest, because the file's own name may already be as long as names get.
std::string staged_path(std::string_view path) {
  return join_path(folder_of(path),
                   fmt::format("{}{}{}", kTemporaryPrefix, digest(base_name(path)), kStagedSuffix));
}

class Transaction {
 public:
  Transaction(const Folder& root, const std::vector<Rewrite>& rewrites)
      : root_(&root), journal_(join_path(folder_of(rewrites.front().path), kJournalName)) {
    for (const Rewrite& rewrite : rewrites) {
      files_.push_back({&rewrite, std::string(rewrite.path), staged_path(rewrite.path)});
    }
  }

  void run() {
    // Leftovers have been cleared away, so this is a file that git tracks.
    if (root_->type_of(journal_) != FileType::Missing) {
      throw std::runtime_error(journal_ + " is in the way; nothing was written");
    }
    try {
      for_each_file(&Transaction::stage, cores());
      for_each_file(&Transaction::check_unchanged, cores());
      if (InterruptGuard::interrupted()) throw std::runtime_error("interrupted");
      write_journal();
      for_each_file(&Transaction::move_in, kWaitingThreads);
    } catch (const std::exception& error) {
      roll_back();
      throw std::runtime_error(fmt::format("{}; nothing was written", error.what()));
    }
    root_->remove(journal_);
  }

 private:
  struct Replacement {
    const Rewrite* rewrite;
    std::string path;
    std::string staged;
    std::string old_digest;
    bool is_staged = false;
    bool done = false;
  };

  using Step = void (Transaction::*)(Replacement&) const;

  /// A thread takes a run of neighbours, so that it seldom waits for another's folder.
  void for_each_file(Step step, std::size_t threads) {
    const auto take_step = [&](std::size_t at) {
      try {
        (this->*step)(files_[at]);
      } catch (const std::system_error& error) {
        throw std::system_error(error.code(), "cannot write " + files_[at].path);
      }
    };
    parallel_in_runs(files_.size(), 32, take_step, threads);
  }

  void stage(Replacement& file) const {
    root_->create(file.staged, file.rewrite->stored_after(), file.path);
    file.is_staged = true;
  }

  void check_unchanged(Replacement& file) const {
    const std::string bytes = root_->read(file.path);
    if (bytes != file.rewrite->stored_before()) {
      throw std::runtime_error(file.path + " has changed since it was read");
    }
    file.old_digest = digest(bytes);
  }

  void move_in(Replacement& file) const {
    root_->rename(file.staged, file.path);
    file.done = true;
  }

  /// A record is the old text's digest, the path from the journal's folder, and a NUL.
  void write_journal() const {
    std::string records;
    for (const Replacement& file : files_) {
      records += file.old_digest + relative_path(folder_of(journal_), file.path) + '\0';
    }
    root_->create(staged_path(journal_), records, files_.front().path);
    root_->rename(staged_path(journal_), journal_);
  }

  void roll_back() const {
    for (const Replacement& file : files_) {
      if (file.is_staged) root_->remove(file.staged);
    }
    root_->remove(staged_path(journal_));
    root_->remove(journal_);
    for (const Replacement& file : files_) {
      if (!file.done) continue;
      root_->create(file.staged, file.rewrite->stored_before(), file.path);
      root_->rename(file.staged, file.path);
    }
  }

  const Folder* root_;
  std::string journal_;
  std::vector<Replacement> files_;
};

std::size_t replay(const Folder& root, const std::string& journal, const Scope::Paths& leftovers) {
  const std::string records = root.read(journal);
  std::size_t replaced = 0;
  for (const std::string_view record : split(records, '\0')) {
    if (record.size() <= kDigestSize) continue;
    const std::string path = resolve_path(folder_of(journal), record.substr(kDigestSize));
    // Only staged files that the listing found are moved, so a journal cannot reach past the root.
    const std::string staged = staged_path(path);
    if (!leftovers.contains(staged) || root.type_of(path) != FileType::Regular) continue;
    if (!record.starts_with(digest(root.read(path)))) continue;
    root.rename(staged, path);
    ++replaced;
  }
  return replaced;
}

}  // namespace

void write_rewrites(const Folder& root, const std::vector<Rewrite>& rewrites) {
  if (rewrites.empty()) return;
  const Folder lock = root.lock();
  const InterruptGuard guard;
  const Progress progress("Writing files");
  Transaction(root, rewrites).run();
}

bool is_temporary_name(std::string_view name) {
  if (!name.starts_with(kTemporaryPrefix)) return false;
  const std::size_t end = name.find_first_not_of("0123456789abcdef", kTemporaryPrefix.size());
  return name == kJournalName ||
         (end == kTemporaryPrefix.size() + kDigestSize && name.substr(end) == kStagedSuffix);
}

bool is_journal(std::string_view path) { return base_name(path) == kJournalName; }

std::size_t finish_killed_rewrite(const Folder& root, const std::vector<std::string>& leftovers) {
  if (leftovers.empty()) return 0;
  // If their owner is in fact alive, this waits until it has cleared them away.
  const Folder lock = root.lock();
  const Scope::Paths known(leftovers.begin(), leftovers.end());
  std::size_t replaced = 0;
  for (const std::string& path : leftovers) {
    if (is_journal(path) && root.type_of(path) == FileType::Regular) {
      replaced += replay(root, path, known);
    }
  }
  for (const std::string& path : leftovers) root.remove(path);
  return replaced;
}

}  // namespace migrate::cli
