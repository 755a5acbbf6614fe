#include "transforms/engine/pending_results.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace migrate {

void Docket::withhold(Proposal& proposal, std::string_view reason, Level level) {
  std::unordered_set<const Source*> told;
  for (Remark& remark : proposal.remarks) {
    if (remark.level != Level::Fix || !told.insert(remark.where.source).second) continue;
    remarks.push_back({remark.rule, level, remark.where,
                       fmt::format("{}; left as it is because {}", remark.message, reason)});
  }
  proposal = {};
}

}  // namespace migrate
