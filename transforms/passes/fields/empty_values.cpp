#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/passes/fields/step_run.hpp"
#include "transforms/syntax/tree/template_actions.hpp"

namespace migrate {
namespace {

/// What a value that is one `${VARIABLE}` and nothing else falls back on: "" when it says that it
/// may be empty, no value when it has no default.
std::optional<std::string_view> default_of(std::string_view variable) {
  const std::size_t sign = variable.find_first_of("=-");
  if (sign == npos) return {};
  return Span(sign + 1, variable.size() - 1).of(variable);
}

bool may_expand_to_empty(std::string_view text, bool is_fragile) {
  if (!text.starts_with("${") || action_end(text, 0) != text.size()) return false;
  const std::optional<std::string_view> fallback = default_of(text);
  return fallback ? one_of(*fallback, {"", "\"\"", "''", "[]", "{}"}) : is_fragile;
}

}  // namespace

bool ends_like_any(const std::vector<std::string_view>& path, const std::vector<FieldPath>& ends) {
  return std::any_of(ends.begin(), ends.end(), [&](const FieldPath& end) {
    return end.keys.size() <= path.size() &&
           std::equal(end.keys.rbegin(), end.keys.rend(), path.rbegin());
  });
}

void StepRun::drop_empty(const Step& step, const Node& field, std::vector<std::string_view>& path) {
  if (ends_like_any(path, step.opaque) || settings_.subject == Subject::Operation) return;
  const bool is_patch = settings_.subject == Subject::MergePatch;
  const bool is_list = draft_->kind(field) == Kind::List;
  for (const Node* child : draft_->children(field)) {
    if (child->key() == "<<") continue;
    path.push_back(is_list ? kEachItem : draft_->key(*child));
    drop_empty(step, *child, path);
    path.pop_back();
  }
  for (const Node* body : finder_.included_in(field))
    once(&step, *body, [&] { drop_empty(step, *body, path); });
  if (field.parent == nullptr || path.empty() || path.back() == kEachItem ||
      ends_like_any(path, step.keep))
    return;
  const bool is_fragile = ends_like_any(path, step.fragile);
  if (may_expand_to_empty(draft_->text(field), is_fragile)) {
    block(field,
          "this variable may expand to an empty value, which is no longer accepted; give it a "
          "default that is not empty, or leave the field out");
    return;
  }
  const bool is_zero = is_fragile && field.style == Style::Plain && draft_->text(field) == "0";
  // The server drops nulls, which can leave their parent empty. In a patch they delete a field.
  const auto is_null = [&](const Node* node) {
    return draft_->kind(*node) == Kind::Scalar && !node->inserted && node->is_null();
  };
  const std::vector<const Node*> left = draft_->children(field);
  const bool has_only_nulls = !is_patch && !is_list && !field.template_filled && !left.empty() &&
                              std::all_of(left.begin(), left.end(), is_null);
  if (is_null(&field) || (!is_empty_value(field, *draft_) && !is_zero && !has_only_nulls)) return;
  if (is_patch && draft_->kind(field) != Kind::Map) {
    block(field,
          "this patch empties a field, and an empty value is no longer accepted; write null to "
          "delete it");
    return;
  }
  fixed(step, field, std::string(path.back()) + " is empty, which is no longer accepted");
  remove(field, false);
}

}  // namespace migrate
