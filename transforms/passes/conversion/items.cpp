#include "transforms/passes/conversion/items.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "transforms/core/parallel.hpp"
#include "transforms/syntax/tree/template_actions.hpp"
#include "transforms/views/builds/selector.hpp"

namespace migrate {
namespace {

Part::Role role_of_object(const Object& object, const Index& index) {
  if (index.is_merge_patch(*object.node)) return Part::Role::MergePatch;
  if (!object.is_reference) return Part::Role::Manifest;
  const Node& node = *object.node;
  const std::string_view list = node.parent->key();
  if (list == "ownerReferences") return Part::Role::Owner;
  return list == "resourceSelectors" || (object.name.empty() && !node.key().ends_with("Ref"))
             ? Part::Role::Selector
             : Part::Role::Reference;
}

/// Targets that spell group and version apart, wherever they stand.
void add_split_targets(const Contents& file, const ConversionTable& table,
                       std::vector<Part>& parts) {
  if (!contains(file.source.text(), "group:") && !contains(file.source.text(), "\"group\"")) return;
  for (const Region& region : file.source.regions()) {
    for (const Node* root : is_data(region.language) ? region.roots : std::vector<const Node*>{}) {
      walk(*root, [&](const Node& node) {
        if (node["group"] && node["version"] && !node["apiVersion"] &&
            table.has_kind(node["kind"].text())) {
          parts.push_back(selector_part(file, node));
        }
      });
    }
  }
}

/// Holders count from the start of the file here.
std::vector<Part> parts_in(const Contents& file, const Index& index, const ConversionTable& table) {
  std::vector<Part> parts;
  parts.reserve(file.objects.size());
  std::size_t last_object = npos;
  for (const Object& object : file.objects) {
    const std::vector<Header> headers = headers_of(*object.node);
    for (const Header& header : headers) {
      Part part{role_of_object(object, index),
                &file,
                object.node,
                header.api_version,
                ApiVersion::parse(Interned(header.api_version->text())),
                header.kind->text(),
                object.name,
                object.name_space};
      if (!table.has_kind(part.kind) || part.api.group.empty()) continue;
      part.shares_its_map = headers.size() > 1;
      if (object.is_reference && last_object != npos && parts[last_object].node == object.holder) {
        part.holder = last_object;
      }
      if (part.name_space.empty() && object.is_reference && object.holder != nullptr) {
        part.name_space = object.holder->at("metadata.namespace").text();
      }
      if (part.is_object()) last_object = parts.size();
      parts.push_back(std::move(part));
    }
  }
  add_split_targets(file, table, parts);
  parts.shrink_to_fit();
  return parts;
}

}  // namespace

std::vector<Header> headers_of(const Node& map) {
  const Header last{&map["apiVersion"], &map["kind"]};
  const auto repeats = [&](const Node& entry) {
    return &entry != last.api_version && &entry != last.kind &&
           one_of(entry.key(), {"apiVersion", "kind"});
  };
  if (std::none_of(map.begin(), Node::end(), repeats)) return {last};
  std::vector<Header> headers;
  for (const Node& version : map) {
    const auto is_its_kind = [&](const Node& kind) {
      const auto between = actions_in(*map.region, {std::min(version.span.end, kind.span.end),
                                                    std::max(version.span.begin, kind.span.begin)});
      return kind.key() == "kind" &&
             std::none_of(between.begin(), between.end(), std::mem_fn(&Action::is_control));
    };
    if (version.key() != "apiVersion" || std::count_if(map.begin(), Node::end(), is_its_kind) != 1)
      continue;
    headers.push_back({&version, &*std::find_if(map.begin(), Node::end(), is_its_kind)});
  }
  return headers;
}

Location Part::where() const {
  if (api_version != nullptr) return locate_value(*api_version);
  for (const std::string_view key : {"version", "group"}) {
    if (const Node& field = (*node)[key]) return locate_value(field);
  }
  return locate(operations.empty() ? *node : *operations.front().path);
}

Parts::Parts(std::vector<std::vector<Part>> by_file) : by_file_(std::move(by_file)) {
  for (std::vector<Part>& of_file : by_file_) {
    const std::size_t first = all_.size();
    for (Part& part : of_file) {
      if (part.holder != npos) part.holder += first;
      all_.push_back(&part);
    }
  }
}

std::size_t Parts::add(Part part) {
  all_.push_back(&added_.emplace_back(std::move(part)));
  return all_.size() - 1;
}

Part selector_part(const Contents& file, const Node& map) {
  const Selector selector = Selector::read(map);
  const Node& api_version = map["apiVersion"];
  return {Part::Role::Selector,
          &file,
          &map.resolved(),
          api_version ? &api_version : nullptr,
          {selector.group, selector.version},
          selector.kind,
          selector.name};
}

Parts find_parts(const Index& index, const ConversionTable& table) {
  const std::vector<Contents*>& files = index.files();
  std::vector<std::vector<Part>> by_file(files.size());
  parallel_in_runs(files.size(), 16,
                   [&](std::size_t i) { by_file[i] = parts_in(*files[i], index, table); });
  Parts parts(std::move(by_file));
  add_aims(index, table, parts);
  return parts;
}

}  // namespace migrate
