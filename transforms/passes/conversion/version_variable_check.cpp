#include <fmt/format.h>

#include <optional>
#include <string>

#include "transforms/core/text.hpp"
#include "transforms/passes/conversion/checks.hpp"
#include "transforms/passes/conversion/table.hpp"
#include "transforms/passes/conversion/version_variables.hpp"

namespace migrate {
namespace {

/// One run of a rule of the shape `version-variable`.
class VariableReporter {
 public:
  VariableReporter(const Rule& rule, const Selection& selection, const Index& index,
                   DiagnosticSink& report)
      : rule_(rule),
        group_(Params(*rule.with).text("group")),
        old_versions_(Params(*rule.with).texts("versions")),
        table_(conversion_rules(selection), selection.catalog()),
        known_(known_kinds(selection.catalog())),
        variables_(index),
        report_(report) {}

  void check(const Object& object) {
    if (!may_be_in_group(object)) return;
    // The converter writes out a version that is certain, or says why it does not.
    const std::optional<ApiVersion> only = variables_.only_version(object);
    if (only && table_.leaving(*only, object.kind) != nullptr) return;
    const std::string name = VersionVariables::name_in(object);
    const bool has_group = !object.group.empty() && !is_templated(object.group);
    bool is_defined = false;
    bool is_old = false;
    for (const auto& [api, where] : variables_.definitions_for(object)) {
      if (!api.group.empty() && !api.group.ends_with(group_)) continue;
      is_defined = true;
      const bool is_listed = has(old_versions_, api.version);
      is_old |=
          is_listed || table_.leaving({api.group.empty() ? object.group : api.group, api.version},
                                      object.kind) != nullptr;
      if (is_listed)
        report_.manual(
            rule_, where,
            fmt::format("{} is set to {} here, and is used as an API version", name, api.version));
    }
    const bool is_in_reported =
        object.is_reference && object.holder != nullptr && object.holder == last_reported_;
    if ((!is_old && (is_defined || !has_group)) || is_in_reported) return;
    if (!object.is_reference) last_reported_ = object.node;
    report_.manual(rule_, locate_value((*object.node)["apiVersion"]),
                   fmt::format("the version of this {} comes from {}, so its fields cannot be "
                               "converted; write the version out and run again",
                               object.kind, name.empty() ? "a variable" : name));
  }

 private:
  bool may_be_in_group(const Object& object) const {
    if (!object.group.empty() && !is_templated(object.group))
      return object.group == group_ || object.group.ends_with(fmt::format(".{}", group_));
    return known_.contains(object.kind);
  }

  const Rule& rule_;
  /// Its subgroups count too.
  std::string_view group_;
  std::vector<std::string_view> old_versions_;
  ConversionTable table_;
  KnownKinds known_;
  VersionVariables variables_;
  DiagnosticSink& report_;
  const Node* last_reported_ = nullptr;
};

}  // namespace

Check check_version_variable(const Rule& rule, const Selection& selection) {
  const Params with(*rule.with, {"group", "versions"});
  const auto run = [&rule, &selection](const Index& index, DiagnosticSink& report) {
    std::optional<VariableReporter> reporter;
    for (const IndexedFile* file : index.files()) {
      for (const Object& object : file->objects) {
        if (object.has_literal_version) continue;
        if (!reporter) reporter.emplace(rule, selection, index, report);
        reporter->check(object);
      }
    }
  };
  // The pass of the conversions loads the definitions, if it runs.
  const bool loads = conversion_rules(selection).empty();
  return {{{std::string(with.text("group"))}},
          run,
          loads ? VersionVariables::load_definitions : nullptr};
}

}  // namespace migrate
