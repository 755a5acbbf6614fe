// Maps that become lists of named items. Cluster API compares these lists in order and its own
// conversion sorts them, so each has to render sorted by name.
#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/edit/yaml/template_guard.hpp"
#include "transforms/passes/fields/computed_values.hpp"
#include "transforms/passes/fields/step_run.hpp"
#include "transforms/syntax/gotemplate/pipeline.hpp"
#include "transforms/syntax/tree/template_actions.hpp"
#include "transforms/syntax/tree/yaml_scalar.hpp"
#include "transforms/views/templates/chart_values.hpp"

namespace migrate {
namespace {

using gotemplate::Printed;

/// The `range` blocks of `map` that an entry stands in.
std::vector<gotemplate::Head> ranges_around(const Node& entry, const Node& map) {
  std::vector<gotemplate::Head> ranges;
  const Branch base = branch_of(map);
  for (Branch branch = branch_of(entry); !encloses(branch, base); branch = branch->outer) {
    const std::string_view code = branch->span.of(map.region->text);
    if (one_of(keyword_of(code), {"range", "for"})) ranges.emplace_back(code);
  }
  return ranges;
}

/// Whether putting the entries in order in the text puts them in order in every rendering.
bool can_sort_in_text(const Node& map, const std::vector<const Node*>& sorted) {
  if (map.region->actions.empty() || sorted.empty() || sorted.front()->inserted)
    return std::ranges::none_of(sorted, is_templated, &Node::key);
  if (sorted.size() == 1 && gotemplate::is_one_action(sorted.front()->key())) {
    // A `range` visits the keys of a map in order.
    const std::vector<gotemplate::Head> ranges = ranges_around(*sorted.front(), map);
    return ranges.empty() || (ranges.size() == 1 && ranges.front().variables.size() == 2 &&
                              ranges.front().variables[0] == Printed(sorted.front()->key()).value);
  }
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    if (is_templated(sorted[i]->key()) || !ranges_around(*sorted[i], map).empty()) return false;
    for (std::size_t j = i + 1; j < sorted.size() && sorted[j]->key() == sorted[i]->key(); ++j) {
      if (!are_exclusive(branch_of(*sorted[i]), branch_of(*sorted[j]))) return false;
    }
  }
  return true;
}

bool is_typed(const Node& entry) {
  return entry.resolved().style == Style::Plain && entry.is_literal() &&
         reads_as_non_string(entry.text());
}

/// An operand for the map that an action prints, or "".
std::string printed_map(std::string_view action) {
  if (!gotemplate::is_one_action(action) || role_of(action) == Action::Role::Branch ||
      keyword_of(action) == "template")
    return {};
  const Printed printed(action);
  if (printed.form == Printed::Form::Data && printed.text.empty()) return printed.value;
  return fmt::format("(fromYaml {})", printed.text.empty() ? printed.value : printed.text);
}

/// The bytes to replace for an output: its line if it has one to itself.
Span bytes_of_output(std::string_view text, Span action) {
  const std::size_t end = skip_blanks(text, action.end);
  if (starts_line(text, action.begin) && end == line_end(text, end))
    return {line_start(text, action.begin), next_line(text, end)};
  return {text.find_last_not_of(" \t", action.begin - 1) + 1, action.end};
}

/// An action that puts an entry into the dict `variable`. The dict holds each value as the YAML
/// text that the entry would have printed.
std::optional<std::string> set_action(const Node& entry, std::string_view variable) {
  const std::string_view value = written_value(entry);
  const std::string_view key = entry.key();
  if (!entry.is_scalar() || entry.kind == Kind::Alias || entry.aliased || contains(value, "\n"))
    return {};
  const std::string name =
      gotemplate::is_one_action(key) ? Printed(key).value : gotemplate::operand_for_text(key);
  return gotemplate::convert_branches(value, [&](std::string_view text) {
    const bool is_string = text.starts_with('"') && text.find_first_of("\\{") == npos;
    std::string operand = gotemplate::operand_for_text(is_string ? entry.text() : text);
    if (is_string || is_typed(entry)) operand = "(quote " + operand + ')';
    return fmt::format("{{{{- $_ := set {} {} {} }}}}", variable, name, operand);
  });
}

}  // namespace

void StepRun::map_to_list(const Node& map, Reshape as) {
  if (draft_->kind(map) == Kind::List) return;
  std::vector<const Node*> entries = draft_->children(map);
  std::ranges::stable_sort(entries, {}, &Node::key);
  const bool has_merge_key = std::ranges::count(entries, "<<", &Node::key) > 0;
  const bool is_all_written = map.is_map() && !has_unseen_lines(map) && !map.template_filled &&
                              &map != settings_.placeholder && can_sort_in_text(map, entries);
  if (!is_all_written && !has_merge_key && as == Reshape::NameValueList && is_in_chart(map) &&
      sort_when_rendered(map))
    return;
  if (has_merge_key || (!is_all_written && (&map != settings_.placeholder || is_hidden(map)))) {
    block_on_template(
        map, "a template or a merge key fills this map, which has to become a list of named items");
  } else if (settings_.subject == Subject::MergePatch && !settings_.is_completed &&
             !entries.empty()) {
    block(map,
          worded("{key} becomes a list, which replaces the base's list instead of merging with it; "
                 "write the base's items and these here, sorted by name",
                 map));
  }
  if (is_blocked_) return;
  edits_.relist(map);
  for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
    // Helm renders a key twice when values override it, and the later one counts.
    const bool is_repeated = map.region->actions.empty() && !(*entry)->inserted &&
                             entry + 1 != entries.end() && entry[1]->key() == (*entry)->key();
    if (is_repeated) {
      edits_.remove(**entry);
    } else {
      add_named_item(map, **entry, as);
    }
  }
}

void StepRun::add_named_item(const Node& list, const Node& entry, Reshape as) {
  // The API server drops an entry that is null, but rejects an item without a value.
  if (as == Reshape::NameValueList && entry.is_null() && settings_.subject == Subject::Whole)
    return edits_.remove(entry);
  const bool is_template = !entry.region->actions.empty();
  const Node& item = edits_.insert(
      list, is_template ? std::to_string(entry.key_span.begin) : entry.key(), Kind::Map);
  if (is_template) edits_.inherit(item, entry.key_span.begin);
  const bool is_computed = is_templated(entry.key()) && !entry.key_quoted;
  edits_.insert(item, "name", entry.key(), is_computed ? ValueType::Bare : ValueType::String);
  if (as == Reshape::NameValueList) {
    if (is_typed(entry)) edits_.set(entry, entry.is_null() ? "" : entry.text());
    edits_.move(entry, item, "value");
    leave_out_if_unset(item, entry);
    return;
  }
  if (is_hidden(entry) || entry.template_filled)
    block_on_template(entry, "a template fills this entry, which has to become a list item");
  for (const Node& field : entry) edits_.move(field, item, field.key());
  edits_.remove(entry);
}

bool StepRun::sort_when_rendered(const Node& map) {
  const Region& region = *map.region;
  const std::vector<const Action*> outputs = outputs_of(map);
  const bool is_inline = !map.is_map() && !map.span.empty();
  const auto is_unplaced = [&](const Action* output) {
    return (!output->is_holder_certain && map.is_map()) ||
           printed_map(output->span.of(region.text)).empty();
  };
  if (map.kind == Kind::Alias || map.style == Style::Flow || map.parent->style == Style::Flow ||
      (is_inline && (map.template_filled || printed_map(written_value(map)).empty())) ||
      (map.template_filled && outputs.empty()) || std::ranges::any_of(outputs, is_unplaced))
    return false;
  rebuilt_[&map] = content_as_written(map);
  edits_.relist(map);
  const Node& item = edits_.insert(map, "", Kind::Map);
  edits_.insert(item, "name", "{{ $name }}", ValueType::Bare);
  const bool has_statement =
      std::ranges::count(actions_in(region, {map.key_span.end, end_of_entry(map)}),
                         Action::Role::Quiet, &Action::role) > 0;
  if (!is_inline && (map.is_map() || outputs.size() > 1 || has_statement))
    return collect_in_dict(map, item);

  const Span action = is_inline ? map.span : outputs.front()->span;
  const std::string source = printed_map(action.of(region.text));
  const auto has_null = [](const Node* value) {
    return std::any_of(value->begin(), Node::end(), std::mem_fn(&Node::is_null));
  };
  edits_.insert(item, "value", "{{ $value | quote }}", ValueType::Bare);
  edits_.inherit(item, action.begin);
  if (source.starts_with("(fromYaml ") ||
      std::ranges::any_of(values_of(region, action.begin, source), has_null))
    edits_.enclose(item, "if quote $value");
  edits_.enclose(item,
                 fmt::format("range $name, $value := {}", gotemplate::without_parentheses(source)));
  if (!is_inline) edits_.rewrite(map, bytes_of_output(region.text, action), "");
  return true;
}

bool StepRun::collect_in_dict(const Node& map, const Node& item) {
  const std::string_view text = map.region->text;
  const std::string_view eol = line_break_at(text, map.key_span.end);
  std::string variable = "$args";
  while (contains_word(text, variable)) variable += "ByName";
  const auto margin_at = [&](std::size_t offset) {
    return std::string(offset - line_start(text, offset), ' ');
  };
  const std::string margin =
      map.is_map() ? margin_at(map.content) : margin_at(map.key_span.begin) + "  ";
  const std::size_t body = next_line(text, map.key_span.end);
  edits_.rewrite(map, {body, body},
                 fmt::format("{}{{{{- {} := dict }}}}{}", margin, variable, eol));
  for (const Node& entry : map) {
    const std::size_t line = line_start(text, entry.key_span.begin);
    const std::optional<std::string> action = set_action(entry, variable);
    if (!action) return false;
    edits_.remove(entry);
    if (!entry.is_null()) edits_.rewrite(map, {line, line}, (margin + *action).append(eol));
  }
  for (const Action* output : outputs_of(map)) {
    const Span bytes = bytes_of_output(text, output->span);
    if (bytes.begin != line_start(text, bytes.begin)) return false;
    const std::string source = printed_map(output->span.of(text));
    edits_.rewrite(map, bytes,
                   fmt::format("{0}{{{{- range $name, $value := {2} }}}}{1}"
                               "{0}{{{{- $_ := set {3} $name (quote $value) }}}}{1}"
                               "{0}{{{{- end }}}}{1}",
                               margin, eol, gotemplate::without_parentheses(source), variable));
  }
  edits_.insert(item, "value", "{{ $value }}", ValueType::Bare);
  edits_.inherit(item, map.key_span.begin);
  edits_.enclose(item, "if $value");
  edits_.enclose(item, "range $name, $value := " + variable);
  return true;
}

}  // namespace migrate
