#include "transforms/edit/json_tree.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/edit/scalar_printer.hpp"
#include "transforms/syntax/parse.hpp"
#include "transforms/syntax/tree/yaml_scalar.hpp"

namespace migrate {
namespace {

Json scalar_to_json(const Node& scalar, const Draft& draft) {
  const Draft::State* state = draft.state(scalar.resolved());
  const bool is_set = state != nullptr && state->value;
  if (!is_set && scalar.is_null()) return nullptr;
  const std::string text(draft.text(scalar));
  const bool is_bare =
      is_set ? state->type == ValueType::Bare : scalar.resolved().style == Style::Plain;
  if (!is_bare || !reads_as_non_string(text)) return text;
  // A spelling that JSON lacks, such as 0644, stays text.
  const Json typed = Json::parse(text, nullptr, false);
  return !typed.is_discarded() && typed.dump() == text ? typed : Json(text);
}

std::string bare_or_string(const Json& scalar) {
  return scalar.is_string() ? scalar.get<std::string>() : scalar.dump();
}

ValueType type_of_json(const Json& scalar) {
  return scalar.is_string() ? ValueType::String : ValueType::Bare;
}

using Spelling = std::function<std::optional<std::string>(const Json&)>;

/// Continues the current line, which ends in a key or in a dash or is empty.
void write_yaml(const Json& value, const Spelling& spelling, const std::string& margin,
                bool follows_key, std::string& text) {
  const std::optional<std::string> own = spelling ? spelling(value) : std::nullopt;
  const bool is_block =
      own ? value.is_structured() || contains(*own, "\n") : value.is_structured() && !value.empty();
  if (follows_key) text += is_block ? "\n" + margin : " ";
  const auto spelled = [](const std::string& string) {
    return spell_scalar(string, ValueType::String, Style::Plain, false);
  };
  if (own) {
    text += replace_all(*own, "\n", "\n" + margin) + "\n";
  } else if (!is_block) {
    text += (value.is_string() ? spelled(value.get<std::string>()) : value.dump()) + "\n";
  } else {
    std::string_view start;
    for (const auto& [key, inner] : value.items()) {
      text.append(start).append(value.is_object() ? spelled(key) + ":" : "- ");
      write_yaml(inner, spelling, margin + "  ", value.is_object(), text);
      start = margin;
    }
  }
}

}  // namespace

std::string yaml_text(const Json& value, const Spelling& spelling) {
  std::string text;
  write_yaml(value, spelling, "", false, text);
  return text;
}

ScratchTree::ScratchTree(const Json& data)
    : source_({.path = "scratch.json", .bytes = json_text(data)}),
      root_(&parse_as(source_, Language::Json).root()) {}

Json to_json(const Node& node, const Draft& draft) {
  const Kind kind = draft.kind(node);
  if (kind != Kind::Map && kind != Kind::List) return scalar_to_json(node, draft);
  Json value = kind == Kind::Map ? Json::object() : Json::array();
  draft.for_each_child(node, [&](const Node& child) {
    Json inner = to_json(child, draft);
    if (kind == Kind::List) {
      value.push_back(std::move(inner));
    } else if (draft.key(child) != "<<") {
      value[std::string(draft.key(child))] = std::move(inner);
    } else {
      for (const Json& merged : inner.is_array() ? inner : Json::array({inner})) {
        if (merged.is_object()) value.insert(merged.begin(), merged.end());
      }
    }
  });
  return value;
}

const Json& entry_of(const Json& map, const std::string& key) {
  static const Json null;
  const auto found = map.find(key);
  return found == map.end() ? null : *found;
}

std::string json_text(const Json& value, int indent) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json without_nulls(Json value) {
  if (!value.is_structured()) return value;
  for (auto child = value.begin(); child != value.end();) {
    *child = without_nulls(std::move(*child));
    child = value.is_object() && child->is_null() ? value.erase(child) : std::next(child);
  }
  return value;
}

Json merged(Json base, const Json& patch) {
  if (!patch.is_object()) return patch;
  const Json& directive = entry_of(patch, "$patch");
  if (directive == "delete") return nullptr;
  if (!base.is_object() || directive == "replace") base = Json::object();
  for (const auto& [key, value] : patch.items()) {
    if (key.starts_with('$')) continue;
    base[key] = merged(std::move(base[key]), value);
    if (base[key].is_null()) base.erase(key);
  }
  return base;
}

std::optional<Json> patched(Json object, const Json& operations) {
  try {
    for (const Json& operation : operations) {
      const Json::json_pointer path(operation.at("path").get<std::string>());
      // The library asserts that the parent of what is added is a collection.
      if (!path.empty() && !object.at(path.parent_pointer()).is_structured()) return {};
      // For kustomize, a missing key equals null.
      if (operation.at("op") == "test" && entry_of(operation, "value").is_null() &&
          !object.contains(path))
        continue;
      object = object.patch(Json::array({operation}));
    }
  } catch (const Json::exception&) {
    return {};
  }
  return object;
}

bool JsonWriter::write(const Node& collection, const Json& wanted) {
  if (wanted.is_array()) {
    write_items(collection, wanted);
  } else {
    const Json present = to_json(collection, draft_);
    for (const Node* entry : draft_.children(collection)) {
      const std::string key(draft_.key(*entry));
      if (wanted.contains(key)) {
        write_entry(*entry, wanted[key]);
      } else if (key != "<<") {
        edits_.remove(*entry);
      }
    }
    for (const auto& [key, value] : wanted.items()) {
      if (!present.contains(key)) insert(collection, key, value, nullptr);
    }
  }
  commit();
  return to_json(collection, draft_) == wanted;
}

void JsonWriter::write_entry(const Node& entry, const Json& wanted) {
  const Json present = to_json(entry, draft_);
  if (present == wanted) return;
  const auto wraps_present = [&](const Json& value, const auto& self) -> bool {
    return value == present ||
           (value.is_structured() &&
            std::ranges::any_of(value, [&](const Json& inner) { return self(inner, self); }));
  };
  if (entry.kind == Kind::Scalar && present.is_primitive() && wanted.is_primitive()) {
    edits_.set(entry, bare_or_string(wanted), type_of_json(wanted));
  } else if (wanted.is_structured() && present.type() == wanted.type() &&
             !wraps_present(wanted, wraps_present)) {
    write(entry, wanted);
  } else {
    replaced_ = &entry;
    insert(*draft_.parent(entry), std::string(draft_.key(entry)), wanted, &entry);
    if (std::exchange(replaced_, nullptr) != nullptr) edits_.remove(entry);
  }
  commit();
}

void JsonWriter::write_items(const Node& list, const Json& wanted) {
  const std::vector<const Node*> items = draft_.children(list);
  auto next = items.begin();
  const Node* previous = &list;
  for (const Json& value : wanted) {
    const auto same = std::find_if(
        next, items.end(), [&](const Node* item) { return to_json(*item, draft_) == value; });
    if (same == items.end()) {
      previous = &insert(list, "", value, previous);
      continue;
    }
    for (; next != same; ++next) edits_.remove(**next);
    previous = *next++;
  }
  for (; next != items.end(); ++next) edits_.remove(**next);
}

const Node& JsonWriter::insert(const Node& parent, const std::string& key, const Json& value,
                               const Node* after) {
  if (replaced_ != nullptr && to_json(*replaced_, draft_) == value) {
    edits_.move(*replaced_, parent, key, after);
    return *std::exchange(replaced_, nullptr);
  }
  const bool is_item = draft_.kind(parent) == Kind::List;
  const std::string name = is_item && key.empty() ? "/" + std::to_string(edits_.size()) : key;
  const Node& added =
      value.is_primitive()
          ? edits_.insert(parent, name, bare_or_string(value), type_of_json(value), after)
          : edits_.insert(parent, name, value.is_object() ? Kind::Map : Kind::List, after);
  for (const auto& [inner_key, inner] : value.items()) {
    if (value.is_structured()) insert(added, value.is_object() ? inner_key : "", inner, nullptr);
  }
  commit();
  return added;
}

void JsonWriter::remove(const Node& entry) {
  edits_.remove(entry);
  commit();
}

void JsonWriter::commit() {
  for (; committed_ < edits_.size(); ++committed_) {
    edits_[committed_].stage = static_cast<std::uint8_t>(stage_);
    draft_.apply(edits_[committed_]);
  }
}

}  // namespace migrate
