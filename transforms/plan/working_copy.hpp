#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "transforms/core/repository.hpp"
#include "transforms/model/results.hpp"

namespace migrate {

/// A repository as it would be after some rewrites, which are kept in memory. It also keeps what
/// searches find, so that the original is read again only for a word that is new.
class WorkingCopy : public Repository {
 public:
  explicit WorkingCopy(Repository& original) : original_(&original) {}

  std::vector<File> search(const FileFilter& filter) override;
  std::optional<File> read(const std::string& path) override;

  std::vector<std::string> list(const std::string& folder) override {
    return original_->list(folder);
  }
  std::optional<std::string> resolve(const std::string& path) override {
    return original_->resolve(path);
  }
  std::vector<std::string> roots() override { return original_->roots(); }

  void apply(const Rewrite& rewrite);

 private:
  Repository* original_;
  /// The files that were rewritten, and all that hold one of the words or have one of the names.
  std::map<std::string, File, std::less<>> files_;
  std::vector<std::string> words_;
  std::set<std::string> names_;
};

}  // namespace migrate
