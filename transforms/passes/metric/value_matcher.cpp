#include "transforms/passes/metric/value_matcher.hpp"

#include <algorithm>
#include <vector>

#include "transforms/syntax/promql/pattern.hpp"

namespace migrate {

ValueMatch match_value(const promql::Matcher& matcher, const ValueChange& change) {
  const std::string_view text = matcher.value.text;
  if (text == change.value) return {ValueMatch::Kind::Literal, text};
  if (!matcher.is_regex()) return {};

  const std::vector<std::string_view> choices = promql::alternatives(text);
  const auto old_choice = std::ranges::find(choices, change.value);
  const auto new_choice = std::ranges::find(choices, change.successor);
  if (old_choice != choices.end()) {
    if (change.successor.empty() || new_choice == choices.end()) {
      return {ValueMatch::Kind::Literal, *old_choice};
    }
    const bool comes_first = old_choice < new_choice;
    const auto edge = [&](auto choice) { return comes_first ? choice->begin() : choice->end(); };
    const auto first = comes_first ? old_choice : old_choice - 1;
    return {ValueMatch::Kind::Redundant, {edge(first), edge(first + 1)}};
  }

  const promql::Pattern pattern = promql::Pattern::of_value(matcher);
  const bool singles_out = pattern.may_match(change.value) && !pattern.matches_anything() &&
                           (change.successor.empty() || !pattern.may_match(change.successor));
  return singles_out ? ValueMatch{ValueMatch::Kind::Pattern, text} : ValueMatch{};
}

bool admits(const promql::Term& selector, std::string_view label, std::string_view value) {
  return std::ranges::all_of(selector.matchers, [&](const promql::Matcher& matcher) {
    if (matcher.label != label) return true;
    return !matcher.value.templated &&
           promql::Pattern::of_value(matcher).may_match(value) != matcher.is_negative();
  });
}

const promql::Term* find_summed(const promql::Query& query, std::string_view label,
                                const std::function<bool(const promql::Term&)>& is_wanted) {
  using promql::Term;
  std::vector<const Term*> sources;
  for (const Term& term : query.terms) {
    const Term* source = is_wanted(term) ? &term : nullptr;
    for (const std::size_t operand : term.operands) {
      if (source == nullptr) source = sources[operand];
    }
    const bool listed = term.labels.has(label);
    const bool merges = term.kind == Term::Kind::Aggregation &&
                        (term.clause == Term::Clause::Except ? listed : !listed);
    if (merges && source != nullptr && (term.is("sum") || term.is("count"))) return source;
    sources.push_back(merges ? nullptr : source);
  }
  return nullptr;
}

}  // namespace migrate
