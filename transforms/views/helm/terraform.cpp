// Terraform and OpenTofu: `resource "helm_release"`.
#include "transforms/core/text.hpp"
#include "transforms/syntax/hcl/parser.hpp"
#include "transforms/views/helm/release_collector.hpp"

namespace migrate::helm {
namespace {

void add_terraform_values(Finder& finder, Found& release, const Node& expression) {
  const std::string_view function = hcl_function(expression);
  const Node& argument = expression.item(0);
  if (one_of(function, {"file", "templatefile"}) && argument.is_scalar()) {
    finder.add_layers(release, argument, Given::Files);
  } else if (one_of(function, {"yamlencode", "jsonencode"}) && argument.is_map()) {
    finder.add_layers(release, argument, Given::Inline);
  } else if (expression.is_list()) {
    if (!function.empty()) release.is_all_visible = false;
    for (const Node& item : expression) add_terraform_values(finder, release, item);
  } else {
    finder.add_layers(release, expression, expression.unseen ? Given::Hidden : Given::Inline);
  }
}

void add_terraform_release(Finder& finder, Contents& file, const Node& body) {
  Found* release = finder.add(file, body,
                              {.chart = "chart",
                               .version = "version",
                               .name = "name",
                               .reuse_values = "reuse_values",
                               .skip_crds = "skip_crds"});
  if (release == nullptr) return;
  add_terraform_values(finder, *release, body["values"]);

  std::vector<Setting> blocks;
  for (const Node& entry : body) {
    if (entry.key() == "dynamic") release->is_all_visible = false;
    if (!one_of(entry.key(), {"set", "set_list", "set_sensitive", "set_string", "set_wo"}))
      continue;
    if (entry["name"].is_scalar()) {
      blocks.push_back(Setting::pair(entry));
    } else {
      finder.add_layers(*release, entry,
                        hcl_function(entry).empty() ? Given::Pairs : Given::Hidden);
    }
  }
  Finder::add_assignments(*release, std::move(blocks));
}

}  // namespace

void read_terraform(Finder& finder, Contents& file) {
  for (const Region& region : file.source.regions()) {
    if (region.language != Language::Hcl) continue;
    for (const Node& block : region.root()) {
      if (block.key() != "resource") continue;
      for (const Node& body : block["helm_release"]) add_terraform_release(finder, file, body);
    }
  }
}

}  // namespace migrate::helm
