#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "transforms/views/files/object.hpp"

namespace migrate {

struct Kustomization;

/// One use of a path into an object.
struct Operation {
  enum class Verb : std::uint8_t {
    Add,
    Replace,
    Remove,
    Test,
    Reach,    ///< It reads or writes what is there, as a replacement does, and adds or removes
              ///< nothing.
    Unknown,  ///< Its effect is not modelled: `move` and `copy`.
  };

  Verb verb = Verb::Unknown;
  /// What goes when the operation is deleted.
  const Node* node = nullptr;
  /// The scalar that spells the path.
  const Node* path = nullptr;
  /// What is written there, if that is given as data.
  const Node* value = nullptr;
  /// Something is written there that cannot be seen.
  bool has_unseen_value = false;
  /// It needs the path's parent to exist.
  bool adds = false;
};

/// Anything that changes objects which are written elsewhere.
struct Patch {
  enum class Type : std::uint8_t {
    // Kustomize applies these, on its own or within Flux or Argo CD.
    Merge,
    Json,
    Paths,       ///< A replacement, a var or a transformer's field specification.
    Unreadable,  ///< A patch or a kustomization that cannot be read or parsed.
    // These are applied after the build and in an unknown order, so their positions cannot follow.
    OverridePolicy,
    ClusterClass,
    Script,  ///< A command such as `kubectl patch` or `yq`.
  };

  Type type = Type::Paths;
  /// The map that selects objects; for an override policy, the list of them. Null for a merge patch
  /// that selects by its own header, and for what may reach any object.
  const Node* selector = nullptr;
  /// A merge patch's map, a JSON patch's list, or what else a finding about the patch points at.
  const Node* body = nullptr;
  /// Its entry in a kustomization's list, or the transformer, policy or class that holds it.
  const Node* holder = nullptr;
  std::vector<Operation> operations;
  /// For an unreadable patch or a script: all that is known about it. Empty if nothing is.
  std::string_view text;
  /// The kustomization that applies it. A component's patches appear once for each that includes
  /// it.
  const Kustomization* scope = nullptr;

  /// The objects that it reaches, those that it may reach, and those that it misses only because
  /// its selector names another API version.
  std::vector<const Object*> targets;
  std::vector<const Object*> possible_targets;
  std::vector<const Object*> targets_at_other_version;
  /// It may reach objects that are not in the repository, such as those of a remote base.
  bool may_reach_unseen = false;

  /// All three kinds of target.
  std::vector<const Object*> meant_targets() const;
  bool is_json() const { return type == Type::Json; }
  bool is_merge() const { return type == Type::Merge; }
};

/// Reads the items of a JSON patch, or of a list of overriders, which call their verb `operator`.
void read_operations(const Node& list, std::vector<Operation>& operations);

/// The keys of the lists whose items the text counts, as in `args/2`, `args[2]` and `args.2`.
std::vector<std::string_view> counted_lists(std::string_view text);

}  // namespace migrate
