#pragma once

#include <map>
#include <string>
#include <string_view>

namespace migrate::test {

/// Takes any bytes. Throws std::logic_error when a property does not hold for them.
using FuzzTarget = void (*)(const std::string& input);

/// By the names that scripts/fuzz knows them by.
const std::map<std::string_view, FuzzTarget>& fuzz_targets();

}  // namespace migrate::test
