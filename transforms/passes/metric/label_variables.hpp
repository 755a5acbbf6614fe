#pragma once

#include <set>
#include <string>

#include "transforms/passes/metric/lineage.hpp"

namespace migrate {

/// The Helm values and environment variables that can put a label's name into a query of the
/// lineage's series: those that stand outside its strings.
std::set<std::string> variables_in(const Queries& queries, const Lineage& lineage);

/// Reports where one of them is set to something that names the label.
void report_variables(const Rule& rule, const Queries& queries, const Lineage& lineage,
                      const Index& index, DiagnosticSink& report);

}  // namespace migrate
