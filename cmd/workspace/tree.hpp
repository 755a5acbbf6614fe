#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cmd/workspace/scope.hpp"
#include "transforms/core/repository.hpp"

namespace migrate::cli {

/// The problem of a text file past the size limit.
std::string too_large();
/// Puts together what several threads found.
std::vector<File> joined(std::vector<std::vector<File>> parts);

/// The files on disk or in a commit. A build can read files that such a tree lacks: those of a
/// submodule, of the superproject, or outside a sparse checkout. Other trees are attached to supply
/// them, and they are never written.
class Tree : public Repository {
 public:
  std::vector<File> search(const FileFilter& filter) final;
  std::optional<File> read(const std::string& path) final;
  std::vector<std::string> list(const std::string& folder) final;
  std::optional<std::string> resolve(const std::string& path) final;
  std::vector<std::string> roots() final { return roots_; }

 protected:
  /// Why a path comes from an attached tree, or "" if it does not.
  using Reason = std::function<std::string_view(const std::string& path)>;

  explicit Tree(Scope scope) : scope_(std::move(scope)) {}

  const Scope& scope() const { return scope_; }
  void attach(std::unique_ptr<Tree> tree, Reason reason);
  void add_root(std::string folder) { roots_.push_back(std::move(folder)); }
  void add_link(std::string path) { links_.push_back(std::move(path)); }

 private:
  struct Attached {
    std::unique_ptr<Tree> tree;
    Reason reason;
  };

  // As the public functions, but without the attached trees. No path starts with `..`.
  virtual std::vector<File> search_own(const FileFilter& filter) = 0;
  virtual std::optional<File> read_own(const std::string& path) = 0;
  virtual std::vector<std::string> list_own(const std::string& folder) = 0;
  virtual std::optional<std::string> own_link_target(const std::string& path) = 0;

  /// Null for a path of this tree itself.
  const Attached* supplier_of(const std::string& path) const;
  File imported(const Attached& attached, File file) const;
  /// Empty unless the path is a symbolic link.
  std::optional<std::string> link_target(const std::string& path);
  std::optional<File> read_through_link(const std::string& path);

  Scope scope_;
  std::vector<Attached> attached_;
  std::vector<std::string> roots_;
  std::vector<std::string> links_;
};

}  // namespace migrate::cli
