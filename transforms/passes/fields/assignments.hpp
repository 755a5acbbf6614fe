#pragma once

#include <functional>

#include "transforms/edit/draft.hpp"
#include "transforms/model/diagnostics.hpp"
#include "transforms/views/builds/patch.hpp"
#include "transforms/views/helm/values.hpp"

namespace migrate {

/// Runs steps on a tree and a draft of it, and reports to a sink.
using RunSteps = std::function<void(const Node& root, Draft& draft, DiagnosticSink& report)>;

/// Runs steps on assignments such as those of `--set`, by way of the tree that they stand for.
/// Returns false, having reported nothing, if the steps do more than remove, rename and set values.
bool run_on_assignments(const Values& values, const RunSteps& run_steps, DiagnosticSink& report);

/// Runs steps on a part of a patch, and reports at `where` whatever they find or would edit.
/// Returns whether there was anything.
bool report_unedited(const Node& root, const RunSteps& run_steps, Location where,
                     DiagnosticSink& report);

/// The same for what one assignment, or one operation of a JSON patch, writes below the first keys
/// of its path. It is not edited, because the steps cannot see the rest of the object.
void report_on_assignment(const Setting& assignment, std::size_t skipped_keys,
                          const RunSteps& run_steps, DiagnosticSink& report);

}  // namespace migrate
