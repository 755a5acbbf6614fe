#include "transforms/passes/fields/condition.hpp"

#include <algorithm>
#include <set>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/gotemplate/pipeline.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"
#include "transforms/syntax/tree/yaml_scalar.hpp"

namespace migrate {
namespace {

/// A scalar's text, or a list's items joined by commas.
std::string flat_text(const Node& node) {
  std::string text(node.text());
  for (const Node& item : node) text.append(text.empty() ? "" : ",").append(item.text());
  return text;
}

/// `other` is the name of a relative, and a dotted path in it.
std::vector<std::string> relative_values(std::string_view other, const Relatives& relatives) {
  std::vector<std::string> values;
  if (!relatives) return values;
  const std::size_t dot = other.find('.');
  for (const Node* relative : relatives(other.substr(0, dot))) {
    values.push_back(gotemplate::canonical_text(flat_text(relative->at(other.substr(dot + 1)))));
  }
  return values;
}

bool are_unique(const std::vector<const Node*>& nodes, const Draft& draft) {
  std::set<std::string_view> seen;
  return std::ranges::all_of(
      nodes, [&](const Node* node) { return seen.insert(draft.text(*node)).second; });
}

bool may_be_left_out(const Node& field, const Draft& draft) {
  const Draft::State* state = draft.state(field);
  return is_conditional(&field) || (state != nullptr && !state->enclosures.empty());
}

}  // namespace

bool is_empty_value(const Node& node, const Draft& draft) {
  if (node.resolved().template_filled) return false;
  if (draft.kind(node) != Kind::Scalar) return draft.children(node).empty();
  return draft.text(node).empty() || (node.is_null() && draft.text(node) == node.text());
}

Condition::Condition(const Node& map) {
  for (const Node& entry : map) tests_.push_back(read_test(entry));
}

Condition::Test Condition::read_test(const Node& entry) {
  using Check = ValueTest::Check;
  Test test{read_paths(entry.key(), entry)};
  if (!entry.is_map()) {
    test.value.add(Check::Is, Params(*entry.parent), entry.key());
    return test;
  }
  const Params params(
      entry, {"is", "not", "exists", "empty", "matches", "longer-than", "equals", "differs",
              "contains", "string", "dns-name", "several", "unique", "conditional", "in-base"});
  if (entry.size() != 1) throw CatalogError(entry, "a path takes one test");
  for (const auto& [key, check] : {std::pair{"is", Check::Is},
                                   {"not", Check::IsNot},
                                   {"matches", Check::Matches},
                                   {"longer-than", Check::LongerThan},
                                   {"contains", Check::Contains},
                                   {"dns-name", Check::IsDnsName}}) {
    test.value.add(check, params, key);
  }
  using enum Test::Subject;
  for (const auto& [key, subject] : {std::pair{"contains", Text},
                                     {"exists", Exists},
                                     {"empty", Empty},
                                     {"string", IsString},
                                     {"equals", Equals},
                                     {"differs", Differs},
                                     {"several", Several},
                                     {"unique", Unique},
                                     {"conditional", Conditional},
                                     {"in-base", InBase}}) {
    if (!params.has(key)) continue;
    test.subject = subject;
    test.others = params.texts(key);
    if (subject != Text && subject != Equals && subject != Differs) test.wanted = params.flag(key);
  }
  return test;
}

bool Condition::passes(const Test& test, const Node& node, const Draft& draft,
                       const Relatives& relatives) {
  using enum Test::Subject;
  const std::string_view text = draft.text(node);
  if (test.subject == Equals || test.subject == Differs) {
    return std::ranges::any_of(test.others, [&](std::string_view other) {
      std::vector<std::string> values = relative_values(other, relatives);
      const bool has_any = !values.empty();
      std::erase(values, gotemplate::canonical_text(text));
      if (test.subject == Equals) return has_any && values.empty();
      std::erase(values, "");
      return !values.empty();
    });
  }
  if (test.subject != Text && (!node.is_literal() || is_templated(text))) return false;
  if (test.subject != IsString) return test.value.accepts(text);
  return (node.resolved().style != Style::Plain || !reads_as_non_string(text)) == test.wanted;
}

bool Condition::asks_for_absence() const {
  return std::ranges::any_of(tests_, [](const Test& test) {
    return test.subject == (test.wanted ? Test::Subject::Empty : Test::Subject::Exists);
  });
}

std::vector<const Node*> Condition::subjects(const Node& scope, const FieldFinder& finder) const {
  std::vector<const Node*> found;
  for (const Test& test : tests_) {
    for (const FieldPath& path : test.paths)
      std::ranges::copy(finder.find(scope, path), std::back_inserter(found));
  }
  return found;
}

bool Condition::holds(const Node& scope, const FieldFinder& finder,
                      const Surroundings& around) const {
  const Draft& draft = *finder.draft;
  return std::ranges::all_of(tests_, [&](const Test& test) {
    using enum Test::Subject;
    if (test.subject == InBase)
      return std::ranges::any_of(test.paths, around.base_may_have) == test.wanted;
    std::vector<const Node*> found;
    for (const FieldPath& path : test.paths)
      std::ranges::copy(finder.find(scope, path), std::back_inserter(found));
    const auto is_filled = [&](const Node* node) {
      return node == around.unseen || !is_empty_value(*node, draft);
    };
    const auto passes_test = [&](const Node* node) {
      return passes(test, *node, draft, around.relatives);
    };
    switch (test.subject) {
      case Exists:
        return found.empty() != test.wanted;
      case Empty:
        return std::ranges::none_of(found, is_filled) == test.wanted;
      case Several:
        return (found.size() > 1) == test.wanted;
      case Unique:
        return are_unique(found, draft) == test.wanted;
      case Conditional:
        return std::ranges::any_of(found, [&](const Node* field) {
                 return may_be_left_out(*field, draft);
               }) == test.wanted;
      case Equals:
        // The branches of a template may each have the field.
        return !found.empty() && std::ranges::all_of(found, passes_test);
      default:
        return std::ranges::any_of(found, [&](const Node* field) {
          const auto fails_in_other_branch = [&](const Node* other) {
            return other->parent == field->parent && other->region == field->region &&
                   !field->key().empty() && other->key() == field->key() && !passes_test(other);
          };
          return passes_test(field) &&
                 !(around.in_every_branch && std::ranges::any_of(found, fails_in_other_branch));
        });
    }
  });
}

}  // namespace migrate
