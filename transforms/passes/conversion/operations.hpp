#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "transforms/passes/conversion/build_patches.hpp"
#include "transforms/passes/conversion/patch_simulation.hpp"
#include "transforms/passes/conversion/stage.hpp"
#include "transforms/passes/conversion/translation.hpp"

namespace migrate {

/// Converts the operations of one patch in one stage.
class OperationConverter {
 public:
  OperationConverter(const Stage& stage, std::size_t position, StageResult& attempt)
      : stage_(stage),
        position_(position),
        item_((*stage.items)[position]),
        targets_(stage.targets_of(position)),
        attempt_(attempt),
        before_(stage.draft_before(position)),
        draft_(before_) {}

  void run(const std::set<const Conversion*>& reached);

 private:
  JsonWriter writer() { return {draft_, attempt_.fix.edits, stage_.number}; }
  bool is_in_class() const { return item_.holder != npos; }

  // operations.cpp follows each path by itself.
  PathTranslation translate(const Operation& operation, const Conversion* conversion) const;
  /// Points one operation at its field's new place, and converts its value.
  void follow_path(const Operation& operation, const std::set<const Conversion*>& reached,
                   bool is_simulated);
  bool loses_field(const FieldPath& before, const FieldPath& after) const;
  /// An entry under `namespace` in a transformer's configuration.
  static bool is_namespace_field_spec(const Operation& operation);
  void take(const Operation& operation, Edits& edits, std::string message);

  // operation_solving.cpp mends what the simulation of the builds shows to be wrong.
  /// Rewrites the operations that would not give the converted object.
  void correct(PatchSimulation::Result simulated);
  Json data_of(const std::vector<const Operation*>& operations) const;
  /// The size of the converted operations, or `npos` if one cannot be converted in this order.
  std::size_t text_needed(const std::vector<const Operation*>& operations,
                          const PatchSimulation::Order& order,
                          const PatchSimulation::Result& result) const;
  /// A class can add an item only at an end of a list. Operations that add arguments to one map can
  /// run in any order, so they take the one that needs the least text.
  void order_arguments(std::vector<const Operation*>& operations,
                       PatchSimulation::Result& simulated);
  /// Returns whether the builds that use the patch can each be given what they need.
  bool share(const Operation& operation, const Transitions& transitions, BuildPatches& builds);
  /// Returns false if no list of operations makes all the transitions.
  bool solve(const Operation& operation, const Transitions& transitions);
  bool add_parents(const Operation& operation, const Json& data, const Transitions& transitions);
  /// Puts the operations of a solution in the place of one. Returns false if that cannot be
  /// written.
  bool write(const Operation& operation, const Json& data, Json solution);
  /// The engine withholds the removal of an entry that a patch uses, unless the same change writes
  /// that path. The simulation has shown that the path is still right, so it is written as it is.
  void confirm_path(const Operation& operation);

  const Stage& stage_;
  std::size_t position_;
  const ConversionItem& item_;
  std::vector<std::size_t> targets_;
  StageResult& attempt_;
  const Draft before_;
  Draft draft_;
  /// By operation: why a person has to convert it, and how it is converted.
  std::map<const Node*, std::string> problems_;
  std::map<const Node*, std::string> changes_;
};

}  // namespace migrate
