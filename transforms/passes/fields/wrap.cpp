#include <fmt/format.h>

#include <algorithm>

#include "transforms/passes/fields/step_run.hpp"

namespace migrate {

void StepRun::wrap(const Step& step, const Node& scope) {
  std::vector<const Node*> fields;
  for (const FieldPath& path : step.paths) {
    std::ranges::copy(find(step, scope, path), std::back_inserter(fields));
  }
  if (fields.empty()) return;
  std::ranges::sort(fields, {}, &Node::span);
  const Node& first = *fields.front();
  const bool is_bare = step.as == Reshape::List;
  if (is_bare && (first.is_list() || first.is_null())) return;
  if (is_bare && first.is_map() && first.key() == step.into && is_empty_value(first, *draft_)) {
    fixed(step, first, fmt::format("{} is a list", first.key()));
    edits_.relist(first);
    commit();
    return;
  }
  if (first.key() != step.into && !finder_.entries(scope, step.into).empty()) {
    block(first, fmt::format("{} is there already, beside what would go into it", step.into));
    return;
  }

  const bool is_written_here = draft_->parent(first) == &scope.resolved();
  const Node& list =
      edits_.insert(scope, step.into, Kind::List, is_written_here ? &first : nullptr);
  const Node& holder = is_bare ? list : edits_.insert(list, "", Kind::Map);
  for (const Node* field : fields) {
    fixed(step, *field, fmt::format("{} goes into the list {}", field->key(), step.into));
    edits_.move(*field, holder, is_bare ? "" : field->key());
  }
  commit();
}

}  // namespace migrate
