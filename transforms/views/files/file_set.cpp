#include "transforms/views/files/file_set.hpp"

#include <algorithm>

#include "transforms/core/parallel.hpp"
#include "transforms/syntax/parse.hpp"

namespace migrate {

IndexedFile::IndexedFile(File file, const Roles& roles)
    : source(std::move(file)),
      role(roles.of(source)),
      skip_reason(source.file().skip_reason),
      encrypted(is_encrypted(source)) {
  if (skip_reason.empty() && role != nullptr) skip_reason = role->reason;
  parse(source, roles.special_keys());
  objects = find_objects(source);
  invocations = find_invocations(source);
}

FileSet::FileSet(const Catalog& catalog, Repository& repository, const FileFilter& filter)
    : catalog_(&catalog), repository_(&repository), roles_(catalog, repository) {
  add(repository.search(filter));
}

void FileSet::add(std::vector<File> files) {
  std::erase_if(files, [&](const File& file) { return by_path_.contains(file.path); });
  std::sort(files.begin(), files.end(),
            [](const File& a, const File& b) { return a.path < b.path; });
  const std::size_t first = owned_.size();
  owned_.resize(first + files.size());
  parallel_for(files.size(), [&](std::size_t i) {
    owned_[first + i] = std::make_unique<IndexedFile>(std::move(files[i]), roles_);
  });
  for (std::size_t i = first; i < owned_.size(); ++i) {
    IndexedFile* file = owned_[i].get();
    file->source.number = i;
    files_.push_back(file);
    by_path_.emplace(file->path(), file);
    if (file->role != nullptr && built_.contains(file->path())) mark_as_built(file->path());
  }
}

void FileSet::mark_as_built(const std::string& path) {
  built_.insert(path);
  const auto found = by_path_.find(path);
  if (found == by_path_.end()) return;
  IndexedFile& file = *found->second;
  if (file.role != nullptr && file.skip_reason == file.role->reason) file.skip_reason.clear();
}

const IndexedFile* FileSet::find(std::string_view path) const {
  const auto found = by_path_.find(path);
  return found == by_path_.end() ? nullptr : found->second;
}

IndexedFile* FileSet::load(const std::string& path) {
  if (!by_path_.contains(path)) load_all({path});
  const auto found = by_path_.find(path);
  return found == by_path_.end() ? nullptr : found->second;
}

void FileSet::load_all(std::vector<std::string> paths) {
  std::ranges::sort(paths);
  paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
  std::vector<File> files;
  for (const std::string& path : paths) {
    if (by_path_.contains(path)) continue;
    if (std::optional<File> file = repository_->read(path)) files.push_back(std::move(*file));
  }
  add(std::move(files));
}

std::vector<IndexedFile*> FileSet::load_below(
    const std::string& folder, const std::function<bool(std::string_view)>& is_wanted) {
  std::vector<std::string> paths = repository_->list(folder);
  std::erase_if(paths, std::not_fn(is_wanted));
  load_all(paths);
  std::vector<IndexedFile*> files;
  for (const std::string& path : paths) {
    if (const auto found = by_path_.find(path); found != by_path_.end())
      files.push_back(found->second);
  }
  return files;
}

void FileSet::load_containing(std::vector<std::string> words) {
  add(repository_->search({WordSet(std::move(words)), {}}));
}

}  // namespace migrate
