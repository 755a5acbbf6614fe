#include "transforms/views/builds/trace.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>

#include "transforms/core/text.hpp"
#include "transforms/model/field_path.hpp"
#include "transforms/views/builds/built_value.hpp"

namespace migrate {
namespace {

using Verb = Operation::Verb;

bool is_container_list(std::string_view key) {
  return one_of(key, {"containers", "initContainers"});
}

/// Kustomize knows the merge keys of Kubernetes' own kinds. In any other, a list replaces the
/// base's.
bool merges_lists(const Object* object) {
  return object != nullptr && (!contains(object->group, ".") || object->group.ends_with(".k8s.io"));
}

/// Where a path spells a position, without its brackets.
Span digits_at(const FieldPath& path, std::size_t depth) {
  const Span place = path.places[depth];
  return path.keys[depth].starts_with('[') ? Span(place.begin + 1, place.end - 1) : place;
}

void write_item(std::vector<BuiltValue>& items, std::size_t index, const Operation& operation) {
  auto place = items.begin() + static_cast<std::ptrdiff_t>(std::min(index, items.size()));
  if (operation.verb != Verb::Add && place != items.end()) place = items.erase(place);
  if (operation.value != nullptr) items.insert(place, BuiltValue(*operation.value, ""));
}

bool is_replacement_target(const Operation& operation) {
  return operation.verb == Verb::Reach && operation.has_unseen_value;
}

bool creates_its_field(const Operation& operation) {
  return is_replacement_target(operation) &&
         operation.path->parent->parent->in_any_case("options").in_any_case("create").text() ==
             "true";
}

/// A container's deleted list of flags stays as an empty one, written at `deletion`.
void erase_entry(BuiltValue& map, std::string_view key, const Node& deletion) {
  map.erase(key);
  if (is_flag_list(key) && deletion.is_scalar()) map.put(deletion, key);
}

/// Applies patches to one object, and records what they rely on.
class Tracer {
 public:
  Tracer(const Object* object, PatchTrace& trace)
      : object_(object),
        root_(object == nullptr ? Node::missing() : *object->node, ""),
        trace_(trace) {}

  /// Nothing follows a patch that is not certain to apply, so each position that it uses is
  /// unknown.
  void apply(const Patch& patch, bool is_certain) {
    patch_ = &patch;
    is_certain_ = is_certain;
    if (patch.is_merge()) merge(root_, *patch.body);
    if (patch.type == Patch::Type::Unreadable || patch.type == Patch::Type::Script) {
      use_lists(root_, counted_lists(patch.text), patch.text.empty(), {.path = patch.body});
    }
    for (const Operation& operation : patch.operations) {
      const FieldPath path = FieldPath::parse(operation.path->text());
      if (!path.keys.empty()) follow(root_, operation, path, 0);
    }
  }

  /// Says that a build ends here, and that these patches may be applied to its result.
  void end_build(const std::vector<const Patch*>& late) {
    for (const Patch* patch : late) apply(*patch, false);

    for (const std::string_view path :
         {"spec.template.spec", "spec.jobTemplate.spec.template.spec", "spec"}) {
      BuiltValue* value = &root_;
      for (const std::string& key : FieldPath::dotted(std::string(path) + ".containers").keys)
        value = value == nullptr ? nullptr : value->find(key);
      if (value == nullptr) continue;
      for (BuiltValue& container : value->children()) record_container(container, late);
    }
  }

 private:
  void record_container(BuiltValue& container, const std::vector<const Patch*>& late) {
    BuiltContainer built;
    for (BuiltValue& list : container.children()) {
      if (!is_flag_list(list.key)) continue;
      built.lists.push_back(&list.node->resolved());
      for (const BuiltValue& word : list.children()) built.words.push_back(word.node);
    }
    for (const Patch* patch : late) {
      walk(patch->type == Patch::Type::OverridePolicy ? *patch->body : Node::missing(),
           [&](const Node& overrider) {
             const Node& name = overrider["containerName"];
             if (name ? name.text() != container.text_of("name")
                      : !contains(overrider["path"].text(), "/containers/"))
               return;
             walk(overrider["value"], [&](const Node& word) { built.words.push_back(&word); });
           });
    }
    if (!built.lists.empty()) trace_.containers.push_back(std::move(built));
  }

  void record(BuiltValue& list, const ListStep& step) {
    if (!list.history) {
      list.history = trace_.lists.size();
      ListHistory& history =
          trace_.lists.emplace_back(ListHistory{*list.node ? &list.node->resolved() : nullptr});
      for (const BuiltValue& item : *list.node ? list.children() : std::span<BuiltValue>{})
        history.items.push_back(item.node);
    }
    trace_.lists[*list.history].steps.push_back(step);
  }

  /// Records a step of unknown effect on every list below `value` that has one of the keys.
  void use_lists(BuiltValue& value, const std::vector<std::string_view>& keys, bool any_key,
                 const ListStep& step) {
    if (value.node->is_list() && (any_key || has(keys, value.key))) record(value, step);
    for (BuiltValue& child : value.children()) {
      if (!child.node->is_scalar()) use_lists(child, keys, any_key, step);
    }
  }

  void use_container(const Node& user, BuiltValue& container) {
    const BuiltValue* command = container.find("command");
    trace_.container_uses.push_back({&user, patch_, object_, container.node,
                                     command == nullptr ? &Node::missing() : command->node});
  }

  void use_deletion(const Node& user, const Node& path, std::string_view key) {
    if (object_ != nullptr)
      trace_.entry_uses.push_back(
          {EntryUse::Type::Deletes, &user, &path, object_->node, {}, std::string(key)});
  }

  void merge(BuiltValue& map, const Node& patch) {
    for_each_entry(patch, [&](const Node& entry) {
      BuiltValue* old = map.find(entry.key());
      const std::string_view directive = entry["$patch"].text();
      if (old != nullptr)
        trace_.entry_uses.push_back({EntryUse::Type::Merges, &entry, &entry, old->node});
      if (entry.is_null() || directive == "delete") {
        use_deletion(entry, entry, entry.key());
        erase_entry(map, entry.key(), entry);
      } else if (old != nullptr && old->node->is_map() && entry.is_map() &&
                 directive != "replace") {
        merge(*old, entry);
      } else if (old != nullptr && merges_lists(object_) && entry.item(0)["name"]) {
        merge_items(*old, entry);
      } else {
        map.put(entry, entry.key());
      }
    });
  }

  /// Kustomize merges items by name, and puts those of the patch first.
  void merge_items(BuiltValue& list, const Node& patch) {
    std::vector<BuiltValue> merged;
    std::vector<BuiltValue>& rest = list.children();
    for (const Node& item : patch) {
      const auto old = std::ranges::find_if(
          rest, [&](BuiltValue& value) { return value.text_of("name") == item["name"].text(); });
      const std::string_view directive = item["$patch"].text();
      BuiltValue value(item, "");
      if (old != rest.end()) {
        trace_.entry_uses.push_back({EntryUse::Type::Needs, &item, &item, old->node});
        if (is_container_list(list.key)) use_container(item, *old);
        if (directive != "replace") merge(value = std::move(*old), item);
        rest.erase(old);
      }
      if (item["name"] && directive != "delete") merged.push_back(std::move(value));
      if (!item["name"] && directive == "replace") rest.clear();
    }
    rest.insert(rest.begin(), merged.begin(), merged.end());
    list.history.reset();
  }

  bool changes_build(const Operation& operation) const {
    return patch_->is_json() && operation.verb != Verb::Test && operation.verb != Verb::Unknown;
  }

  void use_entry(BuiltValue& entry, const Operation& operation, bool is_last) {
    using Type = EntryUse::Type;
    const auto use = [&](Type type) -> EntryUse& {
      return trace_.entry_uses.emplace_back(
          EntryUse{type, operation.node, operation.path, entry.node});
    };
    const Verb verb = is_last ? operation.verb : Verb::Unknown;
    use(verb == Verb::Add ? Type::Overwrites : Type::Needs);
    if (verb == Verb::Test) add_merged_in(entry, use(Type::Compares).merged_in);
    if (verb == Verb::Remove) use_deletion(*operation.node, *operation.path, entry.key);
    if (is_last && is_replacement_target(operation)) use(Type::Fills);
  }

  static void add_merged_in(BuiltValue& value, std::vector<const Node*>& parts) {
    for (BuiltValue& child : value.children()) {
      if (&child.node->root() != &value.node->root()) parts.push_back(child.node);
      add_merged_in(child, parts);
    }
  }

  void record_replaced(const BuiltValue& field, const Operation& operation, const FieldPath& path) {
    if (!is_replacement_target(operation) || object_ == nullptr || path.keys.front() == "metadata")
      return;
    auto [before, after] = root_.json_around(field);
    trace_.replaced_fields.push_back(
        {operation.path, field.node->text(),
         field.node->parent != nullptr ? field.node->parent : operation.path, std::move(before),
         std::move(after)});
  }

  /// Records the field that a replacement creates in `map`, and leaves the map as it was.
  void follow_created(BuiltValue& map, const Operation& operation, const FieldPath& path,
                      std::size_t depth) {
    if (!map.node->is_map()) return;
    BuiltValue* field = &map;
    for (const std::string& key : std::span(path.keys).subspan(depth))
      field = &field->put(Node::missing(), key);
    record_replaced(*field, operation, path);
    map.erase(path.keys[depth]);
  }

  void follow(BuiltValue& value, const Operation& operation, const FieldPath& path,
              std::size_t depth) {
    const std::string& key = path.keys[depth];
    const bool is_last = depth + 1 == path.keys.size();
    if (value.node->is_list() || (!*value.node && picks_items(key))) {
      follow_items(value, operation, path, depth);
      return;
    }
    // The key of a map in brackets, as in `annotations.[example.com/name]`.
    const std::string name = key.starts_with('[') ? key.substr(1, key.size() - 2) : key;
    if (depth > 1 && is_container_list(path.keys[depth - 2]) && is_flag_list(key))
      use_container(*operation.node, value);
    BuiltValue* entry = value.find(name);
    if (entry == nullptr && !*value.node) entry = &value.put(Node::missing(), name);
    if (entry != nullptr && *entry->node) use_entry(*entry, operation, is_last);
    if (entry == nullptr && creates_its_field(operation)) {
      follow_created(value, operation, path, depth);
    } else if (is_last && entry != nullptr && operation.verb == Verb::Reach) {
      record_replaced(*entry, operation, path);
    }
    if (!is_last) {
      if (entry != nullptr) follow(*entry, operation, path, depth + 1);
    } else if (!changes_build(operation)) {
      // A test, a move or a copy takes in every item.
      if (entry != nullptr && entry->node->is_list() && patch_->is_json())
        record(*entry, {Verb::Test, &operation, operation.path});
    } else if (operation.value != nullptr) {
      value.put(*operation.value, name);
    } else {
      erase_entry(value, name, *operation.path);
    }
  }

  void follow_items(BuiltValue& list, const Operation& operation, const FieldPath& path,
                    std::size_t depth) {
    const std::string& key = path.keys[depth];
    const bool is_last = depth + 1 == path.keys.size();
    const std::optional<std::size_t> index = position_in(key);
    const Verb verb = is_last ? operation.verb : Verb::Reach;
    const bool appends = key == "-" && verb == Verb::Add;
    if (appends ? patch_->is_json() : index.has_value()) {
      const bool is_known = (is_certain_ || appends) && verb != Verb::Unknown;
      const Span digits = digits_at(path, depth);
      record(list, is_known ? ListStep{verb, &operation, operation.path, digits, index}
                            : ListStep{Verb::Unknown, &operation, operation.path});
    }
    std::vector<BuiltValue>& items = list.children();
    if (!*list.node && index == 0 && items.empty()) items.emplace_back(Node::missing(), "");
    if (is_last && changes_build(operation)) {
      write_item(items, index.value_or(npos), operation);
      return;
    }
    // A field specification passes through a list without naming its items.
    const bool names_items = picks_items(key);
    const std::vector<BuiltValue*> picked = list.pick(names_items ? key : "*");
    for (BuiltValue* item : picked) {
      if (key.starts_with('[') && contains(key, "="))
        trace_.entry_uses.push_back(
            {EntryUse::Type::Needs, operation.node, operation.path, item->node});
      if (is_last && names_items) record_replaced(*item, operation, path);
      if (!is_last || !names_items) follow(*item, operation, path, depth + (names_items ? 1 : 0));
    }
    if (!picked.empty() || is_last || !patch_->is_json()) return;
    // The item is added by something that cannot be seen, which may have shifted the others too.
    BuiltValue unseen(Node::missing(), "");
    if (is_container_list(list.key) && is_flag_list(path.keys[depth + 1]))
      use_container(*operation.node, unseen);
    use_lists(list, counted_lists(operation.path->text()), false,
              {Verb::Unknown, &operation, operation.path});
  }

  const Object* object_;
  BuiltValue root_;
  PatchTrace& trace_;
  const Patch* patch_ = nullptr;
  bool is_certain_ = true;
};

/// Applies the certain patches of a history, and those of the others that `is_assumed` picks.
template <typename Choice>
void trace_history(const std::vector<const Application*>& history, Choice is_assumed,
                   const std::vector<const Patch*>& late, PatchTrace& trace) {
  Tracer tracer(history.front()->object, trace);
  for (std::size_t i = 0; i < history.size(); ++i) {
    const Application& step = *history[i];
    if (step.is_certain || is_assumed(step)) tracer.apply(*step.patch, step.is_certain);
    if (i + 1 == history.size() || history[i + 1]->patch->scope != step.patch->scope)
      tracer.end_build(late);
  }
}

}  // namespace

PatchTrace trace_patches(const Accumulation& built) {
  std::vector<const Object*> patched_late;
  std::unordered_map<const Object*, std::vector<const Patch*>> late;
  for (const Patch& patch : built.patches) {
    for (const Object* object :
         patch.scope == nullptr ? patch.possible_targets : std::span<const Object* const>{}) {
      if (late[object].empty()) patched_late.push_back(object);
      late[object].push_back(&patch);
    }
  }
  PatchTrace trace;
  for (const Object* object : patched_late) Tracer(object, trace).end_build(late[object]);

  for (const Application& last : built.applications) {
    if (!last.is_last) continue;
    std::vector<const Application*> history;
    for (const Application* step = &last; step != nullptr; step = step->before)
      history.push_back(step);
    std::ranges::reverse(history);
    const std::vector<const Patch*>& after = late[last.object];
    trace_history(
        history, [](const Application&) { return true; }, after, trace);
    // Each patch that may apply is also tried alone, and left out.
    if (std::ranges::all_of(history, &Application::is_certain)) continue;
    trace_history(
        history, [](const Application&) { return false; }, after, trace);
    for (const Application* one : history) {
      if (!one->is_certain)
        trace_history(
            history, [one](const Application& step) { return &step == one; }, after, trace);
    }
  }
  return trace;
}

}  // namespace migrate
