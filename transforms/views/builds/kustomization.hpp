#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/views/files/file_set.hpp"

namespace migrate {

constexpr std::array<std::string_view, 3> kKustomizationNames = {
    "kustomization.yaml", "kustomization.yml", "Kustomization"};

/// One layer of a build, and the paths that it names. Symbolic links have been followed.
struct Kustomization {
  enum class Type : std::uint8_t {
    Folder,     ///< `kustomize build` takes its folder.
    Component,  ///< It changes what the kustomization that includes it has gathered.
    Embedded,   ///< A Flux or Argo CD object describes it.
  };

  Type type = Type::Folder;
  const IndexedFile* file = nullptr;
  /// Where its paths start.
  std::string folder;
  /// The kustomization file's map, and then the map that Flux or Argo CD adds to it.
  std::vector<const Node*> specs;

  /// Every file that it reads itself, its own included. They need not exist.
  std::vector<std::string> files;
  /// Those of `files` that hold its resources.
  std::vector<std::string> resources;
  std::vector<const Kustomization*> bases;
  std::vector<const Kustomization*> components;
  /// Its bases and components, and the folders that hold its transformers and generators.
  std::vector<const Kustomization*> below;
  /// The configurations of its transformers.
  std::vector<const Node*> transformers;

  /// Why a copy of `files`, and of the files below, would not build by itself; or "".
  std::string obstacle;
  /// Some of its resources come from the network, a chart, a plugin or a file that cannot be seen.
  bool has_unseen_resources = false;
  bool is_included = false;

  /// The entries with this key, in any case, in each of `specs`.
  std::vector<const Node*> fields(std::string_view key) const;
  /// The items of those entries.
  std::vector<const Node*> items(std::string_view key) const;
};

/// Reads every kustomization file among `files`, and every Flux or Argo CD object that has patches.
std::deque<Kustomization> read_kustomizations(FileSet& files);

/// Whether an entry that may be a path holds YAML itself.
bool is_inline_yaml(std::string_view entry);

/// The repository path that an entry of a kustomization names, or nothing if it leaves the
/// repository.
std::optional<std::string> path_of_entry(FileSet& files, std::string_view folder,
                                         std::string_view entry);

}  // namespace migrate
