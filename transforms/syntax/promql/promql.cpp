#include "transforms/syntax/promql/promql.hpp"

#include <algorithm>

#include "transforms/core/text.hpp"

namespace migrate::promql {

const Word* LabelList::find(std::string_view label) const {
  const auto found = std::ranges::find(words, label, &Word::text);
  return found == words.end() ? nullptr : &*found;
}

bool LabelList::is_templated() const { return std::ranges::any_of(words, &Word::templated); }

bool Term::is(std::string_view function) const {
  return kind >= Kind::Call && equal_ignoring_case(name.text, function);
}

bool Term::names_metric() const {
  return kind == Kind::Selector && !name.templated && name.text != "{";
}

bool Query::names_label(std::string_view label) const {
  return std::ranges::any_of(terms, [&](const Term& term) {
    return term.labels.has(label) || term.included.has(label) ||
           (term.kind == Term::Kind::String && term.name.text == label) ||
           std::ranges::find(term.matchers, label, &Matcher::label) != term.matchers.end();
  });
}

}  // namespace migrate::promql
