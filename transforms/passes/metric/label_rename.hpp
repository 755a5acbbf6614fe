#pragma once

#include <string>
#include <string_view>

#include "transforms/passes/metric/lineage.hpp"

namespace migrate {

/// What is known about a label that users may also set themselves.
struct Ownership {
  /// The label is so common that a query which names its successor too must mean the user's own.
  bool is_common = false;
  /// A place in the repository that sets it, if any.
  const Source* set_in = nullptr;
};

/// Renames the label of `lineage` in every query that carries it, and in what reads their results.
void rename_label(const Rule& rule, const Queries& queries, const Lineage& lineage,
                  Ownership ownership, std::string_view note, DiagnosticSink& report);

/// For a use of the label that stands beside no query.
std::string blind_use_message(const Rule& rule, const LabelChange& change);

/// Prometheus moves a metric's label aside under this prefix when the target has one of that name.
constexpr std::string_view kExported = "exported_";

}  // namespace migrate
