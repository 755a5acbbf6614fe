#pragma once

#include "cmd/arguments/command.hpp"
#include "transforms/core/repository.hpp"

namespace migrate::cli {

/// When the input is a KRM ResourceList, adds the options in its `functionConfig` (under `spec`, or
/// a ConfigMap's `data`) as if they had been typed before the real flags.
Arguments with_function_config(Arguments arguments, const File& input);

}  // namespace migrate::cli
