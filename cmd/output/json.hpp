#pragma once

#include <cstddef>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>

#include "cmd/output/outcome.hpp"
#include "cmd/output/screen.hpp"

namespace migrate::cli {

using Json = nlohmann::ordered_json;

/// Indented and in ASCII, so that it cannot drive a terminal. Bytes that are not UTF-8 are
/// replaced.
inline std::string json_text(const Json& value) {
  return value.dump(2, ' ', true, Json::error_handler_t::replace) + '\n';
}

/// Prints `json_text(whole)`, with `count` items in its one empty list named `key`. Each item is
/// made when it is printed, because a tree of them all takes several times the size of its text.
void print_json(const Screen& screen, const Json& whole, std::string_view key, std::size_t count,
                const std::function<Json(std::size_t)>& item);

/// `-o json`. The entries of `more` come last.
void print_json_findings(const Outcome& outcome, const Screen& screen,
                         const Json& more = Json::object());

}  // namespace migrate::cli
