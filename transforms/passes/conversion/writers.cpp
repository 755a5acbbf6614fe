#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/conversion/items.hpp"
#include "transforms/passes/conversion/translation.hpp"
#include "transforms/passes/fields/field_finder.hpp"
#include "transforms/views/files/variables.hpp"

namespace migrate {
namespace {

using Role = ConversionItem::Role;

/// Every path in a text that starts at `spec`, as in `.spec.a[0].b` or `/spec/a/0/b`.
std::vector<FieldPath> spec_paths_in(std::string_view text) {
  std::vector<FieldPath> paths;
  for (const Span word : find_word(text, "spec")) {
    const char separator = char_at(text, word.end);
    if (separator != '.' && separator != '/') continue;
    std::size_t end = word.end;
    while (is_identifier(char_at(text, end)) ||
           contains("-[]*", std::string(1, char_at(text, end))) || char_at(text, end) == separator)
      ++end;
    paths.push_back(FieldPath::parse(Span(word.begin, end).of(text)));
  }
  return paths;
}

/// Holds an object back if a conversion moves or changes a field that the scalar has a path to.
void add_path_obstacle(const Index& index, const Node& scalar, std::size_t object,
                       ConversionItems& items) {
  std::vector<FieldPath> paths = spec_paths_in(scalar.text());
  if (paths.empty()) return;
  const auto objection = [paths = std::move(paths),
                          kind = items[object].kind](const Conversion& conversion) {
    for (const FieldPath& path : paths) {
      const PathTranslation result = translate_path(conversion, path);
      if (result.problem.empty() && result.new_form.empty() && result.path.keys == path.keys)
        continue;
      const std::string successor = fmt::format(
          "it is {}{}{}", result.path.text(), result.new_form.empty() ? "" : ", ", result.new_form);
      return fmt::format(
          "{} of the {} is used here, and changes in {}: {}; change this and the object together "
          "by hand",
          path.text(), kind.view(), conversion.to.version,
          result.problem.empty() ? successor : result.problem);
    }
    return std::string();
  };
  items.add({.role = Role::Obstacle,
             .file = &index.file_of(scalar),
             .node = &scalar,
             .links = {object},
             .objection = objection});
}

/// An object inside another, as in a Crossplane composition, may be written into by paths around
/// it. The other items of a list, and other objects, have paths of their own.
void add_wrapper_paths(const Index& index, std::size_t object, ConversionItems& items) {
  const auto visit = [&](const Node& node, const auto& self) -> void {
    if (node.is_scalar() && !contains(node.text(), "\n"))
      add_path_obstacle(index, node, object, items);
    if (node["apiVersion"] && (node["spec"] || node["metadata"])) return;
    for (const Node& child : node) self(child, self);
  };
  for (const Node* inner = items[object].node; inner->parent != nullptr; inner = inner->parent) {
    for (const Node& sibling : inner->parent->is_map() ? *inner->parent : Node::missing()) {
      if (&sibling != inner) visit(sibling, visit);
    }
  }
}

/// The fields of objects that kustomize's replacements and transformers reach, without list items.
using ReachedFields = std::set<std::pair<const Node*, std::vector<std::string>>>;

std::vector<std::string> without_items(FieldPath path) {
  std::erase_if(path.keys, picks_items);
  return std::move(path.keys);
}

ReachedFields reached_fields(const Index& index) {
  ReachedFields fields;
  for (const Patch& patch : index.builds().patches()) {
    for (const Object* target :
         patch.type == Patch::Type::Paths ? patch.targets : std::vector<const Object*>()) {
      for (const Operation& operation : patch.operations)
        fields.emplace(target->node, without_items(FieldPath::parse(operation.path->text())));
    }
  }
  return fields;
}

/// A build may move an object to another namespace and leave its reference behind. Without its
/// namespace, that reference would name another object.
void add_stranded_reference(const Index& index, const Object& holder, const Object& reference,
                            std::size_t item, const ReachedFields& reached,
                            ConversionItems& items) {
  const Node& field = (*reference.node)["namespace"];
  const auto moves_away = [&](const Identity& built) {
    const std::string_view last = built.namespaces.back();
    return last != holder.name_space && last != reference.name_space;
  };
  if (field.text().empty() ||
      std::ranges::none_of(index.builds().identities_of(holder), moves_away))
    return;
  const FieldPath path = path_within(*holder.node, field);
  if (reached.contains({holder.node, without_items(path)})) return;
  const auto objection = [path](const Conversion& conversion) -> std::string {
    if (!translate_path(conversion, path).is_gone) return "";
    return fmt::format(
        "a kustomization moves this object to another namespace than its reference names, and in "
        "{} a reference has no namespace; "
        "remove namespace here if both objects are in the same one",
        conversion.to.version);
  };
  items.add({.role = Role::Obstacle,
             .file = items[item].file,
             .node = &field,
             .links = {item},
             .objection = objection});
}

void add_stranded_references(const Index& index, ConversionItems& items) {
  const ReachedFields reached = reached_fields(index);
  std::unordered_map<const Node*, std::size_t> manifests;
  for (std::size_t i = 0; i < items.in_file_order(); ++i) {
    if (items[i].role == Role::Manifest) manifests.emplace(items[i].node, i);
  }
  for (const IndexedFile* file : index.files()) {
    const Object* holder = nullptr;
    for (const Object& object : file->objects) {
      if (!object.is_reference) holder = &object;
      if (object.is_reference && holder != nullptr && object.holder == holder->node &&
          manifests.contains(holder->node))
        add_stranded_reference(index, *holder, object, manifests[holder->node], reached, items);
    }
  }
}

using ItemsByName = std::unordered_map<std::string_view, std::vector<std::size_t>>;

/// `yq` and `kubectl patch --local` see a file as it is written, whatever the server would convert.
void add_script_paths(const Index& index, const Invocation& command, ItemsByName& by_file_name,
                      ConversionItems& items) {
  if (command.program != "yq" && find_flags(command.arguments, "local", Arity::Switch).empty())
    return;
  // The file may also come through a pipe or a redirection, so the whole line counts.
  const std::string_view script = command.executable->region->text;
  const Span written = command.executable->parent->span;
  const std::string_view line =
      Span(line_start(script, written.begin), line_end(script, written.end)).of(script);
  for (std::size_t end = 0, begin = 0; begin < line.size(); begin = end + 1) {
    end = std::min(line.find_first_of(" \t\r\n/\"'=<>|;)", begin), line.size());
    const auto named = by_file_name.find(Span(begin, end).of(line));
    for (const std::size_t object :
         named == by_file_name.end() ? std::vector<std::size_t>{} : named->second) {
      for (const Node* word : command.arguments) add_path_obstacle(index, *word, object, items);
    }
  }
}

/// The kind that a ytt overlay is for: its own, or the one that its annotation matches.
std::string_view kind_of_overlay(const Node& root, std::string_view annotations) {
  for (const Span word : root["kind"] ? std::vector<Span>{} : find_word(annotations, "kind")) {
    if (const std::string_view kind = assigned_value(annotations, word.end); !kind.empty())
      return kind;
  }
  return root["kind"].text();
}

/// A ytt overlay without an `apiVersion` is a merge patch for the objects of its kind.
void add_overlays(const IndexedFile& file, ItemsByName& by_kind, ConversionItems& items) {
  std::size_t previous_end = 0;
  for (const Node* root : file.region().roots) {
    const std::string_view annotations =
        Span(std::min<std::size_t>(previous_end, root->span.begin), root->span.begin)
            .of(file.region().text);
    previous_end = root->span.end;
    if (!root->is_map() || !contains(annotations, "overlay/match")) continue;
    const std::vector<std::size_t>& objects = by_kind[kind_of_overlay(*root, annotations)];
    if (objects.empty()) continue;
    const ConversionItem& model = items[objects.front()];
    if (!(*root)["apiVersion"])
      items.add({.role = Role::MergePatch,
                 .file = &file,
                 .node = root,
                 .api = model.api,
                 .kind = model.kind,
                 .links = objects});
    const auto objection = [annotations](const Conversion& conversion) -> std::string {
      if (!contains(annotations,
                    fmt::format("{}/{}", conversion.from.group, conversion.from.version)))
        return "";
      return fmt::format(
          "this overlay matches by apiVersion, so it would miss its object at {}; match by kind "
          "alone",
          conversion.to.version);
    };
    items.add({.role = Role::Obstacle,
               .file = &file,
               .node = root,
               .links = objects,
               .objection = objection});
  }
}

}  // namespace

void add_writer_items(const Index& index, ConversionItems& items) {
  if (!index.builds().kustomizations().empty()) add_stranded_references(index, items);
  ItemsByName by_file_name;
  ItemsByName by_kind;
  const bool has_writers = std::ranges::any_of(index.files(), [](const IndexedFile* file) {
    return !file->invocations.empty() || !file->region().actions.empty();
  });
  for (std::size_t i = 0; i < items.in_file_order(); ++i) {
    const ConversionItem& item = items[i];
    if (item.role != Role::Manifest || !item.file->skip_reason.empty()) continue;
    if (has_writers) {
      by_file_name[base_name(item.file->path())].push_back(i);
      if (item.node->region == &item.file->region()) by_kind[item.kind].push_back(i);
    }
    add_wrapper_paths(index, i, items);
  }
  for (const IndexedFile* file : index.files()) {
    if (!file->skip_reason.empty()) continue;
    for (const Invocation& command : file->invocations)
      add_script_paths(index, command, by_file_name, items);
    if (!file->region().actions.empty()) add_overlays(*file, by_kind, items);
  }
}

}  // namespace migrate
