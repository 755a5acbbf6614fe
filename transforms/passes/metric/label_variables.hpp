#pragma once

#include <string>
#include <vector>

#include "transforms/passes/metric/lineage.hpp"

namespace migrate {

/// A Helm value, an environment variable or a program's constant can put a label's name into a
/// query of the lineage's series. These words are in the files that may set one.
std::vector<std::string> words_of_definitions(const Queries& queries, const Lineage& lineage);

/// Reports where one of them is set to something that names the label.
void report_variables(const Rule& rule, const Queries& queries, const Lineage& lineage,
                      const Index& index, DiagnosticSink& report);

}  // namespace migrate
