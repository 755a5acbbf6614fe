#pragma once

#include "transforms/passes/conversion/table.hpp"
#include "transforms/views/builds/patch.hpp"

namespace migrate {

/// Reports each field that a conversion moves or removes, in an object that is at the new version
/// already.
void report_old_fields(const Object& object, const ConversionTable& table, DiagnosticSink& report);

/// The same for the fields that a patch's operations write into such an object.
void report_old_fields(const Patch& patch, const ConversionTable& table, DiagnosticSink& report);

}  // namespace migrate
