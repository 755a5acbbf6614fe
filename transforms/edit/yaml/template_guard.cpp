#include "transforms/edit/yaml/template_guard.hpp"

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/template_actions.hpp"

namespace migrate {
namespace {

/// Whether the span starts and ends in the same branch of the template.
bool is_balanced(const Region& region, Span span) {
  std::size_t depth = 0;
  for (const Action& action : actions_in(region, span)) {
    if (action.role == Action::Role::Open) {
      ++depth;
    } else if (action.is_control()) {
      if (depth == 0) return false;
      if (action.role == Action::Role::Close) --depth;
    }
  }
  return depth == 0;
}

bool has_control(const Region& region, Span span) {
  const auto actions = actions_in(region, span);
  return std::any_of(actions.begin(), actions.end(),
                     [](const Action& a) { return a.is_control(); });
}

/// Whether a template writes lines into the entry that `extent` may not hold.
bool has_unseen_lines(const Node& node, Span extent) {
  if (node.kind == Kind::Alias) return false;
  const Span rest(node.span.begin, std::max(node.span.end, extent.end));
  if (node.template_filled && (node.kind != Kind::Scalar || actions_in(*node.region, rest).empty()))
    return true;
  return std::any_of(node.begin(), Node::end(),
                     [&](const Node& child) { return has_unseen_lines(child, extent); });
}

/// Helm's `indent 4` counts from the margin, wherever the action stands.
bool has_fixed_indentation(std::string_view text) {
  if (!contains(text, "indent")) return false;
  const std::vector<Action> actions = find_actions(text);
  return std::any_of(actions.begin(), actions.end(), [&](const Action& action) {
    return contains(action.span.of(text), "indent");
  });
}

Span whole_lines(const Node& entry) {
  const std::string_view text = entry.region->text;
  return {line_start(text, entry.entry_span().begin), next_line(text, entry.span.end)};
}

/// The actions from `at` on that only white space and comments part from it.
std::span<const Action> following_actions(const Region& region, std::size_t at) {
  const std::string_view text = region.text;
  const auto rest = actions_in(region, {at, std::max(at, text.size())});
  std::size_t count = 0;
  for (; count < rest.size(); at = rest[count++].span.end) {
    while (at < rest[count].span.begin && (is_space(text[at]) || text[at] == '#')) {
      at = text[at] == '#' ? next_line(text, at) : at + 1;
    }
    if (at < rest[count].span.begin) break;
  }
  return rest.first(count);
}

/// The first line from `at` on where the conditions that opened since `from` are closed, or `at`.
std::size_t where_balanced(const Region& region, std::string_view text, std::size_t from,
                           std::size_t at) {
  if (is_balanced(region, {from, at})) return at;
  for (const Action& action : following_actions(region, at)) {
    const std::size_t end = next_line(text, action.span.end);
    if (action.role == Action::Role::Close && is_balanced(region, {from, end})) return end;
  }
  return at;
}

bool is_all_fresh(const Node& node, const Draft& draft) {
  bool inserted = node.inserted;
  if (inserted)
    draft.for_each_child(node, [&](const Node& child) { inserted &= is_all_fresh(child, draft); });
  return inserted;
}

void check_moves(const Node& node, const Draft& draft, std::size_t to) {
  if (node.inserted) {
    draft.for_each_child(node, [&](const Node& child) { check_moves(child, draft, to); });
    return;
  }
  const Region& region = *node.region;
  const Span from = node.parent->style == Style::Block ? whole_lines(node) : node.entry_span();
  if (has_fixed_indentation(from.of(region.text))) {
    throw Refusal("it holds template output with a fixed indentation");
  }
  if (has_control(region,
                  {std::min<std::size_t>(from.end, to), std::max<std::size_t>(from.begin, to)})) {
    throw Refusal("a field would have to move across a template's control action");
  }
}

}  // namespace

void check_removal(const Node& entry, Span extent) {
  const Region& region = *entry.region;
  if (region.actions.empty()) return;
  if (!is_balanced(region, extent)) throw Refusal("a template's control action is part of it");
  if (has_unseen_lines(entry, extent)) throw Refusal("a template writes lines into it");
  const std::size_t above = line_start(region.text, std::max<std::size_t>(extent.begin, 1) - 1);
  for (const Action& action : actions_in(region, {above, extent.begin})) {
    if (action.role == Action::Role::Marker) throw Refusal("a ytt annotation belongs to it");
  }
}

void check_emptying(const Node& collection) {
  if (collection.template_filled || has_control(*collection.region, collection.entry_span())) {
    throw Refusal("a template decides whether anything else is left beside it");
  }
}

std::size_t past_output(const Node& entry, std::string_view text, std::size_t at) {
  const Region& region = *entry.region;
  const bool is_empty = entry.kind == Kind::Scalar && entry.value().empty();
  if (region.actions.empty() || (!is_empty && entry.style != Style::Block)) return at;
  const std::size_t own = entry.key_span.begin - line_start(text, entry.key_span.begin);
  std::size_t end = at;
  for (const Action& action : following_actions(region, at)) {
    if (action.role != Action::Role::Lines) continue;
    const std::optional<std::size_t> column = output_column(text, action.span);
    if (!column && !is_empty) throw Refusal("a template writes lines where the new entry would go");
    // A list may stand at the column of its key.
    if (column && (*column < own || (*column == own && (entry.is_map() || entry.key().empty()))))
      break;
    end = next_line(text, action.span.end);
  }
  return where_balanced(region, text, at, end);
}

std::size_t past_conditions(const Node& node, const Draft& draft, const Node& collection,
                            std::string_view text, std::size_t at) {
  const std::size_t from = std::min<std::size_t>(collection.entry_span().begin, at);
  return is_all_fresh(node, draft) ? where_balanced(*collection.region, text, from, at) : at;
}

void check_arrival(const Node& node, const Draft& draft, const Node& collection, std::size_t at) {
  check_moves(node, draft, at);
  if (!is_all_fresh(node, draft)) return;
  const Span before(std::min<std::size_t>(collection.entry_span().begin, at), at);
  if (!is_balanced(*collection.region, before)) {
    throw Refusal("the new entry would stand inside a template's condition");
  }
}

}  // namespace migrate
