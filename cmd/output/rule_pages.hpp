#pragma once

#include <string>
#include <vector>

#include "cmd/output/screen.hpp"
#include "transforms/catalog/rule.hpp"

namespace migrate::cli {

using Rules = std::vector<const Rule*>;

/// One line a rule.
std::string rule_table(const Rules& rules);
/// One rule with its example and evidence.
std::string rule_page(const Rule& rule, const Screen& screen);
std::string rules_as_json(const Rules& rules);
/// The rule reference, docs/rules.md.
std::string rules_as_markdown(const Rules& rules);

}  // namespace migrate::cli
