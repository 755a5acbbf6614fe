#include "transforms/engine/pending_results.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace migrate {

void PendingResults::withhold(Fix& fix, std::string_view reason, Level level) {
  std::unordered_set<const Source*> told;
  for (Diagnostic& diagnostic : fix.diagnostics) {
    if (diagnostic.level != Level::Fix || !told.insert(diagnostic.where.source).second) continue;
    diagnostics.push_back(
        {diagnostic.rule, level, diagnostic.where,
         fmt::format("{}; left as it is because {}", diagnostic.message, reason)});
  }
  fix = {};
}

}  // namespace migrate
