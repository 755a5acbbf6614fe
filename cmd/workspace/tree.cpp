#include "cmd/workspace/tree.hpp"

#include <algorithm>

#include "transforms/core/encoding.hpp"
#include "transforms/core/limits.hpp"
#include "transforms/core/move_all.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

void report_if_not_text(File& file) {
  if (is_unsupported_unicode(file.bytes)) {
    file.problem =
        "the file is in UTF-32, or in UTF-16 without a byte order mark; save it as UTF-8";
  } else if (is_binary(file.bytes)) {
    file.problem = "the file is binary or encrypted, so it cannot be checked";
  }
  if (!file.problem.empty()) file.bytes.clear();
}

}  // namespace

std::string too_large() {
  return "the file is larger than the size limit of " + std::to_string(limits::kFileBytes >> 20U) +
         " MiB";
}

std::vector<File> joined(std::vector<std::vector<File>> parts) {
  std::vector<File> files;
  for (std::vector<File>& part : parts) move_all(part, files);
  return files;
}

void Tree::attach(std::unique_ptr<Tree> tree, Reason reason) {
  for (const std::string& root : tree->roots_) {
    std::string folder = scope_.from(tree->scope_, root);
    if (!has(roots_, folder)) roots_.push_back(std::move(folder));
  }
  attached_.push_back({std::move(tree), std::move(reason)});
}

const Tree::Attached* Tree::supplier_of(const std::string& path) const {
  for (const Attached& attached : attached_) {
    if (!attached.reason(path).empty()) return &attached;
  }
  return nullptr;
}

File Tree::imported(const Attached& attached, File file) const {
  File result = scope_.describe(scope_.from(attached.tree->scope_, file.path));
  result.bytes = std::move(file.bytes);
  result.problem = std::move(file.problem);
  result.is_unfetched = file.is_unfetched;
  result.skip_reason = attached.reason(result.path);
  return result;
}

std::vector<File> Tree::search(const FileFilter& filter) {
  std::vector<File> files = search_own(filter);
  // A kustomization that is a link applies its target's patches in the link's folder.
  for (const std::string& link : links_) {
    if (!has(filter.names, base_name(link))) continue;
    if (std::optional<File> file = read_through_link(link)) files.push_back(std::move(*file));
  }
  std::erase_if(files, [&](const File& file) { return supplier_of(file.path) != nullptr; });
  std::for_each(files.begin(), files.end(), report_if_not_text);
  for (const Attached& attached : attached_) {
    for (File& found : attached.tree->search(filter)) {
      File file = imported(attached, std::move(found));
      if (supplier_of(file.path) == &attached && !scope_.is_own_file(file.path)) {
        files.push_back(std::move(file));
      }
    }
  }
  return files;
}

std::optional<File> Tree::read_through_link(const std::string& path) {
  const std::optional<std::string> target = resolve(path);
  const std::optional<File> file =
      target ? read(*target) : File{.problem = "it is a link that leads out of the repository"};
  if (!file) return std::nullopt;
  return File{.path = path, .bytes = file->bytes, .selected = false, .problem = file->problem};
}

std::optional<File> Tree::read(const std::string& path) {
  const Attached* attached = supplier_of(path);
  if (attached == nullptr) return is_within(path, "..") ? std::nullopt : read_own(path);
  std::optional<File> file = attached->tree->read(attached->tree->scope_.from(scope_, path));
  return file ? std::optional(imported(*attached, std::move(*file))) : std::nullopt;
}

std::vector<std::string> Tree::list(const std::string& folder) {
  std::vector<std::string> paths;
  if (is_within(scope_.full_path(""), scope_.full_path(folder))) {
    paths = list_own("");
  } else if (!is_within(folder, "..")) {
    paths = list_own(folder);
  }
  std::erase_if(paths, [&](const std::string& path) { return supplier_of(path) != nullptr; });
  for (const Attached& attached : attached_) {
    const Scope& other = attached.tree->scope_;
    for (const std::string& listed : attached.tree->list(other.from(scope_, folder))) {
      std::string path = scope_.from(other, listed);
      if (supplier_of(path) == &attached) paths.push_back(std::move(path));
    }
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

std::optional<std::string> Tree::link_target(const std::string& path) {
  if (const Attached* attached = supplier_of(path)) {
    return attached->tree->link_target(attached->tree->scope_.from(scope_, path));
  }
  return path.empty() || is_within(path, "..") ? std::nullopt : own_link_target(path);
}

std::optional<std::string> Tree::resolve(const std::string& path) {
  constexpr int kMostLinks = 40;  // As many as Linux follows.
  if (path.starts_with('/')) return std::nullopt;
  const std::string root = scope_.full_path("");
  std::string resolved;
  std::string rest = scope_.full_path(path);
  for (int links = 0; !rest.empty();) {
    const std::string name = rest.substr(0, rest.find('/'));
    rest.erase(0, name.size() + 1);
    std::string next = resolve_path(resolved, name);
    if (const std::optional<std::string> target = link_target(relative_path(root, next))) {
      if (++links > kMostLinks) return std::nullopt;
      if (target->starts_with('/')) resolved.clear();
      rest = join_path(*target, rest);
    } else {
      resolved = std::move(next);
    }
  }
  const bool is_inside = std::ranges::any_of(roots_, [&](const std::string& folder) {
    return is_within(resolved, scope_.full_path(folder));
  });
  return is_inside ? std::optional(relative_path(root, resolved)) : std::nullopt;
}

}  // namespace migrate::cli
