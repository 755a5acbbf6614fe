#include "transforms/passes/conversion/items.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "transforms/core/parallel.hpp"
#include "transforms/syntax/tree/template_actions.hpp"
#include "transforms/views/builds/selector.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

ConversionItem::Role role_of_object(const Object& object, const Index& index) {
  if (index.builds().is_merge_patch(*object.node)) return ConversionItem::Role::MergePatch;
  if (!object.is_reference) return ConversionItem::Role::Manifest;
  const Node& node = *object.node;
  const std::string_view list = node.parent->key();
  if (list == "ownerReferences") return ConversionItem::Role::Owner;
  return list == "resourceSelectors" || (object.name.empty() && !node.key().ends_with("Ref"))
             ? ConversionItem::Role::Selector
             : ConversionItem::Role::Reference;
}

/// Targets that spell group and version apart, wherever they stand.
void add_split_targets(const IndexedFile& file, const ConversionTable& table,
                       std::vector<ConversionItem>& items) {
  if (!contains(file.source.text(), "group:") && !contains(file.source.text(), "\"group\"")) return;
  for (const Region& region : file.source.regions()) {
    for (const Node* root : is_data(region.language) ? region.roots : std::vector<const Node*>{}) {
      walk(*root, [&](const Node& node) {
        if (node["group"] && node["version"] && !node["apiVersion"] &&
            table.has_kind(node["kind"].text())) {
          items.push_back(selector_item(file, node));
        }
      });
    }
  }
}

/// Holders count from the start of the file here.
std::vector<ConversionItem> items_in(const IndexedFile& file, const Index& index,
                                     const ConversionTable& table) {
  std::vector<ConversionItem> items;
  items.reserve(file.objects.size());
  std::size_t last_object = npos;
  for (const Object& object : file.objects) {
    const std::vector<Header> headers = headers_of(*object.node);
    for (const Header& header : headers) {
      ConversionItem item{role_of_object(object, index),
                          &file,
                          object.node,
                          header.api_version,
                          ApiVersion::parse(Interned(header.api_version->text())),
                          header.kind->text(),
                          object.name,
                          object.name_space};
      if (!table.has_kind(item.kind) || item.api.group.empty()) continue;
      item.shares_its_map = headers.size() > 1;
      if (object.is_reference && last_object != npos && items[last_object].node == object.holder) {
        item.holder = last_object;
      }
      if (item.name_space.empty() && object.is_reference && object.holder != nullptr) {
        item.name_space = object.holder->at("metadata.namespace").text();
      }
      if (item.is_object()) last_object = items.size();
      items.push_back(std::move(item));
    }
  }
  add_split_targets(file, table, items);
  items.shrink_to_fit();
  return items;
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

Location ConversionItem::where() const {
  if (api_version != nullptr) return locate_value(*api_version);
  for (const std::string_view key : {"version", "group"}) {
    if (const Node& field = node->in_any_case(key)) return locate_value(field);
  }
  return locate(operations.empty() ? *node : *operations.front().path);
}

ConversionItems::ConversionItems(std::vector<std::vector<ConversionItem>> by_file)
    : by_file_(std::move(by_file)) {
  for (std::vector<ConversionItem>& of_file : by_file_) {
    const std::size_t first = all_.size();
    for (ConversionItem& item : of_file) {
      if (item.holder != npos) item.holder += first;
      all_.push_back(&item);
    }
  }
}

std::size_t ConversionItems::add(ConversionItem item) {
  all_.push_back(&added_.emplace_back(std::move(item)));
  return all_.size() - 1;
}

ConversionItem selector_item(const IndexedFile& file, const Node& map) {
  const Selector selector(map);
  const Node& api_version = map["apiVersion"];
  return {ConversionItem::Role::Selector,
          &file,
          &map.resolved(),
          api_version ? &api_version : nullptr,
          {selector.group.text(), selector.version.text()},
          selector.kind.text(),
          selector.name.text()};
}

ConversionItems find_items(const Index& index, const ConversionTable& table) {
  const std::vector<IndexedFile*>& files = index.files();
  std::vector<std::vector<ConversionItem>> by_file(files.size());
  parallel_in_runs(files.size(), 16,
                   [&](std::size_t i) { by_file[i] = items_in(*files[i], index, table); });
  ConversionItems items(std::move(by_file));
  add_patch_items(index, table, items);
  return items;
}

}  // namespace migrate
