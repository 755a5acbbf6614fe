#pragma once

#include <memory>
#include <optional>

#include "transforms/model/pass.hpp"

namespace migrate {

std::unique_ptr<Pass> make_rename_metric_label(const Rules& rules, const Selection& selection);
std::unique_ptr<Pass> make_map_metric_value(const Rules& rules, const Selection& selection);
std::unique_ptr<Pass> make_report_metric_use(const Rules& rules, const Selection& selection);

/// How to report what is wrong before the rule's release but ordinary after it: as manual when the
/// upgrade is known to cross it, not at all when it is known to be over, and otherwise as a note.
inline std::optional<Level> level_by_running_release(const Rule& rule, const Selection& selection) {
  if (selection.crosses(rule.product, rule.breaks)) return Level::Manual;
  if (selection.from(rule.product)) return std::nullopt;
  return Level::Note;
}

}  // namespace migrate
