#pragma once

#include <nlohmann/json.hpp>

#include <cstddef>
#include <functional>
#include <optional>

#include "transforms/edit/draft.hpp"
#include "transforms/syntax/tree/source.hpp"

namespace migrate {

using Json = nlohmann::json;

/// The data that a node has in a draft.
Json to_json(const Node& node, const Draft& draft);

/// A map's entry, or null where there is no map or no such entry.
const Json& entry_of(const Json& map, const std::string& key);

/// The same data without the entries that are null, which an API server drops.
Json without_nulls(Json value);

/// Applies a merge patch as kustomize does to a custom resource: a list replaces the base's list.
Json merged(Json base, const Json& patch);

/// Applies a list of operations. Nothing if one fails.
std::optional<Json> patched(Json object, const Json& operations);

/// On one line, or with `indent`. A byte that is not UTF-8 is replaced.
std::string json_text(const Json& value, int indent = -1);

/// Block-style YAML. `spelling` may give other text for a value, on as many lines as it needs.
std::string yaml_text(const Json& value,
                      const std::function<std::optional<std::string>(const Json&)>& spelling = {});

/// Data as a tree of nodes, for steps to run on.
class ScratchTree {
 public:
  explicit ScratchTree(const Json& data);
  const Node& root() const { return *root_; }

 private:
  Source source_;
  const Node* root_;
};

/// Edits a tree until it holds some data, and keeps each node that already has the right value.
class JsonWriter {
 public:
  /// Each edit is added to `edits` and applied to `draft`.
  JsonWriter(Draft& draft, Edits& edits, std::size_t stage)
      : draft_(draft), edits_(edits), stage_(stage), committed_(edits.size()) {}

  /// `collection` and `wanted` are both maps, or both lists. Returns false if the result differs,
  /// as when a merge key brings in an entry that has to change.
  bool write(const Node& collection, const Json& wanted);

  /// Adds `value` under `parent`, behind `after`. In a list, `key` only tells it from other new
  /// items.
  const Node& insert(const Node& parent, const std::string& key, const Json& value,
                     const Node* after);
  void remove(const Node& entry);

 private:
  void write_entry(const Node& entry, const Json& wanted);
  void write_items(const Node& list, const Json& wanted);
  void commit();

  Draft& draft_;
  Edits& edits_;
  std::size_t stage_;
  std::size_t committed_;
  /// A node that is being replaced. It moves into its replacement if that contains its data.
  const Node* replaced_ = nullptr;
};

}  // namespace migrate
