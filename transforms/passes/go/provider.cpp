#include "transforms/passes/go/provider.hpp"

#include <algorithm>
#include <map>

#include "transforms/catalog/params.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/go/module_file.hpp"
#include "transforms/views/go/code.hpp"
#include "transforms/views/index.hpp"

namespace migrate::go {
namespace {

/// The newest old contract label of a map that has no current one, or null.
const Node* outdated_label(const Contract& contract, const Node& labels) {
  const Node* newest = nullptr;
  for (const Node& label : labels) {
    if (!label.key().starts_with(contract.label_prefix)) continue;
    const std::string_view name = label.key().substr(contract.label_prefix.size());
    if (has(contract.current, name)) return nullptr;
    if (has(contract.old, name)) newest = &label;
  }
  return newest;
}

/// Looks at one place in a file: a bundle of definitions repeats its labels on each.
const Node* outdated_label(const Contract& contract, const IndexedFile& file) {
  std::vector<const Node*> sets;
  const auto add = [&](const Node& set) {
    if (set.is_map()) sets.push_back(&set);
  };
  for (const Node* root : file.region().roots) {
    add((*root)["commonLabels"]);
    add((*root)["labels"]);
    for (const Node& item : (*root)["labels"]) add(item["pairs"]);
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

std::string_view contract_required(const Contract& contract, std::string_view go_mod) {
  for (const ModuleFile::Requirement& required : ModuleFile::parse(go_mod).requirements) {
    if (required.path != contract.module || required.indirect) continue;
    const std::optional<Version> version = Version::parse(required.version);
    const Product::Target* target = version ? contract.product->target_at(*version) : nullptr;
    if (target == nullptr) continue;
    // `rewrite` itself raises a module to this release, which must not end its checklist.
    const bool has_just_moved =
        target->name == contract.current.front() && version->series() == target->release;
    if (has_just_moved || has(contract.old, target->name)) return target->name;
  }
  return "";
}

std::string_view contract_imported(const Contract& contract, std::string_view text) {
  const auto is_old = [&](std::string_view path) {
    return any_glob_matches(contract.old_packages, path);
  };
  if (std::ranges::none_of(quoted_with(text, contract.module), is_old)) return "";
  const std::optional<Code> code = Code::read(text);
  if (!code) return "";
  for (const Import& import : code->imports()) {
    if (is_old(import.path) && !code->retains(import)) {
      return base_name(import.path);
    }
  }
  return "";
}

/// Each provider's `releaseSeries`, by its folder.
class Providers {
 public:
  Providers(const Contract& contract, const Index& index) : contract_(contract) {
    for (const IndexedFile* file : index.files()) {
      if (!contains(file->source.text(), "releaseSeries")) continue;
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
      {"product", "module", "label_prefix", "metadata_group", "old", "current", "old_packages"});
  product = catalog.product(params.text("product"));
  module = params.text("module");
  label_prefix = params.text("label_prefix");
  metadata_group = params.text("metadata_group");
  old = params.texts("old");
  current = params.texts("current");
  old_packages = params.texts("old_packages");
}

ProviderStatus::ProviderStatus(const Contract& contract, const Index& index) {
  const Providers providers(contract, index);
  old_series = providers.outdated();
  const auto builds_on = [&](std::string_view name) {
    if (!name.empty() && (built_on.empty() || name < built_on)) built_on = name;
  };
  const std::vector<IndexedFile*>& files = index.files();
  std::vector<const Node*> labels(files.size());
  std::vector<std::string_view> contracts(files.size());
  parallel_in_runs(files.size(), 16, [&](std::size_t i) {
    const IndexedFile& file = *files[i];
    if (!file.skip_reason.empty()) return;
    if (file.region().language == Language::Go) {
      contracts[i] = contract_imported(contract, file.source.text());
    } else if (base_name(file.path()) == "go.mod") {
      contracts[i] = contract_required(contract, file.source.text());
    } else {
      labels[i] = outdated_label(contract, file);
    }
  });
  std::ranges::for_each(contracts, builds_on);
  for (const IndexedFile* file : files) {
    if (const Node* label = labels[file->source.number]) {
      const Node* series = providers.outermost(file->path());
      const bool is_fixture = label->parent->parent->key() == "metadata" && series != nullptr &&
                              providers.is_current(*series);
      if (!is_fixture) old_labels.push_back(label);
    }
  }
}

}  // namespace migrate::go
