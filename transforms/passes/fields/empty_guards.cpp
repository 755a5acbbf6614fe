// `drop-empty` for what a chart's values fill: an entry that may render empty gets an `if`.
#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/edit/yaml/branches.hpp"
#include "transforms/edit/yaml/template_guard.hpp"
#include "transforms/passes/fields/computed_values.hpp"
#include "transforms/passes/fields/step_run.hpp"
#include "transforms/syntax/gotemplate/pipeline.hpp"
#include "transforms/syntax/tree/template_actions.hpp"

namespace migrate {
namespace {

using Otherwise = Content::Otherwise;

/// The first field below a value that is empty and may not be.
const Node* empty_field_in(const Step& step, const Node& value,
                           std::vector<std::string_view>& path) {
  const Node* found = nullptr;
  for (const Node& child : value) {
    path.push_back(value.is_list() ? kEachItem : child.key());
    if (found == nullptr && !ends_like_any(path, step.opaque)) {
      const bool is_empty = !value.is_list() && !child.is_null() && is_empty_value(child, Draft());
      found =
          is_empty && !ends_like_any(path, step.keep) ? &child : empty_field_in(step, child, path);
    }
    path.pop_back();
  }
  return found;
}

/// Whether the terms use a variable that is only declared inside the entry.
bool uses_inner_variable(const Node& entry, const Content& content) {
  if (entry.inserted || content.is_sure) return false;
  const Region& region = *entry.region;
  const Span inside(entry.entry_span().begin, end_of_entry(entry));
  return std::ranges::any_of(actions_in(region, inside), [&](const Action& action) {
    const std::string_view variable = gotemplate::assigned_variable(action.span.of(region.text));
    return !variable.empty() && contains_word(content.condition(), variable);
  });
}

}  // namespace

Content StepRun::content_as_written(const Node& map) {
  if (!map.is_map() && !map.span.empty()) return content_of_scalar(map, false);
  std::vector<ContentPart> parts;
  for (const Node& entry : map) {
    const std::optional<std::string> condition = condition_for_value(entry);
    if (entry.is_null()) continue;
    parts.push_back({branch_of(entry), condition
                                           ? Content{.terms = {gotemplate::operand(*condition)}}
                                           : Content::sure()});
  }
  for (const Action* output : outputs_of(map))
    parts.push_back({output->outer, content_of_output(*map.region, *output)});
  return content_of_parts(*map.region, branch_of(map), parts);
}

Content StepRun::guard_empty(const Step& step, const Node& field, EmptyScan& scan) {
  const Draft::State* state = draft_->state(field);
  const bool was_opaque = scan.is_opaque;
  const std::size_t guards_before = scan.guards;
  scan.is_opaque |= ends_like_any(scan.path, step.opaque);
  const bool may_be_empty = scan.is_opaque || ends_like_any(scan.path, step.keep);
  Content content = Content::sure();
  if (const auto rebuilt = rebuilt_.find(&field); rebuilt != rebuilt_.end()) {
    content = rebuilt->second;
    content.otherwise = Otherwise::Null;
  } else if (field.kind == Kind::Alias || (state != nullptr && state->value)) {
    // Its value is converted, or is judged where it is written.
  } else if (draft_->kind(field) == Kind::Scalar && !field.span.empty() && !field.is_null()) {
    content = content_of_scalar(field, ends_like_any(scan.path, step.fragile));
  } else {
    content = content_of_collection(step, field, scan);
  }
  if (!scan.is_opaque) check_printed_values(step, field, scan.path);
  scan.is_opaque = was_opaque;
  content.is_unknown |= uses_inner_variable(field, content);

  const bool is_item = scan.path.back() == kEachItem;
  if (is_item || (may_be_empty && content.otherwise == Otherwise::Empty)) content = Content::sure();
  // An earlier step may have given it a condition.
  if (const auto heads = state == nullptr ? std::vector<Interned>() : state->enclosures;
      !heads.empty() && heads.back().view().starts_with("if ")) {
    ++scan.guards;
    return {.terms = {gotemplate::operand(heads.back().view().substr(3))}};
  }
  if (content.is_sure || was_opaque) return content;
  // A key that had a value before should not be left without one, and the callers of a named
  // template can only tell whether it writes any text at all.
  const bool has_new_guards = scan.guards > guards_before;
  const bool is_reshaped = field.inserted || (state != nullptr && state->relisted);
  const Node* parent = draft_->parent(field);
  const bool is_top_of_included = parent->parent == nullptr && parent != root_;
  if (content.otherwise != Otherwise::Empty && !has_new_guards && !is_reshaped &&
      !is_top_of_included)
    return content;
  const bool must_stay = may_be_empty && has_new_guards && draft_->kind(field) == Kind::Map;
  ++scan.guards;
  return add_guard(step, field, std::move(content), must_stay);
}

Content StepRun::add_guard(const Step& step, const Node& field, Content content, bool must_stay) {
  const bool is_known = !content.is_unknown && !content.terms.empty();
  if (!is_known || (must_stay && (field.inserted || field.style != Style::Block))) {
    if (must_stay || content.otherwise == Otherwise::Empty)
      block_on_template(field, "", "may leave it empty, which is no longer accepted");
    return content;
  }
  if (must_stay) {
    const std::string_view text = field.region->text;
    const std::size_t body = next_line(text, field.key_span.end);
    const std::size_t column = field.content - line_start(text, field.content);
    edits_.rewrite(field, {body, body},
                   fmt::format("{0}{{{{- if not {2} }}}}{1}{0}{{{{- \"{{}}\" | nindent {3} }}}}{1}"
                               "{0}{{{{- end }}}}{1}",
                               std::string(column, ' '), line_break_at(text, field.key_span.end),
                               gotemplate::operand(content.condition()), column));
    commit();
    return Content::sure();
  }
  if (content.otherwise == Otherwise::Empty)
    fixed(step, field, fmt::format("{} is left out when it would be empty", draft_->key(field)));
  edits_.enclose(field, "if " + content.condition());
  commit();
  content.otherwise = Otherwise::Absent;
  return content;
}

Content StepRun::content_of_collection(const Step& step, const Node& field, EmptyScan& scan) {
  const Region& region = *field.region;
  const bool is_list = draft_->kind(field) == Kind::List;
  std::vector<ContentPart> parts;
  for (const Node* child : draft_->children(field)) {
    scan.path.push_back(is_list ? kEachItem : draft_->key(*child));
    parts.push_back({branch_in(*draft_, *child), guard_empty(step, *child, scan)});
    scan.path.pop_back();
  }
  for (const Action* output : outputs_of(field)) {
    const Node* body = output->definition;
    if (body == nullptr) {
      parts.push_back({output->outer, content_of_output(region, *output)});
      continue;
    }
    once(nullptr, *body, [&] { rebuilt_[body] = content_of_collection(step, *body, scan); });
    // Its conditions are in the scope of the named template, so only its text can be asked here.
    Content included = rebuilt_[body];
    const std::string call = gotemplate::Printed(output->span.of(region.text)).value;
    included.terms = {"(trim " + call + ')'};
    included.is_unknown = included.otherwise == Otherwise::Empty || call.starts_with("(template");
    if (included.otherwise == Otherwise::Null) included.otherwise = Otherwise::Absent;
    parts.push_back({output->outer, included});
  }
  Branch base = branch_in(*draft_, field);
  // All that a named template writes may be in one condition.
  while (field.parent == nullptr && !field.inserted && &field != root_ && base != nullptr &&
         keyword_of(base->span.of(region.text)) != "define")
    base = base->outer;
  Content content = content_of_parts(region, base, parts);
  const auto is_written = [](const ContentPart& part) {
    return !part.content.is_sure && part.content.otherwise != Otherwise::Absent;
  };
  const bool has_brackets = field.style == Style::Flow && !field.inserted && field.first != nullptr;
  content.otherwise =
      has_brackets || std::ranges::any_of(parts, is_written) ? Otherwise::Empty : Otherwise::Null;
  // An empty collection that is still there is one that may be empty.
  if (parts.empty() && draft_->kind(field) != Kind::Scalar) return Content::sure();
  return content;
}

void StepRun::check_printed_values(const Step& step, const Node& field,
                                   std::vector<std::string_view>& path) {
  if (rebuilt_.contains(&field)) return;
  for (const Node* value : printed_values(field)) {
    if (const Node* empty = empty_field_in(step, *value, path)) {
      block_on_template(field, "",
                        fmt::format("has an empty {} in {}, which is no longer accepted",
                                    empty->key(), empty->region->source->path()));
    }
  }
}

}  // namespace migrate
