#include "transforms/syntax/go/module_file.hpp"

#include <algorithm>
#include <span>

#include "transforms/core/text.hpp"

namespace migrate::go {
namespace {

using DirectiveWords = std::span<const std::string_view>;

std::vector<std::string_view> directive_words(std::string_view line) {
  constexpr std::string_view kSeparators = " \t\r\"`()";
  std::vector<std::string_view> words;
  for (std::size_t begin = line.find_first_not_of(kSeparators); begin != npos;) {
    const std::size_t end = line.find_first_of(kSeparators, begin);
    words.push_back(line.substr(begin, end - begin));
    begin = line.find_first_not_of(kSeparators, end);
  }
  return words;
}

ModuleFile::Requirement requirement_of(DirectiveWords words, bool indirect = false) {
  return {words[0], words.size() > 1 ? words[1] : "", indirect};
}

void add_directive(ModuleFile& file, std::string_view verb, DirectiveWords words, bool indirect) {
  if (words.empty()) return;
  if (verb == "module") file.path = words[0];
  if (verb == "go") file.go_version = words[0];
  if (verb == "require") file.requirements.push_back(requirement_of(words, indirect));
  const auto arrow = std::ranges::find(words, "=>");
  if (verb != "replace" || arrow == words.begin() || words.end() - arrow < 2) return;
  file.replacements.push_back(
      {requirement_of({words.begin(), arrow}), requirement_of({arrow + 1, words.end()})});
}

}  // namespace

ModuleFile ModuleFile::parse(std::string_view text) {
  ModuleFile file;
  std::string_view block;
  for (const std::string_view line : split(text, '\n')) {
    const std::string_view code = trim(line.substr(0, line.find("//")));
    const std::vector<std::string_view> words = directive_words(code);
    const bool indirect = contains(line, "// indirect");
    if (code == ")") block = "";
    if (words.empty()) continue;
    if (!block.empty()) {
      add_directive(file, block, words, indirect);
    } else if (code.ends_with('(')) {
      block = words[0];
    } else {
      add_directive(file, words[0], std::span(words).subspan(1), indirect);
    }
  }
  return file;
}

}  // namespace migrate::go
