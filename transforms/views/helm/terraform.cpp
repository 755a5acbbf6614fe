// Terraform and OpenTofu: `resource "helm_release"`.
#include "transforms/core/text.hpp"
#include "transforms/syntax/hcl/parser.hpp"
#include "transforms/views/helm/release_collector.hpp"

namespace migrate::helm {
namespace {

void add_terraform_values(ReleaseCollector& collector, ReleaseCandidate& release,
                          const Node& expression) {
  const std::string_view function = hcl_function(expression);
  const Node& argument = expression.item(0);
  if (one_of(function, {"file", "templatefile"}) && argument.is_scalar()) {
    collector.add_layers(release, argument, ValuesForm::Files);
  } else if (one_of(function, {"yamlencode", "jsonencode"}) && argument.is_map()) {
    collector.add_layers(release, argument, ValuesForm::Inline);
  } else if (expression.is_list()) {
    if (!function.empty()) release.is_all_visible = false;
    for (const Node& item : expression) add_terraform_values(collector, release, item);
  } else {
    collector.add_layers(release, expression,
                         expression.template_filled ? ValuesForm::Hidden : ValuesForm::Inline);
  }
}

void add_terraform_release(ReleaseCollector& collector, IndexedFile& file, const Node& body) {
  ReleaseCandidate* release = collector.add(file, body,
                                            {.chart = "chart",
                                             .version = "version",
                                             .name = "name",
                                             .reuse_values = "reuse_values",
                                             .skip_crds = "skip_crds"});
  if (release == nullptr) return;
  add_terraform_values(collector, *release, body["values"]);

  std::vector<Setting> blocks;
  for (const Node& entry : body) {
    if (entry.key() == "dynamic") release->is_all_visible = false;
    if (!one_of(entry.key(), {"set", "set_list", "set_sensitive", "set_string", "set_wo"}))
      continue;
    if (entry["name"].is_scalar()) {
      blocks.push_back(Setting::pair(entry));
    } else {
      collector.add_layers(*release, entry,
                           hcl_function(entry).empty() ? ValuesForm::Pairs : ValuesForm::Hidden);
    }
  }
  ReleaseCollector::add_assignments(*release, std::move(blocks));
}

}  // namespace

void read_terraform(ReleaseCollector& collector, IndexedFile& file) {
  for (const Region& region : file.source.regions()) {
    if (region.language != Language::Hcl) continue;
    for (const Node& block : region.root()) {
      if (block.key() != "resource") continue;
      for (const Node& body : block["helm_release"]) add_terraform_release(collector, file, body);
    }
  }
}

}  // namespace migrate::helm
