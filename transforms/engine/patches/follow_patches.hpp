#pragma once

#include "transforms/model/diagnostics.hpp"
#include "transforms/views/commands/patch_trace.hpp"
#include "transforms/views/index.hpp"

namespace migrate::flags {

/// Moves everything in `found` to `report`, keeping the patches that count on edited lists right.
///
/// A position in a patch depends on every item that comes or goes before it, so the proposals that
/// decide one position are joined, with its new value, into a single proposal. Any choice among the
/// resulting proposals therefore builds. Where a patch cannot follow, they become manual findings.
void keep_patches_aimed(Report found, const PatchTrace& trace, const Index& index, Report& report);

}  // namespace migrate::flags
