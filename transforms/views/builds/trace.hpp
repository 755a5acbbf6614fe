#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "transforms/core/text.hpp"
#include "transforms/views/builds/accumulation.hpp"

namespace migrate {

/// One use of a position in a list.
struct ListStep {
  Operation::Verb verb = Operation::Verb::Unknown;
  /// Null for a patch whose operations cannot be read.
  const Operation* operation = nullptr;
  /// The scalar with the position in it, and where. Without an operation, the patch.
  const Node* path = nullptr;
  Span digits;
  /// Empty for an addition at the end, a test of the whole list, and an unknown verb.
  std::optional<std::size_t> index;
};

/// What one build does to one list, in order.
struct ListHistory {
  /// Null when the list is not in the repository.
  const Node* list = nullptr;
  /// Its items before the first step. After a merge patch, they are written in several places.
  std::vector<const Node*> items;
  std::vector<ListStep> steps;
};

/// A patch that relies on an entry of its target being where it is.
struct EntryUse {
  enum class Type : std::uint8_t {
    Needs,       ///< The build fails without the entry, or the patch brings part of it back.
    Overwrites,  ///< An `add` operation.
    Merges,      ///< A merge patch has the same key.
    Compares,    ///< A `test` operation, which fails if anything within the entry changes.
    Fills,       ///< A replacement gives it a value from elsewhere.
    Deletes,     ///< Its `entry` is the whole object, since any layer may have written the field.
  };

  Type type = Type::Needs;
  /// The operation, or the merge patch's entry.
  const Node* user = nullptr;
  /// The operation's path, or again the merge patch's entry.
  const Node* path = nullptr;
  const Node* entry = nullptr;
  /// For a test: what other patches have written into the entry by then.
  std::vector<const Node*> merged_in;
  /// What is deleted.
  std::string key;
};

/// An operation on a container's flags, or a container of a merge patch, and the container that it
/// reaches.
struct ContainerUse {
  const Node* user = nullptr;
  const Patch* patch = nullptr;
  /// Null when the object is not in the repository.
  const Object* workload = nullptr;
  /// Where the container is first written, and the `command` that it has by then. Either may be
  /// missing.
  const Node* container = nullptr;
  const Node* command = nullptr;
};

/// A container as some build, and the override policies after it, leave it.
struct BuiltContainer {
  /// Its `command` and `args`, where they were last written whole.
  std::vector<const Node*> lists;
  /// All its words, whichever layer gives them.
  std::vector<const Node*> words;
};

/// A field outside `metadata` that a replacement writes.
struct ReplacedField {
  /// The item of `fieldPaths` that names it.
  const Node* path = nullptr;
  std::string_view old_text;
  /// The list or map that it is written in.
  const Node* holder = nullptr;
  /// Its object as it is built by then, in JSON.
  std::string before;
  std::string after;
};

/// What the patches of every build rely on. It comes from applying them to their targets.
struct PatchTrace {
  std::vector<ListHistory> lists;
  std::vector<EntryUse> entry_uses;
  std::vector<ContainerUse> container_uses;
  std::vector<BuiltContainer> containers;
  std::vector<ReplacedField> replaced_fields;
};

inline bool is_flag_list(std::string_view key) { return one_of(key, {"command", "args"}); }

PatchTrace trace_patches(const Accumulation& built);

}  // namespace migrate
