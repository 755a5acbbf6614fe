#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/passes/fields/computed_values.hpp"
#include "transforms/passes/fields/duration.hpp"
#include "transforms/passes/fields/step_run.hpp"

namespace migrate {

void StepRun::reshape(const Node& field, Reshape as) {
  // In a merge patch, null deletes the field under either name.
  if (field.is_null()) return;
  if (settings_.on_path_reshaped && field.inserted) {
    settings_.on_path_reshaped(field, as);
  } else if (as == Reshape::NameValueList || as == Reshape::NamedList) {
    map_to_list(field, as);
  } else if (as == Reshape::NameObjects || as == Reshape::Names) {
    reshape_items(field, as);
  } else if (const std::optional<std::string> text = reshaped_text(field, as)) {
    const bool is_string = as == Reshape::Group && !text->starts_with("{{ dir ");
    edits_.set(field, *text, is_string ? ValueType::String : ValueType::Bare);
    if (as == Reshape::Seconds) leave_out_if_unset(field, field);
  }
  commit();
}

std::optional<std::string> StepRun::reshaped_text(const Node& field, Reshape as) {
  const std::string_view text = draft_->text(field);
  if (as == Reshape::Seconds) {
    if (const auto seconds = duration_seconds(text); seconds && field.is_literal())
      return std::to_string(*seconds);
    if (auto renamed = settings_.seconds_variable ? settings_.seconds_variable(text) : std::nullopt)
      return renamed;
    if (auto computed = is_in_chart(field) ? computed_seconds(field, edits_) : std::nullopt)
      return computed;
    block(field, field.is_literal() ? "this is no duration, so it cannot become a number of seconds"
                                    : "this duration comes from a variable, which has to supply a "
                                      "number of seconds instead");
  } else if (as == Reshape::Group) {
    const std::string_view group = text.substr(0, text.find('/'));
    if (contains(text, "/") && !is_templated(group) && !field.resolved().template_filled)
      return std::string(group);
    if (auto computed = computed_group(field)) return computed;
    block(field, "the API group of this reference cannot be read; write it as apiGroup");
  } else if (as == Reshape::Negated) {
    if (one_of(text, {"true", "false"})) return text == "true" ? "false" : "true";
    block(field, worded("{key} is replaced by its opposite; write true or false here, or negate "
                        "the value by hand",
                        field));
  } else if (as == Reshape::Integer) {
    const std::string_view whole = text.substr(0, text.find('.'));
    if (!whole.empty() && std::ranges::all_of(whole, is_digit)) return std::string(whole);
    block(field, worded("{key} becomes a whole number without quotes; write the number out here, "
                        "or convert it by hand",
                        field));
  } else if (field.is_literal()) {
    return std::string(text);
  } else {
    block(field, "only a plain value can be copied");
  }
  return {};
}

void StepRun::leave_out_if_unset(const Node& entry, const Node& source) {
  if (!is_in_chart(source) || source.parent->style == Style::Flow) return;
  if (const auto condition = condition_for_value(source)) edits_.enclose(entry, "if " + *condition);
}

void StepRun::reshape_items(const Node& list, Reshape as) {
  if (!list.is_list() || list.template_filled || is_hidden(list)) {
    block_on_template(list, "the items of this list cannot all be seen, and each needs a new form");
    return;
  }
  for (const Node* item : draft_->children(list)) {
    if (as == Reshape::NameObjects && item->is_scalar()) {
      edits_.move(*item, edits_.insert(list, std::to_string(item->span.begin), Kind::Map, item),
                  "name");
    } else if (as == Reshape::Names && (*item)["name"]) {
      edits_.move((*item)["name"], list, "", item);
      edits_.remove(*item);
    } else if (as == Reshape::Names && (item->resolved().template_filled || !item->is_literal())) {
      block_on_template(*item, "a template writes this item, which has to become a bare name");
    }
  }
}

}  // namespace migrate
