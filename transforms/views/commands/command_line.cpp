#include "transforms/views/commands/command_line.hpp"

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"

namespace migrate {

std::string NewFlag::word() const { return "--" + name + (value.empty() ? "" : "=") + value; }

std::vector<Setting> CommandLine::find(std::string_view flag) const {
  const Arity arity = has(program->switches, flag) ? Arity::Switch : Arity::Value;
  std::vector<Setting> found;
  for (const Entry& entry : entries) {
    if (!entry.is_item && same_name(entry.flag, flag)) found.push_back(entry.setting);
  }
  for (Setting& setting : find_flags(words, flag, arity, program->switches)) {
    // A word that is the value of a patch operation goes with that operation.
    for (const Node*& word : setting.entries) {
      if (word->key() == "value") word = word->parent;
    }
    found.push_back(std::move(setting));
  }
  return found;
}

std::vector<Setting> CommandLine::items(std::string_view flag) const {
  std::vector<Setting> found;
  for (const Entry& entry : entries) {
    if (entry.is_item && same_name(entry.flag, flag)) found.push_back(entry.setting);
  }
  for (const Setting& use : find(flag)) {
    if (use.value_node == nullptr) continue;
    if (!use.value_node->is_list() && use.value().empty()) continue;
    for (const Node& item : use.value_node->is_list() ? *use.value_node : use.pieces()) {
      found.push_back(Setting::assignment(item, skip_blanks(item.text(), 0)));
    }
  }
  return found;
}

Words CommandLine::operands() const {
  Words found = positional_words(words, program->switches);
  // A variable before the subcommand holds global flags.
  found.erase(found.begin(), std::ranges::find_if(found, &Node::is_literal));
  return found;
}

std::optional<Words> CommandLine::operands_of(std::string_view subcommand) const {
  const Words all = operands();
  auto next = all.begin();
  for (const std::string_view name : split(subcommand, ' ')) {
    // Each branch of a template may have a subcommand of its own.
    while (next != all.end() && (*next)->text() != name && is_conditional(*next)) ++next;
    if (next == all.end() || (*next)->text() != name) return std::nullopt;
    ++next;
  }
  return Words(next, all.end());
}

bool is_word(const Setting& flag) {
  return flag.name_part && flag.name_node->text().starts_with('-') && !flag.is_joined();
}

bool is_null(const Setting& flag) {
  if (is_word(flag)) return false;
  if (flag.value_node == nullptr) return (*flag.entries.front())["op"].text() == "remove";
  return flag.value_offset == 0 ? flag.value_node->is_null() : flag.value() == "null";
}

std::string with_dashes(std::string_view flag) {
  return (flag.size() == 1 ? "-" : "--") + std::string(flag);
}

}  // namespace migrate
