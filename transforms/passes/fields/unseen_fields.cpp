// What a template hides from the steps, and the one finding that says so.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "transforms/core/text.hpp"
#include "transforms/edit/yaml/branches.hpp"
#include "transforms/passes/fields/step_run.hpp"
#include "transforms/passes/templates/chart_fixes.hpp"
#include "transforms/syntax/gotemplate/pipeline.hpp"
#include "transforms/views/templates/chart_values.hpp"
#include "transforms/views/templates/charts.hpp"

namespace migrate {
namespace {

/// A key that is computed, or that a block chooses for the lines after its `end`.
bool has_unknown_key(const Node& entry) {
  return is_templated(entry.key()) || (entry.style == Style::Block && entry.first != nullptr &&
                                       !encloses(branch_of(entry), branch_of(*entry.first)));
}

bool acts_on_old_field(const Step& step) {
  using enum Step::Verb;
  return step.verb == Remove || step.verb == Map || step.verb == Report || step.verb == Refuse;
}

bool is_old_value(const Step& step, const Node& field) {
  return step.verb != Step::Verb::Map || (*step.value)[field.text()];
}

bool removes_a_field(const Step& step) {
  return step.steps ? std::ranges::any_of(*step.steps, removes_a_field)
                    : step.verb == Step::Verb::Remove;
}

/// The value or named template that an action prints, for a person to find.
std::string source_of(const Region& region, std::size_t offset, std::string_view action) {
  std::string value = gotemplate::Printed(action).value;
  if (std::string path = values_path(region, offset, value); !path.empty()) return path;
  if (gotemplate::is_reference(value) && value != ".") return value;
  if (const std::string_view name = gotemplate::included_name(value); !name.empty())
    return fmt::format("the named template \"{}\"", name);
  const std::size_t begin = value.find(".Values.");
  if (begin == npos) return {};
  return value.substr(begin, value.find_first_of(" )|\r\n", begin) - begin);
}

std::string source_of(const Node& node) {
  const Region& region = *node.region;
  std::string source;
  for (const Action* output : outputs_of(node)) {
    if (source.empty() && output->definition == nullptr)
      source = source_of(region, output->span.begin, output->span.of(region.text));
  }
  if (gotemplate::is_one_action(node.text())) source = source_of(region, node.content, node.text());
  return source.empty() ? "the template" : source;
}

}  // namespace

bool StepRun::is_in_chart(const Node& node) const {
  return finder_.follows_includes && node.region->chart != nullptr;
}

bool StepRun::has_unseen_lines(const Node& node) const {
  const Node& value = node.resolved();
  if (settings_.is_strict && value.maybe_template_filled) return true;
  if (!value.template_filled) return false;
  const std::vector<const Action*> outputs = outputs_of(value);
  return !finder_.follows_includes || outputs.empty() ||
         std::ranges::count(outputs, nullptr, &Action::definition) > 0;
}

const Node* StepRun::hidden_part(const Node& node) const {
  if (&node == settings_.placeholder)
    return settings_.is_placeholder_filled && !settings_.is_read_only ? &node : nullptr;
  const Node& value = node.resolved();
  if (has_unseen_lines(value) || (value.kind == Kind::Scalar && is_templated(value.value())) ||
      (value.is_map() && std::any_of(value.begin(), Node::end(), has_unknown_key)))
    return &node;
  for (const Node* body : finder_.included_in(value)) {
    if (const Node* hidden = hidden_part(*body)) return hidden;
  }
  return nullptr;
}

std::vector<const Node*> StepRun::printed_values(const Node& node) {
  std::vector<const Node*> values;
  const auto add = [&](std::string_view action, std::size_t offset) {
    const gotemplate::Printed printed(action);
    if (printed.form == gotemplate::Printed::Form::Data)
      std::ranges::copy(values_of(*node.region, offset, printed.value), std::back_inserter(values));
  };
  for (const Action* output : outputs_of(node))
    add(output->span.of(node.region->text), output->span.begin);
  if (gotemplate::is_one_action(node.text())) add(node.text(), node.content);
  for (const Node& entry : node.is_map() ? node : Node::missing()) {
    const Branch branch = is_templated(entry.key()) ? branch_of(entry) : nullptr;
    const gotemplate::Head head(branch == nullptr ? "" : branch->span.of(node.region->text));
    if (head.keyword == "range")
      std::ranges::copy(values_of(*node.region, branch->span.begin, head.value),
                        std::back_inserter(values));
  }
  return values;
}

bool StepRun::is_overridden(const Node& node, std::string_view key) const {
  const std::vector<const Node*> entries = finder_.entries(node, key);
  return !entries.empty() && std::ranges::all_of(outputs_of(node), [&](const Action* output) {
    return output->definition != nullptr || std::ranges::any_of(entries, [&](const Node* entry) {
             return entry->inserted || &entry->root() != &node.root() ||
                    !are_exclusive(branch_of(*entry), output->outer);
           });
  });
}

bool StepRun::may_print_old_field(const Step& step, const Node& hidden, const FieldPath& path,
                                  std::size_t depth) const {
  if (!is_in_chart(hidden) || (!step.steps && !acts_on_old_field(step))) return false;
  const bool leads_to_scope =
      std::ranges::any_of(step.at, [&](const FieldPath& at) { return &at == &path; });
  const std::vector<const Node*> values = printed_values(hidden);
  if (values.empty())
    return !leads_to_scope && step.verb != Step::Verb::Map && depth + 1 == path.keys.size() &&
           hidden.template_filled;
  const auto is_left_to_users = [](const Node* value) { return value->size() == 0; };
  if (std::ranges::all_of(values, is_left_to_users)) return removes_a_field(step);
  const FieldPath rest{{path.keys.begin() + static_cast<std::ptrdiff_t>(depth), path.keys.end()}};
  return std::ranges::any_of(values, [&](const Node* value) {
    return std::ranges::any_of(finder_.find(*value, rest), [&](const Node* found) {
      return leads_to_scope ? finds_old_field(step, *found) : is_old_value(step, *found);
    });
  });
}

void StepRun::check_printed_scalar(const Step& step, const Node& field) {
  if (is_blocked_ || !is_in_chart(field) || !gotemplate::is_one_action(field.text())) return;
  std::vector<std::string_view> texts = strings_in(field.text());
  const gotemplate::Printed printed(field.text());
  for (const std::string_view word :
       gotemplate::words_of(gotemplate::without_parentheses(printed.value))) {
    std::ranges::transform(values_of(*field.region, field.content, word), std::back_inserter(texts),
                           &Node::text);
  }
  if (std::ranges::any_of(texts, [&](std::string_view text) { return bool((*step.value)[text]); }))
    block_on_template(field, "", "has a value that has to change");
}

bool StepRun::finds_old_field(const Step& step, const Node& place) const {
  if (!holds(step.when, place)) return false;
  if (!step.steps) {
    const auto is_there = [&](const FieldPath& old) {
      return std::ranges::any_of(finder_.find(place, old),
                                 [&](const Node* field) { return is_old_value(step, *field); });
    };
    return acts_on_old_field(step) && std::ranges::any_of(step.paths, is_there);
  }
  return std::ranges::any_of(*step.steps, [&](const Step& inner) {
    std::vector<const Node*> places;
    if (inner.at.empty()) places.push_back(&place);
    for (const FieldPath& at : inner.at)
      std::ranges::copy(finder_.find(place, at), std::back_inserter(places));
    return std::ranges::any_of(places,
                               [&](const Node* each) { return finds_old_field(inner, *each); });
  });
}

void StepRun::remove_when_empty(const Step& step, const Node& field) {
  if (!field.is_scalar() || field.inserted || !step.when.asks_for_absence() ||
      !removes_a_field(step) || step.when.subjects(field, finder_) != std::vector{&field})
    return;
  Content content = content_of_scalar(field, false);
  if (!content.is_sure && content.otherwise == Content::Otherwise::Empty)
    add_guard(step, field, std::move(content), false);
}

void StepRun::check_evidence(const Step& step, const Node& scope, const Node& field) {
  if (step.when.empty()) return;
  for (const Node* subject : step.when.subjects(scope, finder_)) {
    if (subject != &field) evidence_.push_back(subject);
    if (subject->region != field.region || field.region->actions.empty()) continue;
    const Branch branch = branch_in(*draft_, field);
    const Branch evidence = branch_in(*draft_, *subject);
    const bool is_printed = subject != &field && subject->template_filled && subject->size() == 0;
    if (!is_printed && (encloses(evidence, branch) || are_exclusive(evidence, branch))) continue;
    return block(*subject,
                 worded("a template's condition decides whether {key} is written, and so "
                        "whether the fields beside it have to change; change them by hand",
                        subject->key().empty() ? *subject->parent : *subject));
  }
}

std::vector<const Node*> StepRun::find(const Step& step, const Node& scope, const FieldPath& path) {
  FieldFinder finder = finder_;
  finder.on_the_way = [&](const Node& node, std::size_t depth, bool found) {
    if (settings_.trusts_templates || (found && !node.template_filled)) return;
    const Node* hidden = hidden_part(node);
    if (hidden == nullptr || (found && is_overridden(node, path.keys[depth]))) return;
    if (step.reshapes) {
      block_on_template(*hidden,
                        "a template writes part of this, which may hold fields that have to move");
    } else if (may_print_old_field(step, *hidden, path, depth)) {
      block_on_template(*hidden, "",
                        step.paths.empty() ? "holds a field that has to change"
                                           : fmt::format("may set {}, which has to change",
                                                         step.paths.front().text()));
    } else if (step.verb == Step::Verb::Remove && !is_blocked_ && step.when.empty()) {
      diagnostics_.push_back(
          {rule_, Level::Note, locate(*hidden),
           "a template writes part of this; check that it adds no field that was removed"});
    }
  };
  return finder.find(scope, path);
}

void StepRun::block_on_template(const Node& node, std::string_view elsewhere,
                                std::string_view cause) {
  if (!is_in_chart(node)) return block(node, elsewhere);
  if (has(unseen_.nodes, &node)) return;
  if (unseen_.nodes.empty()) {
    unseen_.diagnostic = diagnostics_.size();
    block(node, "");
  }
  unseen_.nodes.push_back(&node);
  const std::string_view key = node.inserted ? draft_->key(node) : node.key();
  unseen_.causes.push_back(
      fmt::format("{} fills {} and {}", source_of(node), key.empty() ? "this map" : key, cause));
  diagnostics_[unseen_.diagnostic].message =
      fmt::format("{}; write those fields out in the template, or {}",
                  fmt::join(unseen_.causes, "; "), post_renderer_advice(*rule_));
}

}  // namespace migrate
