#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transforms/catalog/selection.hpp"
#include "transforms/engine/pending/pending_results.hpp"

namespace migrate {

constexpr std::string_view kIgnoreMark = "karmada-migrate: ignore";

/// Drops the findings that a comment or the configuration acknowledges, each with its whole change.
/// Comments that match nothing get a note; such entries of the configuration are returned.
std::vector<const IgnoreEntry*> apply_ignores(PendingResults& pending, const Selection& selection);

/// Says why an ignore of these rules had no effect.
std::string unused_ignore_message(std::string_view pattern, const Catalog& catalog);

/// The rule of those notes, or null when it is switched off.
const Rule* unused_ignore_rule(const Selection& selection);

}  // namespace migrate
