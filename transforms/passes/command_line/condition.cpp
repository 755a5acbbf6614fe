#include "transforms/passes/command_line/condition.hpp"

#include <algorithm>
#include <functional>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"

namespace migrate::flags {
namespace {

Setting setting_for(const Node& scalar) {
  return {.entries = {&scalar},
          .name_node = &scalar,
          .name_part = Span(0, scalar.text().size()),
          .value_node = &scalar};
}

/// Whether another command reads this one's output, through a pipe or a substitution.
bool is_piped(const CommandLine& line) {
  const Region& region = *line.origin->region;
  if (!is_script(region.language)) return false;
  const std::size_t end = line.origin->parent->span.end;
  const std::string_view rest =
      region.text.substr(std::min(region.text.find_first_not_of(" \t\\", end), region.text.size()));
  const bool is_continued =
      contains(region.text.substr(end, region.text.size() - end - rest.size()), "\\");
  const std::string_view next = is_continued ? trim(rest) : rest;
  return (next.starts_with('|') && !next.starts_with("||")) || next.starts_with(')') ||
         next.starts_with('`');
}

bool is_written_out(const Setting& setting) {
  const Node* value = setting.value_node;
  if (value == nullptr || value->is_null()) return false;
  if (!value->is_list()) return !setting.value().empty() && setting.is_literal();
  return value->size() > 0 && !value->template_filled &&
         std::all_of(value->begin(), Node::end(), std::mem_fn(&Node::is_literal));
}

/// Whether the file holds the setting's value a second time.
bool is_reused(const Setting& setting) {
  const std::string_view text = setting.name_node->region->source->text();
  const std::string_view value = setting.value();
  for (std::size_t at = value.empty() ? npos : text.find(value); at != npos;
       at = text.find(value, at + 1)) {
    // Another command may pass the same flag.
    const std::string_view before =
        text.substr(0, text.substr(0, at).find_last_not_of("= \t\r\n\"',\\-") + 1);
    if (!before.ends_with(setting.name())) return text.find(value) != text.rfind(value);
  }
  return false;
}

}  // namespace

Condition::Condition(const Node& node) {
  const Params params(node, {"flag", "item", "field", "operand", "line", "is", "at_least",
                             "version", "same_as", "reused", "literal"});
  flags_ = params.texts("flag");
  items_ = params.texts("item");
  fields_ = params.texts("field");
  operand_ = params.flag("operand");
  if (params.has("line"))
    trait_ = static_cast<Trait>(1 + params.choice("line", {"open", "piped", "installer"}));
  if (flags_.empty() && fields_.empty() && !operand_ && trait_ == Trait::None) {
    throw CatalogError(node, "a condition needs flag, field, operand or line");
  }
  if (!items_.empty() && flags_.empty()) throw CatalogError(node, "item needs flag");

  value_.add(ValueTest::Check::IsFlagValue, params, "is");
  value_.add(ValueTest::Check::AtLeast, params, "at_least");
  value_.add(ValueTest::Check::TagIn, params, "version");
  same_as_ = params.text_or("same_as", "");
  reused_ = params.flag("reused");
  literal_ = params.flag("literal");
}

std::vector<Location> Condition::matches(const FlagRuleContext& context,
                                         const CommandLine& flags) const {
  const bool has_trait =
      (trait_ == Trait::Open && context.line.extent == CommandLine::Extent::Open) ||
      (trait_ == Trait::Piped && is_piped(context.line)) ||
      (trait_ == Trait::Installer && context.line.place == CommandLine::Place::Installer);
  if (has_trait) return {locate(*context.line.origin)};
  std::vector<Location> places;
  for (const Setting& setting : candidates(context, flags)) {
    if (accepts(setting, flags)) places.push_back(setting.where());
  }
  return places;
}

std::vector<Setting> Condition::candidates(const FlagRuleContext& context,
                                           const CommandLine& flags) const {
  std::vector<Setting> found;
  for (const std::string_view flag : flags_) {
    for (Setting& setting : items_.empty() ? flags.find(flag) : flags.items(flag)) {
      if (items_.empty() || has(items_, trim(setting.name()))) found.push_back(std::move(setting));
    }
  }
  for (const std::string_view path : flags.container != nullptr ? fields_ : decltype(fields_){}) {
    const Node& field = flags.container->at(path);
    const Node& scalar = field.is_list() ? field.item(0) : field;
    if (scalar.is_scalar()) found.push_back(setting_for(scalar));
  }
  if (operand_ && !context.operands.empty())
    found.push_back(setting_for(*context.operands.front()));
  return found;
}

bool Condition::accepts(const Setting& setting, const CommandLine& flags) const {
  const std::string_view value = setting.value();
  if (is_null(setting) || !value_.accepts(value) || (literal_ && !is_written_out(setting)))
    return false;
  if (!same_as_.empty()) {
    const std::vector<Setting> others = flags.find(same_as_);
    if (others.empty() || others.back().value() != value) return false;
    const Node& other = *others.back().name_node;
    const bool is_beside = other.region == setting.name_node->region;
    if (!encloses(branch_of(other), is_beside ? branch_of(*setting.name_node) : Branch{}))
      return false;
  }
  return !reused_ || is_reused(setting);
}

}  // namespace migrate::flags
