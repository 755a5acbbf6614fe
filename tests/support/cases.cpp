#include "tests/support/cases.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <filesystem>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/yaml_scalar.hpp"

namespace migrate::test {
namespace {

void read_header_line(std::string_view line, Case& into) {
  const std::string_view key = line.substr(0, line.find(": "));
  if (!one_of(key, {"args", "compare", "reported", "skipped", "quiet", "manual", "note", "silent"}))
    return;
  for (const std::string_view word :
       split(trim(line.substr(std::min(key.size() + 1, line.size()))), ' ')) {
    into.header[std::string(key)].emplace_back(word);
  }
}

Case read_case(const std::filesystem::path& path) {
  Case read = parse_case(read_file(path));
  read.snapshot_path = std::filesystem::path(path).replace_extension(".findings");
  read.name = path.parent_path().filename().string() + '_' + path.stem().string();
  std::replace_if(
      read.name.begin(), read.name.end(), [](char c) { return !is_identifier(c); }, '_');
  return read;
}

/// JSON, which Kubernetes turns YAML into, has only strings for keys.
std::string spell_key(const YAML::Node& key) {
  return key.IsScalar() ? key.Scalar() : YAML::Dump(key);
}

std::string spell_data(const YAML::Node& node) {
  if (node.IsNull()) return "null";
  if (node.IsScalar()) return spell_scalar_data(node.Scalar(), node.Tag() == "?");
  std::vector<std::string> entries;
  for (const auto& entry : node) {
    entries.push_back(node.IsMap() ? spell_key(entry.first) + ": " + spell_data(entry.second)
                                   : spell_data(entry));
  }
  return spell_collection_data(std::move(entries), node.IsMap());
}

}  // namespace

std::vector<std::string> Case::words(const std::string& key) const {
  const auto found = header.find(key);
  return found == header.end() ? std::vector<std::string>{} : found->second;
}

Case parse_case(std::string_view text) {
  Case read;
  std::string* file = nullptr;
  for (std::size_t at = 0; at < text.size(); at = next_line(text, at)) {
    const std::string_view line = Span(at, next_line(text, at)).of(text);
    if (line.starts_with("-- ") && line.ends_with(" --\n")) {
      const std::string name(line.substr(3, line.size() - 7));
      file = name.starts_with("want/") ? &read.want[name.substr(5)] : &read.given[name];
    } else if (file != nullptr) {
      file->append(line);
    } else {
      read_header_line(line, read);
    }
  }
  read.want.insert(read.given.begin(), read.given.end());
  return read;
}

std::vector<Case> cases_in(const std::string& folder) {
  std::vector<Case> found;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".txtar") found.push_back(read_case(entry.path()));
  }
  std::sort(found.begin(), found.end(),
            [](const Case& a, const Case& b) { return a.name < b.name; });
  return found;
}

const std::vector<Case>& all_cases() {
  static const std::vector<Case> cases = cases_in(PROJECT_ROOT "/testdata/cases");
  return cases;
}

bool is_data_file(const std::string& path) {
  return one_of(extension_of(path), {"yaml", "yml", "json"});
}

std::string spell_scalar_data(const std::string& value, bool is_plain) {
  return is_plain && reads_as_non_string(value) ? value : '"' + value + '"';
}

std::string spell_collection_data(std::vector<std::string> entries, bool is_map) {
  if (is_map) std::sort(entries.begin(), entries.end());
  std::string text = is_map ? "{\n" : "[\n";
  for (const std::string& entry : entries) text += entry + '\n';
  return text + (is_map ? '}' : ']');
}

std::string as_data(const std::string& text) {
  try {
    std::vector<std::string> documents;
    for (const YAML::Node& document : YAML::LoadAll(text)) {
      if (!document.IsNull()) documents.push_back(spell_data(document));
    }
    return spell_collection_data(std::move(documents), false);
  } catch (const YAML::Exception&) {
    return {};
  }
}

}  // namespace migrate::test
