#include "transforms/views/index.hpp"

#include <algorithm>
#include <iterator>

#include "transforms/core/parallel.hpp"
#include "transforms/syntax/parse.hpp"
#include "transforms/views/builds/overriders.hpp"
#include "transforms/views/files/skip_reasons.hpp"

namespace migrate {

IndexedFile::IndexedFile(File file)
    : source(std::move(file)),
      skip_reason(reason_to_skip(source)),
      encrypted(is_encrypted(source)) {
  parse(source);
  objects = find_objects(source);
  invocations = find_invocations(source);
}

Index::Index(const Catalog& catalog, Repository& repository, const FileFilter& filter)
    : catalog_(&catalog), repository_(&repository) {
  add(repository.search(filter));
  patches_ = link_kustomize(*this);
  for (const Patch& patch : patches_) {
    if (patch.is_merge()) merge_patches_.insert(patch.body);
  }
  std::ranges::move(link_overriders(*this), std::back_inserter(patches_));
  patches_.shrink_to_fit();
  link_helm(*this);
  link_command_lines(*this);
}

void Index::add(std::vector<File> files) {
  std::erase_if(files, [&](const File& file) { return by_path_.contains(file.path); });
  std::sort(files.begin(), files.end(),
            [](const File& a, const File& b) { return a.path < b.path; });
  const std::size_t first = owned_.size();
  owned_.resize(first + files.size());
  parallel_for(files.size(), [&](std::size_t i) {
    owned_[first + i] = std::make_unique<IndexedFile>(std::move(files[i]));
  });
  for (std::size_t i = first; i < owned_.size(); ++i) {
    IndexedFile* file = owned_[i].get();
    file->source.number = i;
    files_.push_back(file);
    by_path_.emplace(file->path(), file);
  }
}

const IndexedFile* Index::find(std::string_view path) const {
  const auto found = by_path_.find(path);
  return found == by_path_.end() ? nullptr : found->second;
}

const IndexedFile& Index::file_of(const Source& source) const { return *files_[source.number]; }

IndexedFile* Index::load(const std::string& path) {
  if (const auto known = by_path_.find(path); known != by_path_.end()) return known->second;
  std::optional<File> file = repository_->read(path);
  if (!file) return nullptr;
  std::vector<File> files;
  files.push_back(std::move(*file));
  add(std::move(files));
  return files_.back();
}

void Index::load_containing(std::vector<std::string> words) {
  add(repository_->search({WordSet(std::move(words)), {}}));
}

}  // namespace migrate
