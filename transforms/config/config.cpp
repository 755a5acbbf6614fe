#include "transforms/config/config.hpp"

#include <fmt/format.h>

#include <optional>
#include <set>
#include <stdexcept>
#include <utility>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"
#include "transforms/edit/render/render.hpp"
#include "transforms/syntax/parse.hpp"

namespace migrate {
namespace {

void check_keys(const Node& map, const std::vector<std::string>& keys) {
  if (!map.is_map()) throw CatalogError(map, "expected a map with keys such as " + keys.front());
  std::set<std::string_view> seen;
  for (const Node& entry : map) {
    if (!has(keys, entry.key())) throw CatalogError(entry, unknown_name("key", entry.key(), keys));
    if (!seen.insert(entry.key()).second) {
      throw CatalogError(entry, fmt::format("the key \"{}\" repeats", entry.key()));
    }
  }
}

/// A single value stands for a list of one.
std::vector<const Node*> items_of(const Node& node) {
  if (!node || node.is_null()) return {};
  if (!node.is_list()) return {&node};
  std::vector<const Node*> items;
  for (const Node& item : node) items.push_back(&item);
  return items;
}

const Node& only_document(Source& source) {
  const Region& region = parse_as(source, Language::Yaml);
  if (!source.file().problem.empty() || region.error) {
    const std::size_t offset = region.error ? region.error->offset : 0;
    throw std::runtime_error(
        fmt::format("{}:{}: {}", source.path(), LineIndex(source.text()).position(offset).line,
                    region.error ? region.error->what() : source.file().problem));
  }
  const Node* document = &Node::missing();
  for (const Node* root : region.roots) {
    if (root->is_null()) continue;
    if (*document) throw CatalogError(*root, "the file must be one YAML document; remove the ---");
    document = root;
  }
  return *document;
}

bool holds_users_words(const Node& entry) {
  const std::string_view text = entry.region->text;
  const Span lines(entry.entry_span().begin, line_end(text, entry.span.end - 1));
  return entry["reason"] || contains(lines.of(text), "#");
}

/// What the editor needs first: a map to add to, and no `[]`, which it would fill on one line.
std::optional<TextEdit> room_for_ignores(std::string_view text, const Node& root,
                                         const Node& list) {
  if (list.span.of(text) == "[]" && starts_line(text, list.key_span.begin)) {
    return TextEdit{{list.key_span.end, list.span.end}, ":"};
  }
  if (root) return std::nullopt;
  return TextEdit{{text.size(), text.size()},
                  fmt::format(fmt::runtime(starts_line(text, text.size()) ? "version: 1{0}"
                                                                          : "{0}version: 1{0}"),
                              line_break_at(text, 0))};
}

}  // namespace

Config::Config(File file)
    : source_(std::move(file)),
      root_(&only_document(source_)),
      allowance_((16 * source_.text().size()) + (std::size_t{1} << 20U)) {
  if (!*root_) return;
  // A file for a later version may well have keys that are unknown here.
  if (const Node& version = (*root_)["version"]; version && version.text() != "1") {
    throw CatalogError(version, "this release reads only version 1 of the file");
  }
  check_keys(*root_, {"version", "to", "from", "only", "skip", "exclude", "unsafe", "fail-on",
                      "set-verbosity", "rules", "ignore"});
  for (const Node& entry : *root_) add(entry);
}

std::string Config::text_of(const Node& node) {
  if (!node.is_scalar() || node.is_null()) throw CatalogError(node, "expected a single value");
  if (node.text().size() >= allowance_) throw CatalogError(node, "aliases repeat too much text");
  allowance_ -= node.text().size() + 1;
  return std::string(node.text());
}

/// git matches nothing against `./a` or `a//b`, which would leave the exclusion without effect.
std::string Config::path_pattern(const Node& node) {
  std::string pattern = text_of(node);
  const bool is_negated = pattern.starts_with('!');
  const std::vector<std::string_view> parts =
      split(std::string_view(pattern).substr(is_negated ? 1 : 0), '/');
  if (has(parts, "..")) throw CatalogError(node, "a path counts from the root, and cannot hold ..");
  std::string plain;
  for (std::size_t at = 0; at < parts.size(); ++at) {
    const bool is_name = !one_of(parts[at], {"", "."});
    if (is_name) plain += parts[at];
    if (at + 1 < parts.size() && (is_name || at == 0)) plain += '/';
  }
  if (plain.size() <= 1 && parts[0] == ".") plain = "*";
  return (is_negated ? "!" : "") + plain;
}

void Config::add(const Node& entry) {
  const std::string_view key = entry.key();
  if (entry.is_map() && one_of(key, {"to", "from"})) {
    for (const Node& item : entry) {
      values_.push_back({key, fmt::format("{}={}", item.key(), text_of(item)), &item});
    }
    return;
  }
  LineIndex lines(source_.text());
  for (const Node* item : items_of(entry)) {
    if (key == "ignore") {
      add_ignore(*item, lines.position(item->span.begin).line);
    } else {
      values_.push_back({key, key == "exclude" ? path_pattern(*item) : text_of(*item), item});
    }
  }
}

void Config::add_ignore(const Node& entry, std::uint32_t line) {
  check_keys(entry, {"rule", "path", "reason", "file", "manual", "fix"});
  if (!entry["rule"]) {
    throw CatalogError(entry, "an ignore needs a rule: give its id, or rule: \"*\" for all rules");
  }
  IgnoreEntry ignore{
      .rule = text_of(entry["rule"]), .file = std::string(kConfigName), .line = line};
  const Node& fingerprint = entry["fix"] ? entry["fix"] : entry["manual"];
  if (!fingerprint != !entry["file"] || (fingerprint && entry["path"])) {
    throw CatalogError(entry, "an ignore has either a path, or a file and a fingerprint");
  }
  if (entry["manual"]) {
    acknowledged_.push_back(
        {ignore.rule, text_of(entry["file"]), Level::Manual, text_of(fingerprint), &entry, line});
    return;
  }
  if (fingerprint) {
    ignore.paths = {text_of(entry["file"])};
    ignore.fingerprint = text_of(fingerprint);
  }
  for (const Node* path : items_of(entry["path"])) ignore.paths.push_back(path_pattern(*path));
  // An empty list covers nothing, where a missing one covers everything.
  if (entry["path"] && ignore.paths.empty()) ignore.paths.emplace_back();
  ignores_.push_back(std::move(ignore));
}

Rewrite Config::with_ignores(const std::vector<Acknowledgement>& added,
                             const std::vector<const Acknowledgement*>& removed) const {
  const std::string_view text = source_.text();
  Rewrite rewrite{kConfigName, source_.encoding(), text};
  const Node* list = &(*root_)["ignore"];
  if (const std::optional<TextEdit> first = room_for_ignores(text, *root_, *list)) {
    const Config prepared({source_.path(), apply_edits(text, {*first})});
    rewrite.edits = {{{0, text.size()}, prepared.with_ignores(added, {}).after()}};
    return rewrite;
  }

  Edits edits;
  if (list->is_map()) throw CatalogError(*list, "make ignore a list, so that it can be added to");
  if (!*list) list = &edits.insert(*root_, "ignore", Kind::List);
  for (const Acknowledgement* stale : removed) {
    if (!holds_users_words(*stale->entry)) edits.remove(*stale->entry);
  }
  for (const Acknowledgement& each : added) {
    // The names tell the items apart. That the first has none makes a list of a null.
    const std::string name = &each == added.data() ? "" : std::to_string(edits.size());
    const Node& entry = edits.insert(*list, name, Kind::Map);
    edits.insert(entry, "rule", each.rule);
    edits.insert(entry, "file", each.file);
    edits.insert(entry, each.level == Level::Fix ? "fix" : "manual", each.fingerprint);
  }
  if (edits.empty()) return rewrite;
  std::vector<const Edit*> all;
  for (const Edit& edit : edits) all.push_back(&edit);
  Rendering rendering = render(all, Verify::Yes);
  if (!rendering.failures.empty()) {
    throw CatalogError(*root_, "cannot add the ignores: " + rendering.failures[0].reason);
  }
  rewrite.edits = std::move(rendering.edits);
  return rewrite;
}

}  // namespace migrate
