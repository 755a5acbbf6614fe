#include "transforms/passes/fields/condition.hpp"

#include <algorithm>
#include <charconv>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"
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
    values.push_back(flat_text(relative->at(other.substr(dot + 1))));
  }
  return values;
}

bool is_dns_subdomain(std::string_view name) {
  constexpr std::size_t kLongest = 253;
  const auto labels = split(name, '.');
  return name.size() <= kLongest &&
         std::all_of(labels.begin(), labels.end(), [](std::string_view label) {
           return !label.empty() && !label.starts_with('-') && !label.ends_with('-') &&
                  label.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == npos;
         });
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
  Test test{FieldPath::read(entry, entry.key())};
  if (!entry.is_map()) {
    test.values = Params(*entry.parent).texts(entry.key());
    return test;
  }
  const std::initializer_list<std::string_view> names = {
      "is",     "not",     "exists",   "empty",  "matches", "longer-than",
      "equals", "differs", "contains", "string", "dns-name"};
  const Params params(entry, names);
  if (entry.size() != 1) throw CatalogError(entry, "a path takes one test");
  const std::string_view name = entry.item(0).key();
  test.check = static_cast<Check>(std::find(names.begin(), names.end(), name) - names.begin());
  test.values = params.texts(name);
  if (test.check == Check::Exists || test.check == Check::Empty || test.check >= Check::String) {
    test.wanted = params.flag(name);
  } else if (test.check == Check::Longer) {
    const std::string_view number = params.text(name);
    if (std::from_chars(number.data(), number.data() + number.size(), test.size).ec !=
        std::errc{}) {
      throw CatalogError(entry, "\"longer-than\" must be a number");
    }
  }
  return test;
}

bool Condition::passes(const Test& test, const Node& node, const Draft& draft,
                       const Relatives& relatives) {
  const std::string_view text = draft.text(node);
  const auto any_value = [&](const auto& matches) {
    return std::any_of(test.values.begin(), test.values.end(), matches);
  };
  if (test.check == Check::Equals || test.check == Check::Differs) {
    return any_value([&](std::string_view other) {
      std::vector<std::string> values = relative_values(other, relatives);
      const bool has_any = !values.empty();
      std::erase(values, text);
      if (test.check == Check::Equals) return has_any && values.empty();
      std::erase(values, "");
      return !values.empty();
    });
  }
  if (test.check == Check::Contains) {
    return any_value([&](std::string_view word) { return contains_word(text, word); });
  }
  // Nothing else can be said of what a template writes.
  if (!node.is_literal()) return false;
  switch (test.check) {
    case Check::Is:
      return has(test.values, text);
    case Check::IsNot:
      return !has(test.values, text);
    case Check::Matches:
      return any_value([&](std::string_view pattern) { return glob_match(pattern, text); });
    case Check::Longer:
      return text.size() > test.size;
    case Check::String:
      return (node.resolved().style != Style::Plain || !reads_as_non_string(text)) == test.wanted;
    default:
      return is_dns_subdomain(text) == test.wanted;
  }
}

bool Condition::asks_for_absence() const {
  return std::ranges::any_of(tests_, [](const Test& test) {
    return test.check == (test.wanted ? Check::Empty : Check::Exists);
  });
}

bool Condition::holds(const Node& scope, const FieldFinder& finder,
                      const Relatives& relatives) const {
  const Draft& draft = *finder.draft;
  return std::all_of(tests_.begin(), tests_.end(), [&](const Test& test) {
    bool exists = false;
    bool is_filled = false;
    bool passed = false;
    for (const FieldPath& path : test.paths) {
      for (const Node* node : finder.find(scope, path)) {
        exists = true;
        is_filled = is_filled || !is_empty_value(*node, draft);
        passed = passed || passes(test, *node, draft, relatives);
      }
    }
    if (test.check == Check::Exists) return exists == test.wanted;
    return test.check == Check::Empty ? is_filled != test.wanted : passed;
  });
}

}  // namespace migrate
