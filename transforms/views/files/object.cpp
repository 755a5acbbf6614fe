#include "transforms/views/files/object.hpp"

#include "transforms/core/text.hpp"

namespace migrate {
namespace {

/// Init configs are decoded without regard to case.
const Node& header_field(const Node& map, std::string_view name, std::string_view capitalised) {
  const Node& field = map[name];
  return field || map.parent != nullptr ? field : map[capitalised];
}

void collect_objects(const Node& node, const Node* holder, std::vector<Object>& objects) {
  const Node& api_version = header_field(node, "apiVersion", "APIVersion");
  const Node& kind = api_version ? header_field(node, "kind", "Kind") : Node::missing();
  if (api_version.is_scalar() && kind.is_scalar()) {
    const Node& metadata = node["metadata"];
    const bool is_reference = node.parent != nullptr && !metadata && !node["spec"];
    const Node& names = is_reference ? node : metadata;
    // Every pass compares these, so they point at shared copies, which stay in the processor's
    // cache.
    const ApiVersion api = ApiVersion::parse(Interned(api_version.text()));
    objects.push_back({&node.resolved(), api.group, api.version, Interned(kind.text()),
                       names["name"].text(), names["namespace"].text(), is_reference,
                       api_version.is_literal(), holder});
    if (!is_reference) holder = &node.resolved();
  }
  for (const Node& child : node) {
    if (child.is_scalar()) continue;
    if (child.key() != "<<") {
      collect_objects(child, holder, objects);
      continue;
    }
    // What a merge key brings in is part of this map, not an object of its own.
    for_each_entry(node, [&](const Node& entry) {
      if (entry.parent != &node.resolved()) collect_objects(entry, holder, objects);
    });
  }
}

}  // namespace

ApiVersion ApiVersion::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == npos) return {{}, text};
  return {text.substr(0, slash), text.substr(slash + 1)};
}

std::vector<Object> find_objects(const Source& source) {
  std::vector<Object> objects;
  for (const Region& region : source.regions()) {
    if (!is_data(region.language)) continue;
    for (const Node* root : region.roots) collect_objects(*root, nullptr, objects);
  }
  objects.shrink_to_fit();
  return objects;
}

}  // namespace migrate
