#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace migrate::cli {

using Json = nlohmann::ordered_json;

/// Indented and in ASCII, so that it cannot drive a terminal. Bytes that are not UTF-8 are
/// replaced.
inline std::string json_text(const Json& value) {
  return value.dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

}  // namespace migrate::cli
