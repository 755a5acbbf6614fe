#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/core/text.hpp"
#include "transforms/passes/conversion/table.hpp"
#include "transforms/views/index.hpp"

namespace migrate {

/// Anything that carries an API version or depends on one. Items name each other by position.
struct ConversionItem {
  enum class Role : std::uint8_t {
    Manifest,
    MergePatch,
    /// Names one object: `infrastructureRef`.
    Reference,
    /// An item of `ownerReferences`.
    Owner,
    /// Matches objects: a patch's target, a policy's resource selector.
    Selector,
    /// A version beside a kind in a place that is not known to be a plain reference.
    Unlisted,
    /// Has operations that point into objects.
    PatchPaths,
    /// Depends on the objects that it links to, and cannot follow every conversion of them.
    Obstacle,
    /// Stands for its links, so that many references to the same many objects stay linear.
    Set,
  };

  Role role = Role::Manifest;
  const IndexedFile* file = nullptr;
  const Node* node = nullptr;
  /// An `apiVersion`. Without it, `node` may have a `group` and a `version`.
  const Node* api_version = nullptr;
  /// After the stages so far.
  ApiVersion api;
  Interned kind;
  Interned name;
  std::string_view name_space;

  /// The item that it is written in, and stays unchanged with.
  std::size_t holder = npos;
  /// The items that it converts together with.
  std::vector<std::size_t> links;
  std::vector<Operation> operations;
  /// Positions in ConversionItems::uses: for a patch, where it is applied; for a manifest, the last
  /// patch of each build.
  std::vector<std::size_t> uses;
  /// For an obstacle: why it cannot follow a conversion, or "".
  std::function<std::string(const Conversion&)> objection;
  /// What a new version can cost here, or "".
  Interned risk;
  /// It may reach objects in another repository.
  bool targets_remote_base = false;
  /// A selector that misses some object only because of that object's version.
  bool misses_by_version = false;
  /// A selector of a policy, as opposed to one of a patch.
  bool is_policy_selector = false;
  /// A template chooses among several headers for the same map.
  bool shares_its_map = false;
  /// A person has to convert it, so later stages leave it alone.
  bool is_stuck = false;

  bool is_object() const { return role == Role::Manifest || role == Role::MergePatch; }
  /// Where its version, or failing that the item, stands.
  Location where() const;
};

/// One patch applied to one object.
struct PatchUse {
  /// A manifest, or a class's reference to one.
  std::size_t target = npos;
  /// The patch's item, or npos if its effect is not known.
  std::size_t patch = npos;
  /// The use that comes before it in the same build, or npos.
  std::size_t below = npos;
  bool is_certain = true;
  /// The patch's entry in a kustomization's list, if further entries can be written beside it.
  const Node* entry = nullptr;
};

/// The items of a repository that the table concerns, by position. They never move, because there
/// are too many to copy.
class ConversionItems {
 public:
  /// Takes the items of each file, whose holders count from the start of that file.
  explicit ConversionItems(std::vector<std::vector<ConversionItem>> by_file);
  ConversionItems(const ConversionItems&) = delete;
  ConversionItems(ConversionItems&&) = default;
  ConversionItems& operator=(const ConversionItems&) = delete;
  ConversionItems& operator=(ConversionItems&&) = default;
  ~ConversionItems() = default;

  std::size_t size() const { return all_.size(); }
  /// The items before this position are in the order of their files. The rest were added.
  std::size_t in_file_order() const { return all_.size() - added_.size(); }
  ConversionItem& operator[](std::size_t position) { return *all_[position]; }
  const ConversionItem& operator[](std::size_t position) const { return *all_[position]; }
  /// Returns its position.
  std::size_t add(ConversionItem item);

  std::vector<PatchUse> uses;

 private:
  std::vector<std::vector<ConversionItem>> by_file_;
  std::deque<ConversionItem> added_;
  std::vector<ConversionItem*> all_;
};

/// An `apiVersion` entry and the `kind` entry that it is for.
struct Header {
  const Node* api_version;
  const Node* kind;
};

/// A map's one header or, where a template repeats the keys, the pair in each branch. A version
/// that has no kind in its own branch is left out.
std::vector<Header> headers_of(const Node& map);

class VersionVariables;

/// The objects and references of one file. Their holders count from the start of the file.
/// `report` learns that the version beside any literal kind has been read.
std::vector<ConversionItem> items_in(const IndexedFile& file, const Index& index,
                                     const ConversionTable& table,
                                     const VersionVariables& variables, DiagnosticSink& report);

/// Adds the items of kustomize patches, Karmada's overriders and ClusterClass patches.
void add_patch_items(const Index& index, const ConversionTable& table, ConversionItems& items);

/// Adds items for what else writes into objects: wrappers, scripts, ytt overlays and a
/// kustomization's namespace.
void add_writer_items(const Index& index, ConversionItems& items);

/// A selector read from `group` and `version`, or from `apiVersion`.
ConversionItem selector_item(const IndexedFile& file, const Node& map);

}  // namespace migrate
