#include "transforms/passes/conversion/unknown_kinds.hpp"

#include <fmt/format.h>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/conversion/table.hpp"

namespace migrate {

UnknownKindPass::UnknownKindPass(const Rules& rules, const Selection& selection)
    : known_(known_kinds(selection.catalog())) {
  for (const Rule* rule : rules) {
    const Params with(*rule->with, {"groups", "versions"});
    watches_.push_back({rule, with.texts("groups"), with.texts("versions")});
  }
}

void UnknownKindPass::add_search_terms(SearchTerms& terms) const {
  for (const Watch& watch : watches_) {
    terms.triggers.insert(terms.triggers.end(), watch.groups.begin(), watch.groups.end());
  }
}

void UnknownKindPass::visit(const IndexedFile& file, const Index& /*index*/,
                            DiagnosticSink& report) const {
  std::string name;
  for (const Watch& watch : watches_) {
    for (const Object& object : file.objects) {
      if (!has(watch.versions, object.version) || !has(watch.groups, object.group)) continue;
      if (known_.contains(name.assign(object.group).append("/").append(object.kind))) continue;
      report.manual(*watch.rule, locate_value((*object.node)["apiVersion"]),
                    is_templated(object.kind)
                        ? "the kind comes from a variable, so its new version cannot be told"
                        : fmt::format("nothing is known of what became of {} in {}/{}", object.kind,
                                      object.group, object.version));
    }
  }
}

}  // namespace migrate
