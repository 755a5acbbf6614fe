#include "transforms/edit/yaml/template_guard.hpp"

#include <algorithm>
#include <set>

#include "transforms/core/text.hpp"
#include "transforms/edit/yaml/branches.hpp"
#include "transforms/syntax/gotemplate/pipeline.hpp"
#include "transforms/syntax/tree/source.hpp"
#include "transforms/syntax/tree/template_actions.hpp"

namespace migrate {
namespace {

bool is_part_of(const Node* node, const Node& entry) {
  while (node != nullptr && node != &entry) node = node->parent;
  return node != nullptr;
}

/// An output of unknown indentation can only be meant for a key that has nothing else.
bool is_placed(const Action& output) {
  return output.is_holder_certain || output.holder->span.empty();
}

bool trims_what_follows(std::string_view action) {
  return action.ends_with("-}}") || action.ends_with("-%}");
}

/// Whether the order of a statement and of some text with actions matters.
bool depends_on(std::string_view text, std::string_view statement) {
  const std::string_view variable = gotemplate::assigned_variable(statement);
  const auto calls = [&](std::string_view function) { return contains_word(statement, function); };
  if (!contains(text, "{{") && !contains(text, "{%")) return false;
  if (std::ranges::any_of(split("set unset merge mergeOverwrite mustMerge", ' '), calls))
    return true;
  return !variable.empty() && variable != "$_" && contains_word(text, variable);
}

bool has_statement_for(const Region& region, Span statements, std::string_view text) {
  return std::ranges::any_of(actions_in(region, statements), [&](const Action& action) {
    const std::string_view code = action.span.of(region.text);
    return action.role == Action::Role::Quiet && !is_template_comment(code) &&
           depends_on(text, code);
  });
}

/// `entry` goes to `at`, and the blocks between it and that place are opened there again.
void check_statements(const Node& entry, std::size_t at) {
  const Region& region = *entry.region;
  const Span own(entry.entry_span().begin, end_of_entry(entry));
  std::string text(own.of(region.text));
  std::size_t begin = std::min<std::size_t>(at, own.begin);
  const Branch there = branch_at(region, at);
  for (Branch branch = branch_of(entry); !encloses(branch, there); branch = branch->outer) {
    for (Branch head = branch->opener; head != branch->next; head = head->next)
      text += head->span.of(region.text);
    begin = std::min<std::size_t>(begin, branch->opener->span.begin);
  }
  for (const Span passed :
       {Span(begin, own.begin), Span(own.end, std::max<std::size_t>(at, own.end))}) {
    if (has_statement_for(region, passed, text) ||
        has_statement_for(region, own, passed.of(region.text))) {
      throw Refusal("a field would have to move past an assignment that it depends on");
    }
  }
}

void check_moves(const Node& node, const Draft& draft, std::size_t at, bool is_in_flow) {
  if (is_in_flow && branch_in(draft, node) != branch_at(*node.region, at))
    throw Refusal("a template's condition cannot be written inside brackets");
  if (!node.inserted) return check_statements(node, at);
  draft.for_each_child(node, [&](const Node& child) { check_moves(child, draft, at, is_in_flow); });
}

/// How the text after a trim mark starts: with an action that trims too, or at some column.
std::string lead_of(std::string_view text) {
  const std::size_t first = std::min(text.find_first_not_of(" \t\r\n"), text.size());
  if (first == text.size() || text.substr(first).starts_with("{{-")) return "{{-";
  const std::string_view margin = Span(line_start(text, first), first).of(text);
  return std::string(margin).append(text.substr(first).starts_with("{{") ? "{{" : "");
}

/// `-}}` takes the indentation of the next line, so whatever comes to stand there must be like it.
void check_trim_mark(const Region& region, const TextEdits& edits, std::size_t first) {
  const std::string_view text = region.text;
  const std::size_t begin = std::min<std::size_t>(edits[first].span.begin, text.size());
  const std::size_t mark = text.substr(0, begin).find_last_not_of(" \t\r\n") + 1;
  if (!trims_what_follows(text.substr(0, mark))) return;
  if (first > 0 && edits[first - 1].span.end >= mark) return;
  std::string now(Span(mark, begin).of(text));
  for (std::size_t i = first; i < edits.size() && trim(now).empty(); ++i) {
    const std::size_t end = i + 1 < edits.size() ? edits[i + 1].span.begin : text.size();
    const std::size_t rest = std::min<std::size_t>(edits[i].span.end, text.size());
    now.append(edits[i].text).append(text.substr(rest, std::min<std::size_t>(end - rest, 256)));
  }
  const Branch definition = definition_at(region, mark);
  const bool starts_body = definition != nullptr && definition->span.end == mark;
  if (lead_of(now) != lead_of(text.substr(mark)) && !(starts_body && lead_of(now) == "{{-"))
    throw Refusal("the trim mark before it (-}}) would take the indentation of another line");
}

/// Replaces the edits inside the block with its deletion, if they leave it only its own actions.
bool erase_if_vacated(const Region& region, Branch branch, Span within, TextEdits& edits) {
  const std::string_view text = region.source->with_final_break(region);
  const Action* closer = closer_of(branch);
  if (closer == nullptr || !branch->span.of(text).starts_with("{{")) return false;
  const Span lines(line_start(text, branch->opener->span.begin), next_line(text, closer->span.end));
  const auto first = std::ranges::partition_point(
      edits, [&](const TextEdit& edit) { return edit.span.end <= lines.begin; });
  const auto last = std::partition_point(
      first, edits.end(), [&](const TextEdit& edit) { return edit.span.begin < lines.end; });
  if (!within.contains(lines) || first == last || keyword_of(branch->span.of(text)) == "define" ||
      !lines.contains(Span(first->span.begin, (last - 1)->span.end)))
    return false;
  std::string rest = apply_edits(text, lines, TextEdits(first, last));
  for (Branch head = branch->opener; head != nullptr; head = head->next) {
    const std::string_view code = head->span.of(text);
    if (!trim(rest).starts_with(code)) return false;
    rest.erase(0, rest.find(code) + code.size());
  }
  if (!trim(rest).empty()) return false;
  edits.insert(edits.erase(first, last), {lines, ""});
  return true;
}

}  // namespace

std::size_t end_of_entry(const Node& entry) {
  const Region& region = *entry.region;
  std::size_t end = entry.span.end;
  const Branch own = region.actions.empty() ? nullptr : branch_of(entry);
  for (const Action& action : following_actions(region, end)) {
    const bool is_its_output = is_part_of(action.holder, entry) && is_placed(action);
    const bool ends_outer_branch = action.opener != nullptr && action.opener != &action &&
                                   action.opener->span.begin < entry.entry_span().begin;
    if (ends_outer_branch || (action.role == Action::Role::Lines && !is_its_output)) break;
    if (is_its_output || branch_at(region, end) != own) end = action.span.end;
  }
  return end;
}

std::optional<std::size_t> place_for(const Region& region, std::size_t at, Branch wanted) {
  if (encloses(branch_at(region, at), wanted)) return at;
  for (const Action& action : following_actions(region, at)) {
    const std::size_t line = next_line(region.source->with_final_break(region), action.span.end);
    if (action.is_control() && encloses(branch_at(region, line), wanted)) return line;
  }
  return {};
}

void check_whole(const Node& entry, Span extent) {
  const Region& region = *entry.region;
  if (region.actions.empty()) return;
  const Branch own = branch_at(region, extent.begin);
  const auto leaves = [&](const Action& action) { return !encloses(own, action.outer); };
  if (branch_at(region, extent.end) != own || branch_of(entry) != own ||
      std::ranges::any_of(actions_in(region, extent), leaves))
    throw Refusal("a template's control action is part of it");
  for (const Action& action : following_actions(region, extent.end)) {
    if (action.holder == nullptr) continue;
    if (is_part_of(action.holder, entry) || (!is_placed(action) && entry.style == Style::Block))
      throw Refusal("a template writes lines that may be part of it");
    break;
  }
  const std::size_t above = line_start(region.text, std::max<std::size_t>(extent.begin, 1) - 1);
  for (const Action& action : actions_in(region, {above, extent.begin})) {
    if (action.role == Action::Role::Marker) throw Refusal("a ytt annotation belongs to it");
  }
}

void check_removal(const Node& entry, Span extent) {
  const Region& region = *entry.region;
  // Without `indent`, a named template's lines stand wherever its body puts them.
  for (const Action& action : actions_in(region, {entry.span.end, extent.end})) {
    const std::string_view code = action.span.of(region.text);
    const bool is_call = !gotemplate::included_name(gotemplate::code_of(code)).empty();
    if (is_call && !entry.span.empty() && action.definition == nullptr)
      throw Refusal("a template writes lines that may be part of it");
  }
  if (!region.actions.empty() && extent.end < region.text.size() &&
      has_statement_for(region, extent, region.text.substr(extent.end)))
    throw Refusal("it holds an assignment that the rest of the template depends on");
}

void check_emptying(const Node& collection) {
  const Region& region = *collection.region;
  if (collection.template_filled ||
      std::ranges::any_of(actions_in(region, collection.entry_span()), &Action::is_control) ||
      (collection.parent == nullptr && definition_at(region, collection.content) != nullptr)) {
    throw Refusal("a template decides whether anything else is left beside it");
  }
}

void check_arrival(const Node& node, const Draft& draft, const Node& collection, std::size_t at) {
  const Region& region = *collection.region;
  if (region.actions.empty()) return;
  check_moves(node, draft, at, collection.style == Style::Flow && collection.first != nullptr);
  for (const Action& action : following_actions(region, at)) {
    if (action.holder == nullptr) continue;
    if (!action.is_holder_certain || !is_part_of(&collection, *action.holder))
      throw Refusal("a template writes lines where the new entry would go");
    break;
  }
}

void settle_template_edits(const Region& region, Span span, TextEdits& edits) {
  if (region.actions.empty()) return;
  std::set<Branch> touched;
  for (const TextEdit& edit : edits) {
    if (edit.text.empty()) touched.insert(branch_at(region, edit.span.begin));
  }
  // The last first, so that a block is tried after those inside it.
  while (!touched.empty()) {
    const Branch branch = touched.extract(std::prev(touched.end())).value();
    if (branch != nullptr && erase_if_vacated(region, branch, span, edits))
      touched.insert(branch->outer);
  }
  for (std::size_t i = 0; i < edits.size(); ++i) check_trim_mark(region, edits, i);
}

}  // namespace migrate
