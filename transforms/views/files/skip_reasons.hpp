#pragma once

#include <string_view>

#include "transforms/syntax/tree/source.hpp"

namespace migrate {

/// Why a file is old on purpose or not the user's to edit, or "".
std::string_view reason_to_skip(const Source& source);

/// Whether SOPS encrypted any of its values.
bool is_encrypted(const Source& source);

}  // namespace migrate
