#include "transforms/passes/go/provider.hpp"

#include <algorithm>
#include <map>

#include "transforms/catalog/params.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/views/go/code.hpp"

namespace migrate::go {
namespace {

/// The newest old contract label of a map that has no current one, or null.
const Node* outdated_label(const Contract& contract, const Node& labels) {
  const Node* newest = nullptr;
  for (const Node& label : labels) {
    if (!label.key.starts_with(contract.label_prefix)) continue;
    const std::string_view name = label.key.substr(contract.label_prefix.size());
    if (has(contract.current, name)) return nullptr;
    if (has(contract.old, name)) newest = &label;
  }
  return newest;
}

/// Looks at one place in a file: a bundle of definitions repeats its labels on each.
const Node* outdated_label(const Contract& contract, const Contents& file) {
  std::vector<const Node*> sets;
  for (const Node* root : file.region().roots) {
    sets.push_back(&(*root)["commonLabels"]);
    sets.push_back(&(*root)["labels"]);
    for (const Node& item : (*root)["labels"]) sets.push_back(&item["pairs"]);
  }
  const auto is_current = [&](const Node* set) {
    return std::ranges::any_of(contract.current, [&](std::string_view name) {
      return static_cast<bool>((*set)[std::string(contract.label_prefix).append(name)]);
    });
  };
  if (std::ranges::any_of(sets, is_current)) return nullptr;
  for (const Object& object : file.objects) {
    if (!object.is("apiextensions.k8s.io", "CustomResourceDefinition")) continue;
    sets.push_back(&object.node->at("metadata.labels"));
  }
  for (const Node* set : sets) {
    if (const Node* label = outdated_label(contract, *set)) return label;
  }
  return nullptr;
}

std::optional<std::string_view> oldest_import_of(const Contract& contract, const Contents& file) {
  const std::string_view text = file.source.text();
  const auto is_named = [&](std::string_view name) { return contains(text, name); };
  if (!contains(text, contract.module) || std::ranges::none_of(contract.old, is_named)) return {};
  const std::optional<Code> code = Code::read(text);
  if (!code) return {};
  for (const Import& import : code->imports()) {
    const auto covers = [&](std::string_view glob) { return glob_match(glob, import.path); };
    if (std::ranges::any_of(contract.old_packages, covers) && !code->retains(import)) {
      return import.path;
    }
  }
  return {};
}

/// Each provider's `releaseSeries`, by its folder.
class Providers {
 public:
  Providers(const Contract& contract, const Index& index) : contract_(contract) {
    for (const Contents* file : index.files()) {
      for (const Node* root : file->region().roots) {
        if (!(*root)["apiVersion"].text().starts_with(contract.metadata_group)) continue;
        const Node& series = (*root)["releaseSeries"];
        if (series && file->skip_reason.empty()) series_[folder_of(file->path())] = &series;
      }
    }
  }

  /// Metadata further down is a fixture: of an earlier release, or of another project.
  const Node* outermost(std::string_view path) const {
    const Node* series = nullptr;
    while (!path.empty()) {
      path = folder_of(path);
      if (const auto found = series_.find(path); found != series_.end()) series = found->second;
    }
    return series;
  }

  bool is_current(const Node& series) const {
    return std::any_of(series.begin(), Node::end(), [&](const Node& release) {
      return has(contract_.current, release["contract"].text());
    });
  }

  std::vector<const Node*> outdated() const {
    std::vector<const Node*> found;
    for (const auto& [folder, series] : series_) {
      const bool is_own = outermost(series->region->source->path()) == series;
      if (is_own && !is_current(*series)) found.push_back(series);
    }
    return found;
  }

 private:
  const Contract& contract_;
  std::map<std::string_view, const Node*> series_;
};

}  // namespace

Contract::Contract(const Catalog& catalog) {
  const Params params(
      *catalog.tables("provider-contract").front(),
      {"module", "label_prefix", "metadata_group", "old", "current", "old_packages"});
  module = params.text("module");
  label_prefix = params.text("label_prefix");
  metadata_group = params.text("metadata_group");
  old = params.texts("old");
  current = params.texts("current");
  old_packages = params.texts("old_packages");
}

Standing::Standing(const Contract& contract, const Index& index) {
  const Providers providers(contract, index);
  old_series = providers.outdated();
  for (const Contents* file : index.files()) {
    if (!file->skip_reason.empty()) continue;
    if (file->region().language == Language::Go) {
      const auto path = oldest_import_of(contract, *file);
      if (path && (!oldest_import || base_name(*path) < base_name(*oldest_import)))
        oldest_import = path;
    } else if (const Node* label = outdated_label(contract, *file)) {
      const Node* series = providers.outermost(file->path());
      const bool is_fixture = label->parent->parent->key == "metadata" && series != nullptr &&
                              providers.is_current(*series);
      if (!is_fixture) old_labels.push_back(label);
    }
  }
}

}  // namespace migrate::go
