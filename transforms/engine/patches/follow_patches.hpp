#pragma once

#include "transforms/model/diagnostics.hpp"
#include "transforms/views/commands/patch_trace.hpp"
#include "transforms/views/index.hpp"

namespace migrate::flags {

/// Moves everything in `found` to `report`, keeping the patches that count on edited lists right.
///
/// A position in a patch depends on every item that comes or goes before it, so the fixes that
/// decide one position are joined, with its new value, into a single fix. Any choice among the
/// resulting fixes therefore builds. Where a patch cannot follow, they become manual findings.
void follow_patches(DiagnosticSink found, const PatchTrace& trace, const Index& index,
                    DiagnosticSink& report);

}  // namespace migrate::flags
