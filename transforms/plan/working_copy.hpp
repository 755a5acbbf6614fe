#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "transforms/core/repository.hpp"
#include "transforms/model/results.hpp"

namespace migrate {

/// A repository as it would be after some rewrites, which are kept in memory.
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
  /// The line of the original file that has become this one.
  std::size_t original_line(std::string_view path, std::size_t line) const;

 private:
  struct Changed {
    File file;
    /// For each line, counted from 0.
    std::vector<std::size_t> original_lines;
  };

  Repository* original_;
  std::map<std::string, Changed, std::less<>> changed_;
};

}  // namespace migrate
