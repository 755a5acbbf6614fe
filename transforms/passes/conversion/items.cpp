#include "transforms/passes/conversion/items.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "transforms/passes/conversion/version_variables.hpp"
#include "transforms/passes/fields/field_finder.hpp"
#include "transforms/syntax/tree/template_actions.hpp"
#include "transforms/views/builds/selector.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

/// The key that a map stands under, directly or as an item of a list.
std::string_view key_above(const Node& map) {
  return map.key().empty() && map.parent != nullptr ? map.parent->key() : map.key();
}

std::string_view risk_of_reference(const ConversionTable& table, std::string_view key,
                                   const Node* holder) {
  const ReferenceTable::Entry* entry = table.references().find(key, holder);
  if (entry == nullptr || holder == nullptr) return "";
  const Draft unedited;
  const auto is_there = [&](const FieldPath& path) {
    return !FieldFinder{&unedited}.find(*holder, path).empty();
  };
  return std::ranges::any_of(entry->risky_with, is_there) ? entry->risk : "";
}

void classify_reference(const Object& object, const ConversionTable& table, ConversionItem& item) {
  using Role = ConversionItem::Role;
  using Use = ReferenceTable::Use;
  const Node& node = *object.node;
  const std::string_view key = key_above(node);
  const ReferenceTable::Entry* entry = table.references().find(key, object.holder);
  // A kind that converts says itself, in its steps, which of its fields move.
  const bool is_in_known_kind =
      object.holder != nullptr && table.has_kind((*object.holder)["kind"].text());
  const Use use = entry == nullptr ? Use::Reference : entry->use;
  item.is_policy_selector = use == Use::Selector;
  item.risk = risk_of_reference(table, key, object.holder);
  if (entry == nullptr && !is_in_known_kind) {
    item.role = Role::Unlisted;
  } else if (use == Use::Owner) {
    item.role = Role::Owner;
  } else {
    item.role = use == Use::Selector || (object.name.empty() && !key.ends_with("Ref"))
                    ? Role::Selector
                    : Role::Reference;
  }
}

void mark_read(const Header& header, DiagnosticSink& report) {
  if (header.api_version->is_literal() && header.kind->is_literal())
    report.understood(locate_value(header.api_version->resolved()));
}

/// Maps that spell group and version apart. Those that are a patch's target become selectors later.
void add_split_targets(const IndexedFile& file, const ConversionTable& table,
                       std::vector<ConversionItem>& items) {
  for (const Region& region : file.source.regions()) {
    if (!is_data(region.language) || !contains(region.text, "group")) continue;
    for (const Node* root : region.roots) {
      walk(*root, [&](const Node& node) {
        if (node["group"] && node["version"] && !node["apiVersion"] &&
            table.has_kind(node["kind"].text())) {
          items.push_back(selector_item(file, node));
          items.back().role = ConversionItem::Role::Unlisted;
        }
      });
    }
  }
}

}  // namespace

std::vector<ConversionItem> items_in(const IndexedFile& file, const Index& index,
                                     const ConversionTable& table,
                                     const VersionVariables& variables, DiagnosticSink& report) {
  std::vector<ConversionItem> items;
  items.reserve(file.objects.size());
  std::size_t last_object = npos;
  for (const Object& object : file.objects) {
    const std::vector<Header> headers = headers_of(*object.node);
    for (const Header& header : headers) {
      mark_read(header, report);
      if (!table.has_kind(header.kind->text())) continue;
      ConversionItem item{ConversionItem::Role::Manifest,
                          &file,
                          object.node,
                          header.api_version,
                          ApiVersion::parse(Interned(header.api_version->text())),
                          header.kind->text(),
                          object.name,
                          object.name_space};
      if (index.builds().is_merge_patch(*object.node)) {
        item.role = ConversionItem::Role::MergePatch;
      } else if (object.is_reference) {
        classify_reference(object, table, item);
      }
      if (const std::optional<ApiVersion> only = variables.only_version(object);
          only && headers.size() == 1) {
        item.api = *only;
        item.risk =
            "its version comes from a variable, which has only this value in the repository but "
            "may be given another; --unsafe writes the version out";
      }
      if (item.api.group.empty()) continue;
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

}  // namespace migrate
