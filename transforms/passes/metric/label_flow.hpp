#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/core/text_edit.hpp"
#include "transforms/views/metrics/query_site.hpp"

namespace migrate {

/// A label that some metrics lose.
struct LabelChange {
  std::string label;
  /// The label that takes its place, if any.
  std::string_view successor;
  /// Some releases expose both, so a query that drops only one still tells series apart.
  bool overlaps = false;
};

/// Where the label on a result can come from. With nothing set, the result lacks it.
struct Origin {
  /// From a metric that loses it.
  bool ours = false;
  /// From another metric, if that has such a label at all, or from the query itself.
  bool foreign = false;
  /// The query shows that the foreign label is really there.
  bool shown = false;
  /// From a metric that cannot be identified and may be one of ours.
  bool unknown = false;
  /// Ours, but its successor was dropped or overwritten on the way.
  bool parted = false;

  bool concerns_us() const { return ours || unknown; }
  Origin& operator|=(const Origin& other);
  friend bool operator==(const Origin&, const Origin&) = default;
};

/// Why a use of the label on such a result can be neither renamed nor left. Or "".
std::string obstacle(const Origin& origin, const LabelChange& change);

/// What following one label through one query found. Its views point into the query.
struct Trace {
  struct Doubt {
    std::string_view at;
    std::string why;
    /// It matters only if the label is renamed somewhere.
    bool latent = false;
  };

  Origin result;
  /// Where the query names our label, and the edits that would name its successor instead.
  std::vector<std::string_view> uses;
  TextEdits edits;
  std::vector<Doubt> doubts;
  /// A variable chooses the labels that our series are grouped or matched by.
  bool has_variable_label = false;
};

using OriginOf = std::function<Origin(const promql::Term& selector)>;

/// Works out which parts of a parsed query carry the label of `change`.
Trace trace_label(const PlacedQuery& placed, const LabelChange& change, const OriginOf& origin_of);

}  // namespace migrate
