#include "transforms/passes/conversion/patch_simulation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "transforms/core/text.hpp"
#include "transforms/model/field_path.hpp"
#include "transforms/passes/fields/step_run.hpp"

namespace migrate {
namespace {

/// Whether a template adds entries that its data would lack.
bool hides_entries(const Node& root) {
  bool hides = false;
  walk(root, [&](const Node& node) {
    hides |= (node.template_filled && node.text().empty()) || node.maybe_template_filled;
  });
  return hides || std::ranges::any_of(root.region->actions, &Action::is_control);
}

/// Applies an operation as it is written today. Kustomize lets `replace` add a key. Someone may
/// also have written `add extraArgs/-`, with a name and a value, while the base still has a map.
std::optional<Json> patched_as_written(const Json& object, Json operation) {
  FieldPath path = FieldPath::parse(entry_of(operation, "path").get<std::string>());
  const Json probe =
      Json::array({{{"op", "add"}, {"path", path.parent().text() + "/key"}, {"value", 0}}});
  const Json value = entry_of(operation, "value");
  const Json& name = entry_of(value, "name");
  const bool is_item = name.is_string() && value.contains("value") && picks_items(path.keys.back());
  const bool is_in_map = (is_item || operation["op"] == "replace") && patched(object, probe);
  if (is_in_map) operation["op"] = "add";
  if (is_in_map && is_item) {
    path.keys.back() = name.get<std::string>();
    operation["path"] = path.text();
    operation["value"] = value["value"];
  }
  return patched(object, Json::array({operation}));
}

}  // namespace

Json merge_patch_data(const Node& body, const Draft& draft) {
  Json data = to_json(body, draft);
  for (const char* key : {"apiVersion", "kind", "metadata"}) data.erase(key);
  return data;
}

std::vector<const Operation*> main_operations(const ConversionItem& patch) {
  std::vector<const Operation*> operations;
  for (const Operation& operation : patch.operations) {
    if (operation.path->key() == "path") operations.push_back(&operation);
  }
  return operations;
}

bool is_on_header(const Json& operation) {
  const Json& text = entry_of(operation, "path");
  const FieldPath path = FieldPath::parse(text.is_string() ? text.get<std::string>() : "");
  return path.keys.empty() || !path.is_rooted ||
         one_of(path.keys.front(), {"apiVersion", "kind", "metadata"});
}

Json operation_data(const Operation& operation, const Draft& draft) {
  Json data = to_json(*operation.node, draft);
  if (is_on_header(data)) return nullptr;
  if (data.erase("valueFrom") == 0) return data;
  const bool is_read = operation.value != nullptr && !hides_entries(*operation.value);
  data["value"] =
      is_read ? to_json(*operation.value, draft)
              : Json(fmt::format("{}{}:{}>", kComputedValue, operation.path->region->source->number,
                                 locate(*operation.path).span.begin));
  return data;
}

std::size_t PatchSimulation::manifest_of(const PatchUse& use) const {
  const ConversionItem& target = (*stage_.items)[use.target];
  if (target.role == ConversionItem::Role::Manifest) return use.target;
  const std::vector<std::size_t> named = stage_.targets_of(use.target);
  const bool is_known =
      named.size() == 1 && (*stage_.items)[named.front()].api.version == target.api.version;
  return is_known ? named.front() : npos;
}

const PatchSimulation::Forms& PatchSimulation::forms_under(const PatchUse& use) {
  if (use.below != npos) return forms_after(use.below);
  const auto [known, is_new] = of_target_.try_emplace(use.target);
  const std::size_t manifest = manifest_of(use);
  if (!is_new || manifest == npos) return known->second;
  const ConversionItem& item = (*stage_.items)[manifest];
  Forms forms = {to_json(*item.node, stage_.draft_before(manifest))};
  // A class patches its template as kustomize has built it.
  for (const std::size_t built : manifest == use.target ? std::vector<std::size_t>{} : item.uses) {
    const Forms& more = forms_after(built);
    if (more.empty()) return known->second;
    forms.insert(forms.end(), more.begin(), more.end());
  }
  if (!hides_entries(*item.node)) known->second = std::move(forms);
  return known->second;
}

const PatchSimulation::Forms& PatchSimulation::forms_after(std::size_t position) {
  const auto [known, is_new] = after_use_.try_emplace(position);
  const PatchUse& use = stage_.items->uses[position];
  if (!is_new || use.patch == npos) return known->second;
  const Forms& under = forms_under(use);
  Forms& forms = known->second;
  if (!use.is_certain) forms = under;
  for (const Json& form : under) {
    if (!use.is_certain && &form != &under.front() && &form != &under.back()) continue;
    if (const std::vector<Json> objects = history(form, use.patch); !objects.empty())
      forms.push_back(objects.back());
  }
  if (!use.is_certain && forms.size() == under.size()) forms.clear();
  return forms;
}

std::vector<Json> PatchSimulation::history(const Json& object, std::size_t patch,
                                           const Order& order) {
  const ConversionItem& item = (*stage_.items)[patch];
  const auto [known, is_new] = patches_.try_emplace(patch);
  Json& data = known->second;
  if (is_new && !hides_entries(*item.node)) {
    const Draft draft = stage_.draft_before(patch);
    data = item.is_object() ? merge_patch_data(*item.node, draft) : Json::array();
    for (const Operation* operation : main_operations(item))
      data.push_back(operation_data(*operation, draft));
  }
  if (data.is_null() || data.contains("$patch")) return {};
  if (data.is_object()) return {object, merged(object, data)};
  std::vector<Json> objects = {object};
  for (std::size_t i = 0; i < data.size(); ++i) {
    const Json& operation = data[order.empty() ? i : order[i]];
    const Json& last = objects.back();
    std::optional<Json> next =
        operation.is_null() ? std::optional(last) : patched_as_written(last, operation);
    if (!next || !next->is_object()) return {};
    objects.push_back(*std::move(next));
  }
  return objects;
}

const PatchSimulation::Converted& PatchSimulation::converted(const Json& object,
                                                             std::size_t manifest) {
  const auto [known, is_new] = converted_.try_emplace({manifest, object});
  Converted& result = known->second;
  if (!is_new) return result;
  const ScratchTree scratch(object);
  const Node& root = scratch.root();
  Draft draft;
  const Conversion* conversion = (*stage_.attempts)[manifest].conversion;
  if (conversion != nullptr && root) {
    StepRun run(*conversion->rule, stage_.settings(*conversion, manifest, root), draft);
    for (const Steps& steps : conversion->steps) run.run(steps, root);
    const auto manual = std::ranges::find(run.diagnostics(), Level::Manual, &Diagnostic::level);
    if (manual != run.diagnostics().end()) result.problem = manual->message.view();
    result.risk = run.risk();
  }
  result.value = root ? without_nulls(to_json(root, draft)) : object;
  return result;
}

void PatchSimulation::add_transitions(const std::vector<Json>& objects, const PatchUse& use,
                                      Result& result) {
  const std::size_t manifest = manifest_of(use);
  const Converted& before = converted(objects.front(), manifest);
  const Converted& after = converted(objects.back(), manifest);
  result.steps.resize(objects.size() - 1);
  // The object or an earlier patch is reported, which holds this patch back too.
  if (!(*stage_.attempts)[manifest].problems.empty() ||
      (use.below != npos && !before.problem.empty()))
    return;
  if (!after.problem.empty()) result.problem = after.problem;
  if (!after.risk.empty()) result.risk = after.risk;
  result.whole.push_back({before.value, after.value, use.entry});
  result.kind = (*stage_.items)[manifest].kind;
  for (std::size_t i = 0; i < result.steps.size(); ++i)
    result.steps[i].push_back({converted(objects[i], manifest).value,
                               converted(objects[i + 1], manifest).value, use.entry});
}

std::optional<PatchSimulation::Result> PatchSimulation::run(std::size_t patch, const Order& order) {
  const std::vector<std::size_t>& uses = (*stage_.items)[patch].uses;
  Result result;
  for (const std::size_t position : uses) {
    const PatchUse& use = stage_.items->uses[position];
    bool has_applied = false;
    // Where a patch fails, there is no build to keep.
    for (const Json& form : use.patch == npos ? Forms() : forms_under(use)) {
      const std::vector<Json> objects = history(form, patch, order);
      if (!objects.empty()) add_transitions(objects, use, result);
      has_applied |= !objects.empty();
    }
    if (!has_applied) return {};
  }
  return uses.empty() ? std::nullopt : std::optional(std::move(result));
}

}  // namespace migrate
