#include "transforms/passes/command_line/layers.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "transforms/core/text.hpp"
#include "transforms/views/index.hpp"

namespace migrate::flags {
namespace {

void lay_over(CommandLine& merged, const CommandLine& upper) {
  merged.words.insert(merged.words.end(), upper.words.begin(), upper.words.end());
  for (const CommandLine::Entry& entry : upper.entries) {
    std::erase_if(merged.entries, [&](const CommandLine::Entry& lower) {
      if (!same_name(lower.flag, entry.flag)) return false;
      if (entry.is_item) return lower.is_item && lower.setting.name() == entry.setting.name();
      return !lower.is_item || is_null(entry.setting);
    });
    if (!is_null(entry.setting)) merged.entries.push_back(entry);
  }
  if (merged.container == nullptr) merged.container = upper.container;
}

}  // namespace

Layers::Layers(const Index& index) {
  for (const CommandLine* line : index.command_lines().all()) {
    if (line->place == CommandLine::Place::Inert) continue;
    if (line->layer != nullptr) lines_at_[&line->layer->resolved()].push_back(line);
    if (line->container != nullptr ||
        (line->place == CommandLine::Place::Patch && line->words.empty()))
      lines_at_[&line->origin->resolved()].push_back(line);
    for (const Node* word : line->words) lines_at_[&word->resolved()].push_back(line);
  }
  if (lines_at_.empty()) return;
  merge_builds(index.builds());
  add_unpatched_bases(index);
  for (const ChartRelease* release : index.helm().releases.all()) merge_release(*release);
}

MergedLines Layers::of(const CommandLine& line) const {
  const auto found = merged_of_.find(&line);
  return found == merged_of_.end() ? MergedLines{} : MergedLines(found->second);
}

void Layers::merge_stack(const std::vector<const CommandLine*>& layers, bool has_unseen_layers) {
  MergedLine& merged = merged_.emplace_back(MergedLine{{}, has_unseen_layers});
  merged.line.program = layers.front()->program;
  for (const CommandLine* layer : layers) {
    lay_over(merged.line, *layer);
    merged_of_[layer].push_back(&merged);
    if (layer->place == CommandLine::Place::Patch && layer->extent == CommandLine::Extent::Whole)
      merged.last_whole = layer;
  }
}

void Layers::merge(const std::vector<const Node*>& nodes, bool has_unseen_layers) {
  std::map<std::string_view, std::vector<const CommandLine*>> by_program;
  for (const Node* node : nodes) {
    const auto found = node == nullptr ? lines_at_.end() : lines_at_.find(&node->resolved());
    if (found == lines_at_.end()) continue;
    for (const CommandLine* line : found->second) {
      std::vector<const CommandLine*>& layers = by_program[line->program->name];
      if (!has(layers, line)) layers.push_back(line);
    }
  }
  for (const auto& [program, layers] : by_program) merge_stack(layers, has_unseen_layers);
}

void Layers::merge_builds(const Builds& builds) {
  // An object is built once its kustomization has applied all its patches, and not in between.
  std::unordered_set<const Application*> in_between;
  for (const Application& step : builds.applications()) {
    if (step.is_certain && step.before != nullptr && step.before->patch->scope == step.patch->scope)
      in_between.insert(step.before);
  }
  for (const Application& step : builds.applications()) {
    if (!in_between.contains(&step)) merge(step.layers(), step.object == nullptr);
  }
  for (const BuiltContainer& container : builds.trace().containers) {
    std::vector<const Node*> nodes = container.words;
    nodes.insert(nodes.end(), container.lists.begin(), container.lists.end());
    const std::size_t first = merged_.size();
    merge(nodes);
    // A container's line also has the words of a list that a patch has replaced since, and a
    // patch's words may land between those of its base.
    for (std::size_t i = first; i < merged_.size(); ++i) {
      Words words = container.words;
      std::erase_if(words, [&](const Node* word) { return !has(merged_[i].line.words, word); });
      merged_[i].line.words = std::move(words);
    }
  }
}

/// An object can be deployed as it is written, unless the kustomization that lists it patches it.
void Layers::add_unpatched_bases(const Index& index) {
  std::unordered_set<const Node*> always_patched;
  for (const Application& step : index.builds().applications()) {
    if (step.object != nullptr && step.is_certain && step.before == nullptr &&
        has(step.patch->scope->resources, index.file_of(*step.object->node).path()))
      always_patched.insert(step.object->node);
  }
  for (const CommandLine* line : index.command_lines().all()) {
    if (of(*line).empty() || line->place == CommandLine::Place::Patch) continue;
    const Node* object = line->origin;
    while (object != nullptr && !(*object)["kind"]) object = object->parent;
    if (object != nullptr && !index.builds().is_merge_patch(*object) &&
        !always_patched.contains(object))
      merge_stack({line}, false);
  }
}

void Layers::merge_release(const ChartRelease& release) {
  std::vector<const Node*> layers;
  for (const Values& values : release.layers) {
    if (release.has_alternative_layers() && !layers.empty()) layers.resize(1);
    layers.push_back(values.anchor());
    if (release.has_alternative_layers()) merge(layers);
  }
  if (!release.has_alternative_layers()) merge(layers, !release.is_all_visible);
}

}  // namespace migrate::flags
