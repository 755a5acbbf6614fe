#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "transforms/views/commands/programs.hpp"

namespace migrate {

class Index;

/// One use of a position in a list.
struct ListStep {
  enum class Verb : std::uint8_t {
    Add,
    Replace,
    Remove,
    Test,
    Reach,    ///< A path that leads into the item, or a replacement that writes it.
    Unknown,  ///< Its effect on the list is not modelled.
  };

  Verb verb = Verb::Unknown;
  /// The JSON patch operation, or the scalar that holds a field path.
  const Node* operation = nullptr;
  /// The scalar with the position in it, and where.
  const Node* path = nullptr;
  Span digits;
  /// Empty for the end of the list.
  std::optional<std::size_t> index;
};

/// What one kustomize build does to one list, in order.
struct ListHistory {
  /// Null when the list is not in the repository.
  const Node* list = nullptr;
  std::vector<ListStep> steps;
};

/// The result of playing every kustomization's patches over their targets.
struct PatchTrace {
  /// An operation on a map's entry, which fails or comes back if that entry goes without it.
  struct EntryUse {
    const Node* operation;
    const Node* entry;
  };

  std::vector<ListHistory> lists;
  std::vector<EntryUse> entry_uses;
  /// For an operation on a container's flags, or a container of a merge patch: what runs in each
  /// container that it reaches. Null stands for an unknown program.
  std::unordered_map<const Node*, std::vector<ProgramRef>> programs;
};

PatchTrace trace_patches(const Index& index, const Programs& programs);

/// A JSON pointer that leads to containers: `.../containers[/POSITION[/KEY[/ITEM]]]`.
struct ContainerPath {
  /// `containers` or `initContainers`.
  std::string_view group;
  /// The steps after it, as views into the pointer.
  std::vector<std::string_view> steps;

  static std::optional<ContainerPath> parse(std::string_view pointer, char separator = '/');
  /// Whether it leads to `command` or `args`, or into one of them.
  bool is_flags() const;
};

}  // namespace migrate
