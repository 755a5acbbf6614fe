#include "transforms/passes/objects/fields.hpp"

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/objects/step_run.hpp"

namespace migrate {

FieldsPass::FieldsPass(const Rules& rules, const Selection& selection) {
  StepReader reader(selection.catalog());
  for (const Rule* rule : rules) {
    const Params with(*rule->with,
                      {"group", "kinds", "chart", "any-case", "triggers", "mentions", "steps"});
    if (with.has("chart") == with.has("kinds")) {
      throw CatalogError(*rule->entry,
                         "this shape takes either \"group\" and \"kinds\", or \"chart\"");
    }
    rules_.push_back({rule, with.has("kinds") ? with.text("group") : "", with.texts("kinds"),
                      with.text_or("chart", ""), with.flag("any-case"), with.texts("triggers"),
                      with.texts("mentions"), reader.read(with.required("steps"))});
  }
}

void FieldsPass::describe(Vocabulary& vocabulary) const {
  for (const FieldRule& rule : rules_) {
    if (rule.triggers.empty())
      vocabulary.triggers.emplace_back(rule.chart.empty() ? rule.group : rule.chart);
    vocabulary.triggers.insert(vocabulary.triggers.end(), rule.triggers.begin(),
                               rule.triggers.end());
    for (const std::string_view word : rule.mentions)
      vocabulary.mentions.push_back({rule.rule, std::string(word)});
  }
}

void FieldsPass::visit(const Contents& file, const Index& index, Report& report) const {
  for (const FieldRule& rule : rules_) {
    const auto run_on = [&](const Node& root) {
      Draft draft;
      const auto subject =
          index.is_merge_patch(root) ? StepRun::Subject::MergePatch : StepRun::Subject::Whole;
      StepRun run(*rule.rule, {.subject = subject, .any_case = rule.any_case}, draft);
      run.run(rule.steps, root);
      std::move(run).submit(report);
    };
    for (const Object& object : file.objects) {
      if (object.group == rule.group && !object.is_reference && has(rule.kinds, object.kind))
        run_on(*object.node);
    }
    for (const Values& values : file.values) {
      if (!rule.chart.empty() && values.chart == rule.chart && values.tree != nullptr)
        run_on(*values.tree);
    }
  }
}

}  // namespace migrate
