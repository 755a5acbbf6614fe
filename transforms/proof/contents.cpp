#include "transforms/proof/contents.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <list>
#include <map>

#include "transforms/core/limits.hpp"
#include "transforms/core/text.hpp"
#include "transforms/proof/flow_text.hpp"
#include "transforms/syntax/parse.hpp"

namespace migrate::proof {
namespace {

/// The node that stands in `file` where `node` stands in an earlier version of that file.
const Node& counterpart(const Node& node, const Region& file) {
  const Region& region = *node.region;
  const auto root = std::ranges::find(region.roots, &node);
  if (root == region.roots.end()) {
    const Node& parent = counterpart(*node.parent, file);
    return parent.is_map() ? parent[node.key()] : parent.item(node.index());
  }
  const Region* twin = &file;
  if (region.host != nullptr) {
    const Node& host = counterpart(*region.host, file);
    if (!host.is_scalar()) return Node::missing();
    twin = &embed(host.resolved(), region.language, region.host_offset);
  }
  const auto position = static_cast<std::size_t>(root - region.roots.begin());
  return position < twin->roots.size() ? *twin->roots[position] : Node::missing();
}

/// What a node has become. `parsed` owns the result.
const Node& rewritten(const Node& node, const std::vector<Rewrite>& rewrites,
                      std::list<Source>& parsed) {
  const std::string& path = node.region->source->path();
  const Rewrite* rewrite = find_rewrite(rewrites, path);
  if (rewrite == nullptr) return node;
  return counterpart(node,
                     parse(parsed.emplace_back(File{.path = path, .bytes = rewrite->after()})));
}

/// Flux and Argo CD append their patches and components to the folder's own kustomization. Where
/// there is none, they list what the folder holds.
std::string generated_kustomization(const Kustomization& layer,
                                    const std::vector<Rewrite>& rewrites) {
  std::map<std::string, std::vector<std::string>> lists;
  std::vector<std::string> entries;
  std::list<Source> parsed;
  for (const Node* spec : layer.specs) {
    for_each_entry(rewritten(*spec, rewrites, parsed), [&](const Node& entry) {
      const std::string key = lowercase(entry.key());
      if (key == "components" || key.starts_with("patches")) {
        for (const Node& item : entry) lists[key].push_back(flow_text(item));
      } else if (spec != layer.specs.back()) {
        entries.push_back(fmt::format("{}: {}", double_quoted(entry.key()), flow_text(entry)));
      }
    });
  }
  if (layer.specs.size() == 1) {
    std::vector<std::string> resources = layer.resources;
    for (const Kustomization* base : layer.bases) resources.push_back(base->folder);
    for (const std::string& path : resources) {
      lists["resources"].push_back(
          double_quoted("./" + path.substr(std::min(layer.folder.size(), path.size()))));
    }
  }
  for (const auto& [key, items] : lists) {
    entries.push_back(fmt::format("{}: [{}]", double_quoted(key), fmt::join(items, ", ")));
  }
  return fmt::format("{}\n", fmt::join(entries, "\n"));
}

std::string content_of(const Input& input, Repository& repository,
                       const std::vector<Rewrite>& rewrites) {
  std::list<Source> parsed;
  if (input.embedded != nullptr) return generated_kustomization(*input.embedded, rewrites);
  if (input.part != nullptr) return flow_document(rewritten(*input.part, rewrites, parsed));
  if (const Rewrite* rewrite = find_rewrite(rewrites, input.path)) return rewrite->stored_after();
  std::optional<File> file = repository.read(input.path);
  if (!file) throw Unproved(input.path + " is missing");
  if (!file->problem.empty()) throw Unproved(input.path + " cannot be read");
  return std::move(file->bytes);
}

}  // namespace

std::vector<std::string> contents_of(const Build& build, Repository& repository,
                                     const std::vector<Rewrite>& rewrites) {
  for (const Location& text : build.fixed_text) {
    const Rewrite* rewrite = find_rewrite(rewrites, text.source->path());
    const auto touches = [&](const TextEdit& edit) { return edit.span.overlaps(text.span); };
    if (rewrite != nullptr && std::ranges::any_of(rewrite->edits, touches)) {
      throw Unproved("one of its --set values changes");
    }
  }
  std::vector<std::string> contents;
  std::size_t bytes = 0;
  for (const Input& input : build.inputs) {
    bytes += contents.emplace_back(content_of(input, repository, rewrites)).size();
    if (bytes > limits::kFileBytes) {
      throw Unproved(fmt::format("its files are larger than {} MiB", limits::kFileBytes >> 20U));
    }
  }
  return contents;
}

}  // namespace migrate::proof
