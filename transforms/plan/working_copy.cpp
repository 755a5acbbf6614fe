#include "transforms/plan/working_copy.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace migrate {

std::vector<File> WorkingCopy::search(const FileFilter& filter) {
  // A file that holds a word also holds each part of it.
  const WordSet known(words_);
  std::vector<std::string> words;
  std::ranges::copy_if(filter.words.words(), std::back_inserter(words),
                       [&](const std::string& word) { return !known.occurs_in(word); });
  const std::size_t known_names = names_.size();
  names_.insert(filter.names.begin(), filter.names.end());
  if (!words.empty() || names_.size() > known_names) {
    std::ranges::copy(words, std::back_inserter(words_));
    for (File& file : original_->search({WordSet(std::move(words)), filter.names}))
      files_.try_emplace(std::string(file.path), std::move(file));
  }
  std::vector<File> found;
  for (const auto& [path, file] : files_) {
    if (!file.problem.empty() || filter.wants(path, file.bytes)) found.push_back(file);
  }
  return found;
}

std::optional<File> WorkingCopy::read(const std::string& path) {
  const auto known = files_.find(path);
  return known == files_.end() ? original_->read(path) : known->second;
}

void WorkingCopy::apply(const Rewrite& rewrite) {
  const std::string path(rewrite.path);
  File file = read(path).value_or(File{.path = path});
  file.bytes = rewrite.stored_after();
  files_.insert_or_assign(path, std::move(file));
}

}  // namespace migrate
