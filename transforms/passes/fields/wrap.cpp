#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/passes/fields/step_run.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"

namespace migrate {

std::vector<const Node*> StepRun::parts_of(const Step& step, const Node& scope) {
  std::vector<const Node*> fields;
  for (const FieldPath& path : step.paths) {
    std::ranges::copy(find(step, scope, path), std::back_inserter(fields));
  }
  if (fields.empty()) return {};
  const std::vector<const Node*> present = finder_.entries(scope, step.into);
  if (!present.empty() && !has(fields, present.front())) {
    block(*fields.front(),
          fmt::format("{} is there already, beside what would go into it", step.into));
    return {};
  }
  if (const auto part = std::ranges::find_if(fields, is_conditional); part != fields.end()) {
    block(**part, worded(fmt::format("a template's condition decides whether {{key}} is written, "
                                     "and it becomes a part of {}; move it by hand",
                                     step.into),
                         **part));
    return {};
  }
  if (is_outside_operation(scope, fmt::format("it becomes a part of {}", step.into))) return {};
  return fields;
}

void StepRun::wrap(const Step& step, const Node& scope) {
  std::vector<const Node*> fields = parts_of(step, scope);
  if (fields.empty()) return;
  if (step.as != Reshape::Items) std::ranges::sort(fields, {}, &Node::span);
  const Node& first = *fields.front();
  const bool is_bare = step.as != Reshape::None;
  if (is_bare && fields.size() == 1 && (first.is_list() || first.is_null())) {
    if (step.as == Reshape::Items && draft_->key(first) != step.into) {
      fixed(step, first, fmt::format("{{key}} becomes {}", step.into));
      place(first, scope, step.into, nullptr);
    }
    return;
  }
  if (is_bare && first.is_map() && first.key() == step.into && is_empty_value(first, *draft_)) {
    fixed(step, first, "{key} is a list");
    edits_.relist(first);
    commit();
    return;
  }

  const bool is_written_here = draft_->parent(first) == &scope.resolved();
  const Node& list =
      edits_.insert(scope, step.into, Kind::List, is_written_here ? &first : nullptr);
  const Node* item = is_bare ? nullptr : &edits_.insert(list, "", Kind::Map);
  for (const Node* field : fields) {
    fixed(step, *field, fmt::format("{{key}} goes into the list {}", step.into));
    if (is_bare) {
      add_items(*field, list, step.as);
    } else {
      edits_.move(*field, *item, draft_->key(*field));
    }
  }
  commit();
}

void StepRun::add_items(const Node& field, const Node& list, Reshape as) {
  const bool gives_items = as == Reshape::Items && !field.is_map();
  if ((gives_items || as == Reshape::CommaList) && (is_hidden(field) || field.template_filled)) {
    block(
        field,
        worded(
            "a variable or template fills {key}, so its items cannot be told apart; write them out",
            field));
  } else if (gives_items) {
    for (const Node* item : draft_->children(field)) edits_.move(*item, list, "");
    edits_.remove(field);
  } else if (as == Reshape::CommaList && contains(field.text(), ",")) {
    std::vector<std::string_view> items = split(field.text(), ',');
    std::erase(items, "");
    if (items.empty()) return edits_.remove(field);
    // The field itself becomes the first item, and so keeps its comment.
    edits_.set(field, items.front());
    edits_.move(field, list, "");
    for (const std::string_view item : items) {
      if (item != items.front()) edits_.insert(list, "", item);
    }
  } else {
    edits_.move(field, list, "");
  }
}

void StepRun::join(const Step& step, const Node& scope) {
  std::string text;
  const Node* after = nullptr;
  for (const Node* part : parts_of(step, scope)) {
    if (!part->is_literal())
      block(
          *part,
          worded(fmt::format(
                     "{{key}} becomes a part of {}; write its value out, or join the parts by hand",
                     step.into),
                 *part));
    text.append(after == nullptr ? "" : step.separator).append(draft_->text(*part));
    for (after = part; draft_->parent(*after) != &scope.resolved();) after = draft_->parent(*after);
    if (!part->inserted) fixed(step, *part, fmt::format("{{key}} becomes a part of {}", step.into));
    remove(*part, true);
  }
  if (after != nullptr) edits_.insert(scope, step.into, text, ValueType::String, after);
  commit();
}

}  // namespace migrate
