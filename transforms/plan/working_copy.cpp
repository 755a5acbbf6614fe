#include "transforms/plan/working_copy.hpp"

#include <algorithm>

#include "transforms/core/text.hpp"

namespace migrate {

std::vector<File> WorkingCopy::search(const FileFilter& filter) {
  std::vector<File> files = original_->search(filter);
  std::erase_if(files, [&](const File& file) { return changed_.contains(file.path); });
  for (const auto& [path, changed] : changed_) {
    if (filter.wants(path, changed.file.bytes)) files.push_back(changed.file);
  }
  return files;
}

std::optional<File> WorkingCopy::read(const std::string& path) {
  const auto changed = changed_.find(path);
  return changed == changed_.end() ? original_->read(path) : changed->second.file;
}

void WorkingCopy::apply(const Rewrite& rewrite) {
  const std::string path(rewrite.path);
  Changed changed{read(path).value_or(File{.path = path}), {original_line(path, 1)}};
  changed.file.bytes = rewrite.stored_after();

  std::size_t line = 1;
  std::size_t offset = 0;
  const auto copy_up_to = [&](std::size_t end) {
    for (; offset < end; ++offset) {
      if (rewrite.before[offset] == '\n')
        changed.original_lines.push_back(original_line(path, ++line));
    }
  };
  for (const TextEdit& edit : rewrite.edits) {
    copy_up_to(edit.span.begin);
    changed.original_lines.insert(changed.original_lines.end(), count_line_feeds(edit.text),
                                  original_line(path, line));
    line += count_line_feeds(edit.span.of(rewrite.before));
    changed.original_lines.back() = original_line(path, line);
    offset = edit.span.end;
  }
  copy_up_to(rewrite.before.size());
  changed_.insert_or_assign(path, std::move(changed));
}

std::size_t WorkingCopy::original_line(std::string_view path, std::size_t line) const {
  const auto changed = changed_.find(path);
  if (changed == changed_.end()) return line;
  const std::vector<std::size_t>& lines = changed->second.original_lines;
  return lines[std::min(line, lines.size()) - 1];
}

}  // namespace migrate
