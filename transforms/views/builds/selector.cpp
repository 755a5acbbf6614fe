#include "transforms/views/builds/selector.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <string>

#include "transforms/core/text.hpp"

namespace migrate {
namespace {

Answer answer(bool is_so) { return is_so ? Answer::Yes : Answer::No; }

Answer matches_any(const FieldPattern& pattern, const std::vector<Interned>& names, bool ends_only,
                   std::string_view if_empty) {
  Answer best = Answer::No;
  for (const Interned& name : names) {
    if (ends_only && &name != &names.front() && &name != &names.back()) continue;
    best = std::max(best, pattern.matches(name.empty() ? if_empty : name.view()));
  }
  return best;
}

}  // namespace

bool is_pattern(std::string_view field) {
  // Other dots are taken for those of a name, though `matches` lets them stand for any character.
  const bool has_wildcard = field.starts_with('.') || field.ends_with('.') || contains(field, "..");
  const auto is_operator = [](char c) {
    return !is_identifier(c) && contains("*|()[]{}+?^$\\", {&c, 1});
  };
  return (has_wildcard || std::ranges::any_of(field, is_operator)) && !is_templated(field);
}

FieldPattern::FieldPattern(std::string_view text) : text_(text) {
  if (is_pattern(text)) expression_ = std::make_shared<RE2>(std::string(text), RE2::Quiet);
}

Answer FieldPattern::matches(std::string_view value) const {
  if (text_.empty() || text_ == value) return Answer::Yes;
  if (expression_ == nullptr) {
    // A dot is a wildcard in a patch's target, and itself in any other selector.
    if (std::ranges::equal(text_, value,
                           [](char own, char other) { return own == other || own == '.'; }))
      return Answer::Maybe;
    // Two names with variables are substituted alike, so they are equal only if they are written
    // so.
    return is_templated(text_) == is_templated(value) ? Answer::No : Answer::Maybe;
  }
  if (!expression_->ok()) return Answer::Maybe;
  return answer(RE2::FullMatch({value.data(), value.size()}, *expression_));
}

Selector::Selector(const Node& map) {
  const auto text = [&](std::string_view key) { return map.in_any_case(key).text(); };
  const ApiVersion api = map["apiVersion"] ? ApiVersion::parse(map["apiVersion"].text())
                                           : ApiVersion{text("group"), text("version")};
  const Node& names = map["metadata"] ? map["metadata"] : map;
  group = FieldPattern(api.group);
  version = FieldPattern(api.version);
  kind = FieldPattern(text("kind"));
  name = FieldPattern(names.in_any_case("name").text());
  name_space = FieldPattern(names.in_any_case("namespace").text());

  read_terms("labels", text("labelSelector"));
  read_terms("annotations", text("annotationSelector"));
  for (const Node& label : map.at("labelSelector.matchLabels"))
    requirements_.push_back({"labels", label.key(), {label.text()}});
  for (const Node& term : map.at("labelSelector.matchExpressions")) {
    requirements_.push_back({"labels",
                             term["key"].text(),
                             {},
                             one_of(term["operator"].text(), {"NotIn", "DoesNotExist"})});
    for (const Node& value : term["values"]) requirements_.back().values.push_back(value.text());
  }
}

void Selector::read_terms(std::string_view tag_group, std::string_view text) {
  if (text.empty()) return;
  static const RE2 term(
      R"(\s*(!?)\s*([\w./-]+)\s*(?:(==?|!=)\s*([\w.-]*)|(in|notin)\s*\(([\w.,\s-]*)\))?\s*(?:,|$))");
  re2::StringPiece rest(text.data(), text.size());
  // NOLINTNEXTLINE(readability-isolate-declaration)
  re2::StringPiece absent, key, sign, value, word, values;
  while (!rest.empty() && RE2::Consume(&rest, term, &absent, &key, &sign, &value, &word, &values)) {
    Requirement& read =
        requirements_.emplace_back(Requirement{tag_group,
                                               {key.data(), key.size()},
                                               {},
                                               !absent.empty() || sign == "!=" || word == "notin"});
    if (!sign.empty()) read.values = {{value.data(), value.size()}};
    if (word.empty()) continue;
    for (const std::string_view one : split({values.data(), values.size()}, ','))
      read.values.push_back(trim(one));
  }
  is_understood_ &= rest.empty();
}

Answer Selector::meets(const Identity& identity, const Requirement& requirement) {
  const Node& written = (*identity.object->node)["metadata"][requirement.group];
  const Node* value = written[requirement.key] ? &written[requirement.key] : nullptr;
  bool is_unknown = value == nullptr && (written.template_filled || written.maybe_template_filled);
  for (const Identity::Tag& tag : identity.tags) {
    if (tag.group == requirement.group && tag.key.view() == requirement.key) value = tag.value;
  }
  is_unknown |= value != nullptr && !value->is_literal() && !requirement.values.empty();
  if (is_unknown || identity.may_be_retagged ||
      std::ranges::any_of(requirement.values, is_templated))
    return Answer::Maybe;
  const bool holds =
      value != nullptr && (requirement.values.empty() || has(requirement.values, value->text()));
  return answer(holds != requirement.is_negated);
}

Answer Selector::selects(const Identity& identity, bool is_target) const {
  Answer all = kind.matches(identity.object->kind);
  if (all == Answer::No) return all;
  const Answer by_name =
      std::min(matches_any(name, identity.names, is_target, ""),
               matches_any(name_space, identity.namespaces, is_target, "default"));
  all = std::min({all, group.matches(identity.object->group),
                  is_understood_ ? Answer::Yes : Answer::Maybe,
                  identity.may_be_renamed ? std::max(by_name, Answer::Maybe) : by_name});
  for (const Requirement& requirement : requirements_)
    all = std::min(all, meets(identity, requirement));
  return all;
}

Answer Selector::selects_version(const Identity& identity) const {
  return std::max(version.matches(identity.object->version),
                  identity.may_be_renamed ? Answer::Maybe : Answer::No);
}

}  // namespace migrate
