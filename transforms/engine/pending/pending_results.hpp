#pragma once

#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "transforms/model/by_place.hpp"
#include "transforms/model/diagnostics.hpp"
#include "transforms/views/index.hpp"

namespace migrate {

/// Everything that the passes found, while the engine's stages decide what becomes of it.
struct PendingResults : DiagnosticSink {
  explicit PendingResults(const Index& of_index) : index(&of_index) {}

  /// Withholds the fixes and all that depend on them, and reports each place that they would have
  /// mended. `reason` ends "left as it is because ...". Other rules' fixes are reported as manual.
  void withhold(const std::vector<Fix*>& roots, Interned reason, Level level = Level::Manual);
  /// The same without a word, for fixes that the user has acknowledged.
  static void drop(const std::vector<Fix*>& roots);

  /// The fixes that are not withheld, grouped into changes. Both are in the order of the passes.
  std::vector<std::vector<Fix*>> changes();

  /// The fixes that are not withheld, and are wrong unless the rest of their object follows. One
  /// that only deletes, or writes out a default, is right by itself.
  ByPlace<Fix*> fixes_that_need_their_layers();

  const Index* index;

 private:
  /// Each is reported once. An object that is converted in several stages has a fix for each stage.
  std::set<std::pair<const Source*, Span>> withheld_places_;
};

/// What a withheld fix would have mended: its message, less what `withhold` has added.
std::string_view without_reason(Interned message);

}  // namespace migrate
