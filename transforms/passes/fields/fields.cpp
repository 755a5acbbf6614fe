#include "transforms/passes/fields/fields.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/fields/assignments.hpp"
#include "transforms/passes/fields/field_mentions.hpp"
#include "transforms/passes/fields/step_run.hpp"
#include "transforms/views/helm/layers.hpp"
#include "transforms/views/index.hpp"

namespace migrate {

FieldsPass::FieldsPass(const Rules& rules, const Selection& selection) {
  StepReader reader(selection.catalog());
  std::vector<std::string> words;
  for (const Rule* rule : rules) {
    const Params with(*rule->with, {"group", "kinds", "chart", "old-values", "together", "any-case",
                                    "whole-only", "triggers", "mentions", "steps"});
    if (with.has("chart") == with.has("kinds")) {
      throw CatalogError(*rule->entry,
                         "this shape takes either \"group\" and \"kinds\", or \"chart\"");
    }
    if (with.has("kinds")) with.required("group");

    rules_.push_back({rule, with.texts("group"), with.texts("kinds"), with.text_or("chart", ""),
                      read_paths(with["old-values"]), with.flag("together"), with.flag("any-case"),
                      with.flag("whole-only"), with.texts("triggers"),
                      read_mentions(*rule, with.node()["mentions"]),
                      reader.read(with.required("steps"))});
    groups_.insert(rules_.back().groups.begin(), rules_.back().groups.end());
    for (const Mention& mention : rules_.back().mentions) words.push_back(mention.word);
  }
  mentioned_ = WordSet(std::move(words));
}

void FieldsPass::add_search_terms(SearchTerms& terms) const {
  std::vector<std::string>& triggers = terms.triggers;

  for (const FieldRule& rule : rules_) {
    const std::vector<std::string_view>& words =
        rule.triggers.empty() ? rule.groups : rule.triggers;
    triggers.insert(triggers.end(), words.begin(), words.end());
    if (words.empty()) triggers.emplace_back(rule.chart);
    std::ranges::copy(rule.mentions, std::back_inserter(terms.mentions));
  }
}

void FieldsPass::finish(const Index& index, DiagnosticSink& report) {
  for (const FieldRule& rule : rules_) {
    const auto is_covered = [&](const Object* target) {
      return has(rule.groups, target->group) && has(rule.kinds, target->kind);
    };
    const auto run_steps = [&](const Node& root, Draft& draft, DiagnosticSink& sink) {
      run(rule, root, true, draft, sink);
    };
    for (const Patch& patch : index.builds().patches()) {
      if ((!patch.is_json() && !patch.is_merge()) || patch.selector == nullptr) continue;
      const bool is_meant =
          has(rule.kinds, patch.selector->in_any_case("kind").text()) && patch.targets.empty();
      if (!is_meant && std::ranges::none_of(patch.targets, is_covered) &&
          std::ranges::none_of(patch.possible_targets, is_covered))
        continue;
      for (const Operation& operation : patch.operations)
        report_on_operation(operation, run_steps, report);
      // With a target, kustomize ignores a merge patch's header, which may then name any kind.
      const Node& body = *patch.body;
      const bool names_kind = has(rule.kinds, body["kind"].text()) &&
                              has(rule.groups, ApiVersion::parse(body["apiVersion"].text()).group);
      if (patch.is_merge() && !names_kind && report_unedited(body, run_steps, locate(body), report))
        report.understood(locate_entry(body));
    }
    if (rule.chart.empty()) continue;
    for (const Layer& layer : layers_of(index.helm(), rule.chart))
      run_on_layer(rule, layer, report);
  }
}

void FieldsPass::visit(const IndexedFile& file, const Index& index, DiagnosticSink& report) const {
  const bool has_mention = !file.objects.empty() && mentioned_.occurs_in(file.source.text());
  const auto is_watched = [&](const Object& object) { return groups_.contains(object.group); };
  if (!has_mention && std::ranges::none_of(file.objects, is_watched)) return;
  for (const FieldRule& rule : rules_) {
    for (const Object& object : file.objects) {
      if (has(rule.groups, object.group) && !object.is_reference && has(rule.kinds, object.kind)) {
        Draft draft;
        run(rule, *object.node, index.builds().is_merge_patch(*object.node), draft, report);
      }
    }
    if (has_mention) excuse_in_objects(rule.mentions, file, report);
  }
}

void FieldsPass::run_on_layer(const FieldRule& rule, const Layer& layer, DiagnosticSink& report) {
  const auto is_elsewhere = [&](const FieldPath& path) {
    return layer.is_set_elsewhere(path.text());
  };
  const auto run_steps = [&](const Node& root, Draft& draft, DiagnosticSink& sink) {
    run(rule, root, false, draft, sink);
  };
  std::string_view obstacle = layer.obstacle();
  if (rule.together && std::ranges::any_of(rule.old_values, is_elsewhere)) {
    obstacle = "what belongs with it lies in another layer of values";
  } else if (Draft draft; obstacle.empty()) {
    run_steps(*layer.values->tree, draft, report);
    return;
  } else if (layer.values->other_charts.empty() &&
             run_on_assignments(*layer.values, run_steps, report)) {
    return;
  }
  for (const FieldPath& path : rule.old_values) {
    if (const Node* place = layer.values->first_within(path.text())) {
      report.manual(*rule.rule, locate(*place),
                    fmt::format("{} has to move, but {}", path.text(), obstacle));
    }
  }
}

void FieldsPass::run(const FieldRule& rule, const Node& root, bool is_patch, Draft& draft,
                     DiagnosticSink& report) {
  if (is_patch && rule.whole_only) return;
  StepRun steps(*rule.rule,
                {.subject = is_patch ? StepRun::Subject::MergePatch : StepRun::Subject::Whole,
                 .any_case = rule.any_case,
                 .trusts_templates = true},
                draft);
  steps.run(rule.steps, root);
  std::move(steps).submit(report);
}

}  // namespace migrate
