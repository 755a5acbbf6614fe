#include "transforms/passes/command_line/condition.hpp"

#include <algorithm>
#include <charconv>
#include <functional>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"

namespace migrate::flags {
namespace {

std::optional<double> number_in(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// The release in an image reference or a bare tag.
std::optional<Version> tagged_release(std::string_view image) {
  image = image.substr(0, image.find('@'));
  return Version::parse(image.substr(image.find_last_of(":/") + 1));
}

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
  return !value.empty() && text.find(value) != text.rfind(value);
}

}  // namespace

ReleaseRange::ReleaseRange(std::string_view text, const Node& where) {
  const std::size_t dots = text.find("..");
  const auto release = [&](std::string_view part) {
    const std::optional<Version> version = Version::parse(part);
    if (dots == npos || (!version && !part.empty())) {
      throw CatalogError(where, "expected a range of releases such as v1.4..v1.12");
    }
    return version;
  };
  first_ = release(text.substr(0, dots));
  end_ = release(text.substr(dots + 2));
}

bool ReleaseRange::holds(Version release) const {
  return (!first_ || *first_ <= release) && (!end_ || release < *end_);
}

Condition::Condition(const Node& node) {
  const Params params(node, {"flag", "item", "field", "operand", "line", "is", "at_least",
                             "version", "same_as", "reused", "literal"});
  flags_ = params.texts("flag");
  items_ = params.texts("item");
  fields_ = params.texts("field");
  operand_ = params.flag("operand");
  if (params.has("line"))
    trait_ = params.choice("line", {"open", "piped"}) == 0 ? Trait::Open : Trait::Piped;
  if (flags_.empty() && fields_.empty() && !operand_ && trait_ == Trait::None) {
    throw CatalogError(node, "a condition needs flag, field, operand or line");
  }
  if (!items_.empty() && flags_.empty()) throw CatalogError(node, "item needs flag");

  values_ = params.texts("is");
  if (params.has("at_least")) {
    at_least_ = number_in(params.text("at_least"));
    if (!at_least_) throw CatalogError(node["at_least"], "expected a number");
  }
  if (params.has("version")) version_.emplace(params.text("version"), node["version"]);
  same_as_ = params.text_or("same_as", "");
  reused_ = params.flag("reused");
  literal_ = params.flag("literal");
}

std::vector<Location> Condition::matches(const FlagRuleContext& context) const {
  const bool has_trait =
      (trait_ == Trait::Open && context.line.extent == CommandLine::Extent::Open) ||
      (trait_ == Trait::Piped && is_piped(context.line));
  if (has_trait) return {locate(*context.line.origin)};
  std::vector<Location> places;
  for (const Setting& setting : candidates(context)) {
    if (accepts(setting, context)) places.push_back(setting.where());
  }
  return places;
}

std::vector<Setting> Condition::candidates(const FlagRuleContext& context) const {
  std::vector<Setting> found;
  for (const std::string_view flag : flags_) {
    for (Setting& setting : items_.empty() ? context.line.find(flag) : context.line.items(flag)) {
      if (items_.empty() || has(items_, trim(setting.name()))) found.push_back(std::move(setting));
    }
  }
  for (const std::string_view path :
       context.line.container != nullptr ? fields_ : decltype(fields_){}) {
    const Node& field = context.line.container->at(path);
    const Node& scalar = field.is_list() ? field.item(0) : field;
    if (scalar.is_scalar()) found.push_back(setting_for(scalar));
  }
  if (operand_ && !context.operands.empty())
    found.push_back(setting_for(*context.operands.front()));
  return found;
}

bool Condition::accepts(const Setting& setting, const FlagRuleContext& context) const {
  const std::string_view value = setting.value();
  const auto is_value = [&](std::string_view v) {
    return same_value(v, value) || glob_match(v, value);
  };
  if (!values_.empty() && std::ranges::none_of(values_, is_value)) return false;
  if (literal_ && !is_written_out(setting)) return false;
  if (at_least_) {
    const std::optional<double> number = number_in(value);
    if (!number || *number < *at_least_) return false;
  }
  if (version_) {
    const std::optional<Version> release = tagged_release(value);
    if (!release || !version_->holds(*release)) return false;
  }
  if (!same_as_.empty()) {
    const std::vector<Setting> others = context.line.find(same_as_);
    if (others.empty() || others.back().value() != value) return false;
  }
  return !reused_ || is_reused(setting);
}

}  // namespace migrate::flags
