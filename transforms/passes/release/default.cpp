#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "transforms/core/text.hpp"
#include "transforms/passes/release/checks.hpp"
#include "transforms/passes/release/conditions.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

constexpr std::string_view kReleaseName = "{release}";

struct OldDefault {
  const Rule* rule = nullptr;
  std::string_view chart;
  std::string_view path;
  std::string_view value;
  std::string_view new_default;
  ReleaseConditions when;

  explicit OldDefault(const Rule& of_rule) : rule(&of_rule), when(Params(*of_rule.with)) {
    const Params params(*rule->with, {"chart", "path", "value", "new-default", "when"});
    chart = params.text("chart");
    path = params.text("path");
    value = params.text("value");
    new_default = params.text("new-default");
  }

  std::string value_for(const ChartRelease& release) const {
    return replace_all(value, kReleaseName, release.name);
  }

  bool concerns(const ChartRelease& release) const {
    const auto last =
        std::find_if(release.layers.rbegin(), release.layers.rend(), [&](const Values& layer) {
          return layer.sets(path) || (release.amends != nullptr && layer.discards(path));
        });
    return release.chart == chart && release.role != ChartRelease::Role::Copy &&
           value_for(release) != new_default && when.hold(release) != Answer::No &&
           (last == release.layers.rend() || !last->sets(path));
  }
};

/// Writes one rule's value into the releases of a repository.
class DefaultWriter {
 public:
  DefaultWriter(const OldDefault& old, const Index& index) : old_(&old), index_(&index) {
    for (const ChartRelease* release : index.helm().releases.all()) {
      if (old.concerns(*release)) releases_.push_back(release);
      if (release->role == ChartRelease::Role::Patch) continue;
      const std::string wish = old.concerns(*release) ? old.value_for(*release) : "";
      for (const Values& layer : release->layers) {
        const auto [known, is_first] = wishes_.emplace(layer.tree, wish);
        if (known->second != wish) known->second.clear();
      }
    }
    // An overlay needs nothing once its base has the value.
    std::stable_partition(releases_.begin(), releases_.end(), [](const ChartRelease* release) {
      return release->role != ChartRelease::Role::Patch;
    });
  }

  void run(DiagnosticSink& report) {
    for (const ChartRelease* release : releases_) {
      const auto is_done = [&](const Values& layer) { return written_.contains(layer.tree); };
      const auto discards_it = [&](const Values& layer) {
        return release->amends != nullptr && layer.discards(old_->path);
      };
      const auto discarding =
          std::find_if(release->layers.rbegin(), release->layers.rend(), discards_it);
      if (discarding != release->layers.rend()) {
        if (&discarding->anchor()->root() != &release->node->root()) continue;
        report.manual(*old_->rule, locate(*release->node),
                      fmt::format("this patch replaces the values around {}, whose default changes "
                                  "to {}; set it to {} here",
                                  old_->path, old_->new_default, old_->value_for(*release)));
        continue;
      }
      if (std::ranges::any_of(release->layers, is_done)) continue;
      if (release->role == ChartRelease::Role::Patch && !release->amends) continue;
      if (!handled_.contains(release->amends)) write(*release, report);
      handled_.insert(release->node);
    }
  }

 private:
  /// The release's last writable values tree whose readers all need this same value.
  const Node* tree_for(const ChartRelease& release) const {
    const Node* tree = nullptr;
    for (const Values& layer : release.layers) {
      if (layer.tree == nullptr || !index_->file_of(*layer.tree).is_writable()) continue;
      const auto wish = wishes_.find(layer.tree);
      if (wish == wishes_.end() || !wish->second.empty()) tree = layer.tree;
      // An umbrella chart's own values come first, and the others are alternatives.
      if (release.role == ChartRelease::Role::Dependency) break;
    }
    return tree;
  }

  void write(const ChartRelease& release, DiagnosticSink& report) {
    const bool knows_value = !contains(old_->value, kReleaseName) || !release.name.empty();
    const std::string value = knows_value ? old_->value_for(release) : std::string(old_->value);
    const std::string message = fmt::format("{} is not set, and its default changes from {} to {}",
                                            old_->path, value, old_->new_default);
    if (old_->when.hold(release) == Answer::Maybe) {
      report.manual(*old_->rule, locate(*release.node),
                    fmt::format("{}; a variable or a template decides what this release installs, "
                                "so set it to {} where it applies",
                                message, value));
      return;
    }
    const Node* tree = tree_for(release);
    if (tree != nullptr && tree->region == release.node->region &&
        !encloses(branch_of(*tree), branch_of(*release.node))) {
      report.manual(*old_->rule, locate(*release.node),
                    fmt::format("{}; a template's condition decides which values this release has, "
                                "so set it to {} in every case",
                                message, value));
      return;
    }
    if (!knows_value || !release.is_all_visible || (tree == nullptr && release.home == nullptr)) {
      report.manual(
          *old_->rule, locate(*release.node),
          fmt::format("{}; set it to {} unless values outside this repository do", message, value));
      return;
    }
    const ValueType type = one_of(value, {"true", "false"}) ? ValueType::Bare : ValueType::String;
    const bool is_in_tree = tree != nullptr && tree->at(old_->path.substr(0, old_->path.find('.')));
    const Node& place =
        is_in_tree ? tree->at(old_->path.substr(0, old_->path.find('.'))) : *release.node;
    Edits& edits = report.fix(*old_->rule, locate(place), message).edits;
    if (tree != nullptr) {
      edits.put(*tree, old_->path, value, type);
      written_.insert(tree);
    } else if (release.home->is_map()) {
      edits.put(*release.home, fmt::format("{}.{}", release.home_path, old_->path), value, type);
    } else {
      edits.insert(*release.home, "", "--set");
      edits.insert(*release.home, "", fmt::format("{}={}", old_->path, value));
    }
  }

  const OldDefault* old_;
  const Index* index_;
  std::vector<const ChartRelease*> releases_;
  /// For each values tree, the value that all its releases need, or "" if they need different ones.
  std::unordered_map<const Node*, std::string> wishes_;
  std::unordered_set<const Node*> written_;
  std::unordered_set<const Node*> handled_;
};

}  // namespace

Check check_chart_default(const Rule& rule, const Selection& /*selection*/) {
  return {SearchTerms{}, [old = OldDefault(rule)](const Index& index, DiagnosticSink& report) {
            DefaultWriter(old, index).run(report);
          }};
}

}  // namespace migrate
