#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/views/files/object.hpp"

namespace migrate {

class Index;

constexpr std::array<std::string_view, 3> kKustomizationNames = {
    "kustomization.yaml", "kustomization.yml", "Kustomization"};

/// Something in a kustomization, a tool that embeds one or an override policy, aimed at objects.
struct Patch {
  /// The map that selects them by `group`, `version`, `kind` and `name`. Null for a merge patch
  /// that selects by its own header.
  const Node* selector = nullptr;
  /// A merge patch's map, or a JSON patch's list of operations. Null for the rest.
  const Node* body = nullptr;
  /// Scalars that hold a path into the objects: of a replacement, a var or a transformer.
  std::vector<const Node*> field_paths;
  /// JSON pointers that Karmada applies after the build, and after whatever other policies do.
  /// Their positions cannot be followed, so the lists that they count have to stay as they are.
  std::vector<const Node*> late_pointers;
  /// Names a patch file that exists but cannot be parsed.
  const Node* unreadable = nullptr;
  std::string_view unreadable_text;
  /// The manifests it reaches. Empty when the base is not in the repository.
  std::vector<const Object*> targets;
  /// The kustomization. Patches that share both `scope` and a target
  /// apply in the order of the list in Index::patches.
  const Node* scope = nullptr;
  /// The kustomizations below `scope`, whose patches apply before this one.
  std::shared_ptr<const std::vector<const Node*>> bases;

  /// Some of what the kustomization builds on lies in another repository.
  bool has_remote_base = false;

  bool is_json() const { return body != nullptr && body->is_list(); }
  bool is_merge() const { return body != nullptr && body->is_map(); }
};

/// Follows kustomizations to their resources and patches, pulling those files in.
std::vector<Patch> link_kustomize(Index& index);

/// The steps of a JSON pointer, unescaped.
std::vector<std::string> pointer_steps(std::string_view pointer);

}  // namespace migrate
