#pragma once

#include "cmd/system/files.hpp"

namespace migrate::cli {

/// Gives a new file the access list and the extended attributes of another. Returns false, with
/// `errno` set, when it cannot. POSIX has no call for this, so each system has its own code.
bool copy_attributes(const Descriptor& from, const Descriptor& to);

}  // namespace migrate::cli
