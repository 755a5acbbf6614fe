#pragma once

#include <string>
#include <vector>

#include "cmd/output/screen.hpp"
#include "transforms/catalog/catalog.hpp"

namespace migrate::cli {

using Rules = std::vector<const Rule*>;

/// One line a rule.
std::string rule_table(const Rules& rules);
/// One rule with its example and evidence.
std::string rule_page(const Rule& rule, const Catalog& catalog, const Screen& screen);
std::string rules_as_json(const Rules& rules);
/// A page of the rule reference, for one rule or more.
std::string rules_as_markdown(const Rules& rules, const Catalog& catalog);

}  // namespace migrate::cli
