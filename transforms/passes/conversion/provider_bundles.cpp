#include <algorithm>

#include "transforms/passes/conversion/checks.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

constexpr std::string_view kBundle = "a provider's released components";

bool has_labelled(const IndexedFile& file, std::string_view kind, std::string_view label) {
  return std::ranges::any_of(file.objects, [&](const Object& object) {
    return object.kind == kind && object.node->at("metadata.labels")[label];
  });
}

bool meets_contract(const Object& object, std::string_view contract) {
  const Node& versions = object.node->at("spec.versions");
  return object.node->at("metadata.labels")[contract] ||
         std::any_of(versions.begin(), Node::end(), [&](const Node& version) {
           return version["name"].text() >= ApiVersion::parse(contract).version;
         });
}

}  // namespace

Check check_provider_bundle(const Rule& rule, const Selection& /*selection*/) {
  const Params with(*rule.with, {"label", "contract"});
  const std::string_view label = with.text("label");
  const auto skip_bundles = [label](Index& index) {
    for (IndexedFile* file : index.files()) {
      if (file->skip_reason.empty() && has_labelled(*file, "Deployment", label) &&
          has_labelled(*file, "CustomResourceDefinition", label))
        file->skip_reason = kBundle;
    }
  };
  const auto note_old = [&rule, contract = with.text("contract")](const Index& index,
                                                                  DiagnosticSink& report) {
    for (const IndexedFile* file : index.files()) {
      const auto is_current = [&](const Object& object) {
        return meets_contract(object, contract);
      };
      if (file->skip_reason != kBundle || std::ranges::any_of(file->objects, is_current)) continue;
      report.diagnostics.push_back(
          {.rule = &rule,
           .level = Level::Note,
           .where = {&file->source},
           .message = "these are the components of an old provider release",
           .explains_skip = true});
    }
  };
  return {{{std::string(label)}}, note_old, skip_bundles};
}

}  // namespace migrate
