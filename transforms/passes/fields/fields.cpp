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

namespace {

/// The object as the patches up to `last` leave it. Nothing if that cannot be told.
std::optional<Json> built_data(const Application& last) {
  std::optional<Json> under = last.before == nullptr
                                  ? std::optional(to_json(*last.object->node, {}))
                                  : built_data(*last.before);
  const Patch& patch = *last.patch;
  if (!under || (!patch.is_merge() && !patch.is_json())) return under;
  return patch.is_merge() ? std::optional(merged(*under, to_json(*patch.body, {})))
                          : patched(*under, to_json(*patch.body, {}));
}

/// Why the values that the edits move in a layer would mean something else once the layers merge.
std::string obstacle_to_moves(const Edits& edits, const Layer& layer, const Node& root,
                              const Draft& draft) {
  // kustomize deletes a null key, and keeps the maps around it.
  const bool is_patch = std::ranges::any_of(layer.releases, [&](const ChartRelease* release) {
    return release->amends != nullptr && release->node == &root.root();
  });
  for (const Edit& edit : edits) {
    if (edit.node->inserted || (edit.op != Edit::Op::Place && edit.op != Edit::Op::Rename))
      continue;
    if (is_patch && edit.op == Edit::Op::Place && edit.node->is_null())
      return "this null would leave an empty map in another place";
    if (const Node* later = layer.parting(path_within(root, *edit.node).text(),
                                          path_within(root, *edit.node, draft).text()))
      return fmt::format("the values at {} delete or replace the map around it",
                         place_text(locate(*later)));
  }
  return "";
}

}  // namespace

bool FieldsPass::FieldRule::covers(const Object& object) const {
  return has(groups, object.group) && has(kinds, object.kind);
}

FieldsPass::FieldsPass(const Rules& rules, const Selection& selection) {
  StepReader reader(selection.catalog());
  std::vector<std::string> words;
  for (const Rule* rule : rules) {
    const Params with(*rule->with, {"group", "kinds", "chart", "old-values", "together", "any-case",
                                    "whole-only", "triggers", "mentions", "steps"});
    if (!with.has("chart") && !with.has("kinds"))
      throw CatalogError(*rule->entry, R"(this shape takes "group" and "kinds", or "chart")");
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
    if (rule.triggers.empty() && !rule.chart.empty()) triggers.emplace_back(rule.chart);
    std::ranges::copy(rule.mentions, std::back_inserter(terms.mentions));
  }
}

void FieldsPass::finish(const Index& index, DiagnosticSink& report) {
  for (const FieldRule& rule : rules_) {
    const auto is_covered = [&](const Object* target) { return rule.covers(*target); };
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
      for (const Node& operation : patch.is_json() ? *patch.body : Node::missing())
        report_on_assignment(Setting::operation(operation), 0, run_steps, report);
      // With a target, kustomize ignores a merge patch's header, which may then name any kind.
      const Node& body = *patch.body;
      const bool names_kind = has(rule.kinds, body["kind"].text()) &&
                              has(rule.groups, ApiVersion::parse(body["apiVersion"].text()).group);
      if (patch.is_merge() && !names_kind && report_unedited(body, run_steps, locate(body), report))
        report.understood(locate_entry(body));
    }
    if (!rule.chart.empty()) run_on_layers(rule, index, report);
    for (const Application& last : index.builds().applications()) run_on_build(rule, last, report);
  }
}

void FieldsPass::visit(const IndexedFile& file, const Index& index, DiagnosticSink& report) const {
  const bool has_mention = !file.objects.empty() && mentioned_.occurs_in(file.source.text());
  const auto is_watched = [&](const Object& object) { return groups_.contains(object.group); };
  if (!has_mention && std::ranges::none_of(file.objects, is_watched)) return;
  for (const FieldRule& rule : rules_) {
    for (const Object& object : file.objects) {
      if (!object.is_reference && rule.covers(object)) {
        Draft draft;
        run(rule, *object.node, index.builds().is_merge_patch(*object.node), draft, report);
      }
    }
    if (has_mention) excuse_in_objects(rule.mentions, file, report);
  }
}

/// A rule for whole objects cannot judge a patch, but it can judge what the patch leaves.
void FieldsPass::run_on_build(const FieldRule& rule, const Application& last,
                              DiagnosticSink& report) {
  if (!rule.whole_only || !last.is_last || last.object == nullptr || !rule.covers(*last.object))
    return;
  const auto run_steps = [&](const Node& root, Draft& draft, DiagnosticSink& sink) {
    run(rule, root, false, draft, sink);
  };
  DiagnosticSink of_base;
  const std::optional<Json> built = built_data(last);
  if (built && !report_unedited(*last.object->node, run_steps, locate(*last.object->node), of_base))
    report_unedited(ScratchTree(*built).root(), run_steps, locate(*last.patch->body), report);
}

/// A key that changes in one layer alone would no longer override the other layers' key.
void FieldsPass::run_on_layers(const FieldRule& rule, const Index& index, DiagnosticSink& report) {
  std::unordered_map<const ChartRelease*, Fix*> first_fix;
  for (const Layer& layer : layers_of(index.helm(), rule.chart)) {
    DiagnosticSink found;
    run_on_layer(rule, layer, found);
    const auto manual = std::ranges::find(found.diagnostics, Level::Manual, &Diagnostic::level);
    if (found.fixes.empty() && manual != found.diagnostics.end())
      found.add({.blocker = needs_person_at(manual->where)});
    for (Fix& fix : found.fixes) {
      for (const ChartRelease* release : layer.releases)
        fix.link(*first_fix.emplace(release, &fix).first->second);
    }
    report.append(found);
  }
}

void FieldsPass::run_on_layer(const FieldRule& rule, const Layer& layer, DiagnosticSink& report) {
  const auto is_elsewhere = [&](const FieldPath& path) {
    return layer.is_set_elsewhere(path.text());
  };
  const auto run_steps = [&](const Node& root, Draft& draft, DiagnosticSink& sink) {
    run(rule, root, false, draft, sink);
    for (Fix& fix : sink.fixes) fix.blocker = obstacle_to_moves(fix.edits, layer, root, draft);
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
  if (!report.diagnostics.empty()) return;
  const auto run_on_part = [&](const Node& root, Draft& draft, DiagnosticSink& sink) {
    run(rule, root, true, draft, sink);
  };
  if (const Node* tree = layer.values->tree)
    report_unedited(*tree, run_on_part, locate(*tree), report);
  for (const Setting& assignment : layer.values->assignments)
    report_on_assignment(assignment, layer.values->prefix.size(), run_on_part, report);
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
