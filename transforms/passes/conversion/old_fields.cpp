#include "transforms/passes/conversion/old_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "transforms/core/text.hpp"
#include "transforms/edit/json_tree.hpp"
#include "transforms/passes/fields/field_finder.hpp"

namespace migrate {
namespace {

using Keys = std::vector<std::string>;

Keys joined(Keys keys, const FieldPath& path) {
  keys.insert(keys.end(), path.keys.begin(), path.keys.end());
  return keys;
}

/// Whether some step, run at `scope`, writes to `field` or below it. The new version then has that
/// field.
bool is_written(const Steps& steps, const Keys& scope, const Keys& field) {
  const auto reaches = [&](const Keys& keys) {
    return std::ranges::mismatch(field, keys).in1 == field.end();
  };
  return std::ranges::any_of(*steps, [&](const Step& step) {
    const auto writes_at = [&](const FieldPath& at) {
      const Keys place = joined(scope, at);
      const bool writes_paths = step.verb == Step::Verb::Set || step.verb == Step::Verb::Default;
      return (step.steps != nullptr && is_written(step.steps, place, field)) ||
             (!step.into.empty() && reaches(joined(place, FieldPath::dotted(step.into)))) ||
             std::ranges::any_of(
                 step.moves,
                 [&](const Step::Move& move) { return reaches(joined(place, move.to)); }) ||
             (writes_paths && std::ranges::any_of(step.paths, [&](const FieldPath& path) {
                return reaches(joined(place, path));
              }));
    };
    return step.at.empty() ? writes_at({}) : std::ranges::any_of(step.at, writes_at);
  });
}

/// Looks for the fields that the steps of one conversion take away whatever their value is.
struct OldFieldFinder {
  const Object& object;
  const Conversion& conversion;
  /// This conversion and the later ones, up to the object's version.
  const std::vector<const Conversion*>& since;
  DiagnosticSink& report;
  Draft unedited;

  void search(const Steps& steps, const Node& scope, const Keys& keys) {
    for (const Step& step : *steps) {
      if (!step.when.empty() || !step.unless.empty()) continue;
      if (step.at.empty()) check(step, scope, keys);
      for (const FieldPath& at : step.at) {
        for (const Node* place : FieldFinder{&unedited}.find(scope, at))
          check(step, *place, joined(keys, at));
      }
    }
  }

  void check(const Step& step, const Node& scope, const Keys& keys) {
    if (step.steps != nullptr) search(step.steps, scope, keys);
    for (const Step::Move& move : step.moves) {
      const bool makes_list = step.as == Reshape::NameValueList || step.as == Reshape::NamedList;
      for (const Node* field : FieldFinder{&unedited}.find(scope, move.from)) {
        if (makes_list && field->is_map()) {
          say(*field, fmt::format("{} is a map, but in {} it is a list of named items; write that "
                                  "list, sorted by name",
                                  field->key(), object.version));
        } else if (step.verb == Step::Verb::Move) {
          say_if_gone(*field, joined(keys, move.from),
                      fmt::format("write {} instead", move.to.text()));
        }
      }
    }
    // Other conversions also report fields that only change their meaning.
    const bool is_gone = step.verb == Step::Verb::Remove ||
                         (step.verb == Step::Verb::Report && conversion.is_strict);
    for (const FieldPath& path : is_gone ? std::span(step.paths) : std::span<const FieldPath>()) {
      for (const Node* field : FieldFinder{&unedited}.find(scope, path))
        say_if_gone(*field, joined(keys, path), "remove it");
    }
  }

  void say_if_gone(const Node& field, const Keys& keys, std::string_view advice) {
    for (const Conversion* later : since) {
      if (std::ranges::any_of(later->steps,
                              [&](const Steps& steps) { return is_written(steps, {}, keys); }))
        return;
    }
    say(field, fmt::format("{} {} has no {} here, so the server rejects or drops it; {}",
                           object.kind, object.version, field.key(), advice));
  }

  void say(const Node& field, Interned message) {
    const Location where = locate(field);
    // Conversions from several versions may share their steps.
    const auto is_said = [&](const Diagnostic& said) {
      return said.where.source == where.source && said.where.span == where.span;
    };
    if (std::ranges::none_of(report.diagnostics, is_said))
      report.manual(*conversion.rule, where, message);
  }
};

}  // namespace

void report_old_fields(const Object& object, const ConversionTable& table, DiagnosticSink& report) {
  const auto leads_to = [](const Conversion& conversion, ApiVersion api) {
    return conversion.converts() && conversion.to.group == api.group &&
           conversion.to.version == api.version;
  };
  DiagnosticSink found;
  for (const Conversion& last : table.of_kind(object.kind)) {
    if (!leads_to(last, {object.group, object.version})) continue;
    for (const Conversion& first : table.of_kind(object.kind)) {
      if (&first != &last && !leads_to(first, last.from)) continue;
      const std::vector<const Conversion*> since = {&first, &last};
      OldFieldFinder finder{object, first, since, found};
      for (const Steps& steps : first.steps) finder.search(steps, *object.node, {});
    }
  }
  report.append(found);
}

void report_old_fields(const Patch& patch, const ConversionTable& table, DiagnosticSink& report) {
  std::vector<Object> models;
  if (!patch.targets.empty()) models.push_back(*patch.targets.front());
  // A class has one selector and a policy has a list of them.
  walk(patch.scope == nullptr && patch.selector != nullptr ? *patch.selector : Node::missing(),
       [&](const Node& selector) {
         const ApiVersion api = ApiVersion::parse(selector["apiVersion"].text());
         if (selector["kind"])
           models.push_back({&selector, api.group, api.version, selector["kind"].text()});
       });
  const auto differs = [&](const Object* target) { return target->kind != models.front().kind; };
  if (models.size() != 1 || !table.has_kind(models.front().kind) ||
      std::ranges::any_of(patch.targets, differs))
    return;
  for (const Operation& operation : patch.operations) {
    const ScratchTree probe(
        nested_in(FieldPath::parse(operation.path->text()).keys,
                  operation.value != nullptr ? to_json(*operation.value, Draft()) : Json("")));
    models.front().node = &probe.root();
    DiagnosticSink found;
    report_old_fields(models.front(), table, found);
    for (const Diagnostic& old : found.diagnostics)
      report.manual(*old.rule, locate_value(*operation.path), old.message);
  }
}

}  // namespace migrate
