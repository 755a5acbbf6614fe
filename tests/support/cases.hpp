#pragma once

#include <map>
#include <ostream>
#include <string>
#include <vector>

#include "tests/support/trial.hpp"

namespace migrate::test {

/// A small repository and its right result, from a `.txtar` file. See testdata/README.md.
struct Case {
  /// `area_file_name`, as a test may be called.
  std::string name;
  /// The file beside it that lists every finding.
  std::string snapshot_path;
  std::map<std::string, std::vector<std::string>> header;
  Files given;
  /// All files, those that stay included.
  Files want;

  std::vector<std::string> words(const std::string& key) const;
  Options options() const { return options_from(words("args")); }
};

inline std::ostream& operator<<(std::ostream& out, const Case& c) { return out << c.name; }

Case parse_case(std::string_view text);
std::vector<Case> cases_in(const std::string& folder);
/// Every case in testdata/cases.
const std::vector<Case>& all_cases();

/// Whether the name is that of a YAML or JSON file.
bool is_data_file(const std::string& path);

/// The documents as yaml-cpp, a parser that the product does not use for them, reads them: keys
/// sorted, aliases expanded. Empty when it cannot.
std::string as_data(const std::string& text);
/// The parts of that spelling.
std::string spell_scalar_data(const std::string& value, bool is_plain);
std::string spell_collection_data(std::vector<std::string> entries, bool is_map);

}  // namespace migrate::test
