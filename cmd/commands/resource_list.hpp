#pragma once

#include "cmd/arguments/command.hpp"
#include "cmd/output/screen.hpp"
#include "transforms/core/repository.hpp"

namespace migrate::cli {

/// When the input is a KRM ResourceList, adds the options in its `functionConfig` (under `spec`, or
/// a ConfigMap's `data`) as if they had been typed before the real flags.
/// An unknown option is an error in the kind KarmadaMigrate. Other kinds may be shared with other
/// functions, and get a warning.
Arguments with_function_config(Arguments arguments, const File& input, const Screen& err);

}  // namespace migrate::cli
