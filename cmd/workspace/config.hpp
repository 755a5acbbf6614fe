#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/catalog/options.hpp"

namespace migrate::cli {

constexpr std::string_view kConfigName = ".karmada-migrate.yaml";

/// The contents of .karmada-migrate.yaml. Its keys are the names of the flags, so its values are
/// kept as text and go through the same code as theirs.
struct Config {
  struct Value {
    std::string key;
    std::string text;
    /// `file:line`, for errors.
    std::string place;
  };

  /// A list gives one value for each item, and a map one `key=value` for each entry.
  std::vector<Value> values;
  std::vector<IgnoreEntry> ignores;
};

/// `name` is what errors call the file. Throws std::runtime_error, with the line of the mistake.
Config read_config(const std::string& text, const std::string& name);

}  // namespace migrate::cli
