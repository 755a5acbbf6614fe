#include "transforms/passes/conversion/provider_bundles.hpp"

#include <algorithm>

#include "transforms/catalog/params.hpp"

namespace migrate {

ProviderBundlePass::ProviderBundlePass(const Rules& rules, const Selection& /*selection*/) {
  for (const Rule* rule : rules) {
    const Params with(*rule->with, {"label", "contract"});
    watches_.push_back({rule, with.text("label"), with.text("contract")});
  }
}

void ProviderBundlePass::add_search_terms(SearchTerms& terms) const {
  for (const Watch& watch : watches_) terms.triggers.emplace_back(watch.label);
}

void ProviderBundlePass::load_dependencies(Index& index) {
  for (const Watch& watch : watches_) {
    for (IndexedFile* file : index.files()) {
      const auto has_labelled = [&](std::string_view kind, std::string_view label) {
        return std::any_of(file->objects.begin(), file->objects.end(), [&](const Object& object) {
          return object.kind == kind && object.node->at("metadata.labels")[label];
        });
      };
      if (!file->skip_reason.empty() || !has_labelled("Deployment", watch.label) ||
          !has_labelled("CustomResourceDefinition", watch.label)) {
        continue;
      }
      file->skip_reason = "a provider's released components";
      const auto is_current = [&](const Object& object) {
        const Node& versions = object.node->at("spec.versions");
        return object.node->at("metadata.labels")[watch.contract] ||
               std::any_of(versions.begin(), Node::end(), [&](const Node& version) {
                 return version["name"].text() >= ApiVersion::parse(watch.contract).version;
               });
      };
      if (std::any_of(file->objects.begin(), file->objects.end(), is_current)) continue;
      notes_.push_back({.rule = watch.rule,
                        .level = Level::Note,
                        .where = {&file->source},
                        .message = "these are the components of an old provider release",
                        .explains_skip = true});
    }
  }
}

void ProviderBundlePass::finish(const Index& /*index*/, DiagnosticSink& report) {
  report.diagnostics.insert(report.diagnostics.end(), notes_.begin(), notes_.end());
}

}  // namespace migrate
