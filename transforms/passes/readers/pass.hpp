#pragma once

#include <memory>

#include "transforms/model/pass.hpp"

namespace migrate::readers {

/// `reader`: reports the commands, health checks, policies and metric configurations that name
/// something which the new API version lacks. It never edits, because the version that they get
/// depends on the running release.
std::unique_ptr<Pass> make_reader_pass(const Rules& rules, const Selection& selection);

}  // namespace migrate::readers
