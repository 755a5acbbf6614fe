#include "transforms/proof/difference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <list>
#include <map>
#include <set>

#include "transforms/core/text.hpp"
#include "transforms/proof/build.hpp"
#include "transforms/syntax/parse.hpp"
#include "transforms/syntax/tree/yaml_scalar.hpp"

namespace migrate::proof {
namespace {

struct BuiltObject {
  BuiltObject(std::size_t place, const std::string& text)
      : position(place),
        source(File{.path = "object.yaml", .bytes = text}),
        region(&parse_as(source, Language::Yaml)) {}

  const Node& root() const { return region->root(); }
  std::string kind() const { return std::string(root()["kind"].text()); }
  std::string name() const {
    const std::string_view space = root().at("metadata.namespace").text();
    return fmt::format("{} {}{}{}", kind(), space, space.empty() ? "" : "/",
                       root().at("metadata.name").text());
  }

  std::size_t position;
  Source source;
  const Region* region;
};
using BuiltObjects = std::list<BuiltObject>;

/// Parses the objects of `documents` that `others` does not have byte for byte.
BuiltObjects objects_missing_from(const Documents& others, const Documents& documents) {
  std::multiset<std::string_view> unmatched(others.begin(), others.end());
  BuiltObjects objects;
  for (std::size_t i = 0; i < documents.size(); ++i) {
    if (unmatched.extract(documents[i])) continue;
    const BuiltObject& object = objects.emplace_back(i, documents[i]);
    if (!object.region->error && !object.root().is_map()) objects.pop_back();
  }
  return objects;
}

std::vector<const Node*> items_with_log_level_last(const Node& list) {
  std::vector<const Node*> items;
  for (const Node& item : list) items.push_back(&item);
  std::stable_partition(items.begin(), items.end(), [](const Node* item) {
    return !item->text().starts_with("--v=") && !item->text().starts_with("-v=");
  });
  return items;
}

bool is_same_scalar(const Node& a, const Node& b) {
  const auto is_string = [](const Node& scalar) {
    return scalar.resolved().style != Style::Plain || !reads_as_non_string(scalar.text());
  };
  return a.is_scalar() && b.is_scalar() && a.text() == b.text() && is_string(a) == is_string(b);
}

/// What a build prints lacks the definition of a version variable, so its migration keeps the
/// variable where the migration of the source writes the version out.
bool writes_out_version(const Node& wanted, const Node& found) {
  const std::size_t slash = wanted.text().find("/${");
  return wanted.key() == "apiVersion" && slash != npos &&
         found.text().starts_with(std::string(wanted.text().substr(0, slash)) + "/v");
}

/// Sorts each run of flags by name. The last one stays if a word follows, which may be its value,
/// and a repeated flag keeps its order.
std::vector<const Node*> with_flags_sorted(std::vector<const Node*> items) {
  const auto is_flag = [](const Node* item) { return glob_match("--?*", item->text()); };
  const auto name = [](const Node* flag) { return flag->text().substr(0, flag->text().find('=')); };
  for (auto run = items.begin(); run != items.end();) {
    const auto next = std::find_if_not(run, items.end(), is_flag);
    const bool takes_next = next != run && next != items.end();
    std::stable_sort(run, takes_next ? next - 1 : next,
                     [&](const Node* a, const Node* b) { return name(a) < name(b); });
    run = std::find_if(next, items.end(), is_flag);
  }
  return items;
}

/// The one map or list that a string holds as YAML or JSON, or the missing node.
const Node& embedded_data(const Node& scalar) {
  if (!contains(scalar.text(), "\n") && !scalar.text().starts_with('{')) return Node::missing();
  const Region& region = embed(scalar.resolved(), Language::Yaml);
  const bool is_whole = region.roots.size() == 1 && region.actions.empty();
  return is_whole && !region.root().is_scalar() ? region.root() : Node::missing();
}

/// Called with the path and the two nodes, one of which may be the missing node.
using OnDifference = std::function<void(const std::string&, const Node&, const Node&)>;

void compare(const Node& wanted, const Node& found, const std::string& path,
             const OnDifference& report);

void compare_maps(const Node& wanted, const Node& found, const std::string& path,
                  const OnDifference& report) {
  struct Pair {
    const Node* wanted = &Node::missing();
    const Node* found = &Node::missing();
  };
  std::map<std::string_view, Pair> entries;
  const auto value = [](const Node& entry) { return entry.is_null() ? &Node::missing() : &entry; };
  for_each_entry(wanted, [&](const Node& entry) { entries[entry.key()].wanted = value(entry); });
  for_each_entry(found, [&](const Node& entry) { entries[entry.key()].found = value(entry); });
  for (const auto& [key, pair] : entries) {
    compare(*pair.wanted, *pair.found, fmt::format("{}{}{}", path, path.empty() ? "" : ".", key),
            report);
  }
}

void compare_lists(const Node& wanted, const Node& found, const std::string& path,
                   const OnDifference& report) {
  std::vector<const Node*> wanted_items = items_with_log_level_last(wanted);
  std::vector<const Node*> found_items = items_with_log_level_last(found);
  const std::size_t size = std::max(wanted_items.size(), found_items.size());
  const auto same = [](const Node* a, const Node* b) { return is_same_scalar(*a, *b); };
  // A flag that is added to a base stands before those that an overlay appends.
  if (std::ranges::equal(with_flags_sorted(wanted_items), with_flags_sorted(found_items), same))
    return;
  // The gap in the shorter list goes where the two first differ, which names the lost or new item.
  const auto [wanted_gap, found_gap] = std::ranges::mismatch(wanted_items, found_items, same);
  wanted_items.insert(wanted_gap, size - wanted_items.size(), &Node::missing());
  found_items.insert(found_gap, size - found_items.size(), &Node::missing());
  for (std::size_t i = 0; i < size; ++i) {
    compare(*wanted_items[i], *found_items[i], fmt::format("{}[{}]", path, i), report);
  }
}

void compare(const Node& wanted, const Node& found, const std::string& path,
             const OnDifference& report) {
  if (wanted.is_map() && found.is_map()) return compare_maps(wanted, found, path, report);
  if (wanted.is_list() && found.is_list()) return compare_lists(wanted, found, path, report);
  if ((!wanted && !found) || is_same_scalar(wanted, found) || writes_out_version(wanted, found))
    return;
  bool differs = !embedded_data(wanted) || !embedded_data(found);
  if (!differs) {
    compare(embedded_data(wanted), embedded_data(found), path,
            [&](const auto&... /*place*/) { differs = true; });
  }
  if (differs) report(path, wanted, found);
}

/// A short scalar as the build wrote it, or "" for a secret or anything longer.
std::string quotable(const Node& node, Masking masking) {
  constexpr std::size_t kLongestValue = 100;
  if (!node.is_scalar()) return "";
  const std::string_view text = node.span.of(node.region->text);
  const bool is_short = text.size() <= kLongestValue && !contains(text, "\n");
  if (!is_short || diff::Secrets(node.region->text, masking).overlap(node.span)) return "";
  return fmt::format("`{}`", text);
}

std::string effect_at(const std::string& place, const Node& wanted, const Node& found,
                      Masking masking) {
  const std::string was = quotable(wanted, masking);
  const std::string now = quotable(found, masking);
  if (!found) return fmt::format("lose {}{}{}", was, was.empty() ? "" : " at ", place);
  if (!wanted) return fmt::format("gain {}{}{}", now, now.empty() ? "" : " at ", place);
  if (was.empty() || now.empty()) return "have another value at " + place;
  return fmt::format("have {} instead of {} at {}", now, was, place);
}

}  // namespace

Documents split_documents(std::string_view stream) {
  Documents documents;
  for (std::size_t begin = 0, end = 0; begin < stream.size(); begin = end) {
    end = document_end(stream, begin);
    documents.emplace_back(Span(begin, end).of(stream));
  }
  return documents;
}

std::vector<Difference> differences(const Documents& wanted, const Documents& found,
                                    Masking masking) {
  BuiltObjects lost = objects_missing_from(found, wanted);
  BuiltObjects gained = objects_missing_from(wanted, found);
  if (std::ranges::any_of(lost,
                          [](const BuiltObject& each) { return each.region->error.has_value(); })) {
    throw Unproved("its result cannot be parsed");
  }
  std::vector<Difference> all;
  // An object whose name changed, as a random one does, is paired by its kind.
  for (const auto identity : {&BuiltObject::name, &BuiltObject::kind}) {
    std::multimap<std::string, BuiltObjects::iterator> partners;
    for (auto it = gained.begin(); it != gained.end(); ++it)
      partners.emplace(((*it).*identity)(), it);
    lost.remove_if([&](const BuiltObject& object) {
      const auto partner = partners.lower_bound((object.*identity)());
      if (partner == partners.end() || partner->first != (object.*identity)()) return false;
      compare(
          object.root(), partner->second->root(), "",
          [&](const std::string& path, const Node& was, const Node& now) {
            all.push_back({object.position, path, std::string(was.text()), std::string(now.text()),
                           effect_at(path + " of " + object.name(), was, now, masking)});
          });
      gained.erase(partner->second);
      partners.erase(partner);
      return true;
    });
  }
  for (const BuiltObject& each : lost)
    all.push_back({.object = each.position, .effect = "lose " + each.name()});
  for (const BuiltObject& each : gained)
    all.push_back({.object = wanted.size(), .effect = "gain " + each.name()});
  return all;
}

}  // namespace migrate::proof
