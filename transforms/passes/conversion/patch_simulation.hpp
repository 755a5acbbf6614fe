#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "transforms/passes/conversion/json_patches.hpp"
#include "transforms/passes/conversion/stage.hpp"

namespace migrate {

/// Applies patches to their targets as the builds do, and converts each result as a plain object.
/// That shows what a converted patch has to do. One serves one stage of one batch.
class PatchSimulation {
 public:
  struct Result {
    /// For each operation; a merge patch has one.
    std::vector<Transitions> steps;
    /// For the patch as a whole.
    Transitions whole;
    /// Why an object cannot be converted once it is patched, or "".
    std::string problem;
    Interned risk;
    /// The kind of some target.
    Interned kind;
  };
  /// The positions of a patch's operations, in the order in which to apply them. Empty for the
  /// written one.
  using Order = std::vector<std::size_t>;

  explicit PatchSimulation(const Stage& stage) : stage_(stage) {}

  /// Nothing if it is not known, for some target, what lies under the patch.
  std::optional<Result> run(std::size_t patch, const Order& order = {});

 private:
  /// The forms that an object may have. Where patches may or may not apply, the first has none of
  /// them, the last has all, and the others have one each. Empty if they are not known.
  using Forms = std::vector<Json>;
  struct Converted {
    Json value;
    std::string problem;
    Interned risk;
  };

  std::size_t manifest_of(const PatchUse& use) const;
  const Forms& forms_under(const PatchUse& use);
  const Forms& forms_after(std::size_t position);
  /// The object before the patch and after each of its steps. Empty if one fails.
  std::vector<Json> history(const Json& object, std::size_t patch, const Order& order = {});
  const Converted& converted(const Json& object, std::size_t manifest);
  void add_transitions(const std::vector<Json>& objects, const PatchUse& use, Result& result);

  const Stage& stage_;
  std::map<std::size_t, Forms> of_target_;
  std::map<std::size_t, Forms> after_use_;
  std::map<std::size_t, Json> patches_;
  std::map<std::pair<std::size_t, Json>, Converted> converted_;
};

/// A merge patch as data, without its header and its metadata.
Json merge_patch_data(const Node& body, const Draft& draft);

/// The operations of a patch, each once although `move` and `copy` have two paths.
std::vector<const Operation*> main_operations(const ConversionItem& patch);

/// Whether an operation is on the header or the metadata, which layers change in ways that are not
/// simulated.
bool is_on_header(const Json& operation);

/// An operation as data. One on the header gives null.
Json operation_data(const Operation& operation, const Draft& draft);

}  // namespace migrate
