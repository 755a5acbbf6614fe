#include "transforms/passes/metric/label_variables.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/metric/unplaced.hpp"
#include "transforms/syntax/prose.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

/// What the name that ends at `offset` is set to: the rest of its line, and the list below it.
Span definition_after(std::string_view text, std::size_t offset) {
  if (!one_of(trim(text.substr(offset, 2)).substr(0, 1), {":", "=", "?"})) return {};
  std::size_t end = next_line(text, offset);
  while (text.substr(skip_blanks(text, end)).starts_with("- ")) end = next_line(text, end);
  return {offset, end};
}

/// The Helm values and environment variables that stand outside the strings of a parsed query.
std::set<std::string> variables_in(const Queries& queries, const Lineage& lineage) {
  static const RE2 variable(R"((?:\.Values\.(?:\w+\.)*(\w+)|\$\{?([A-Z][A-Z0-9_]+)))", RE2::Latin1);
  std::set<std::string> names;
  for (std::size_t number = 0; number < queries.size(); ++number) {
    const std::string_view text = queries[number].placed->node->text();
    const auto is_ours = [&](std::string_view word) { return lineage.carries(word); };
    if (!is_templated(text) || std::ranges::none_of(metric_words(text), is_ours)) continue;
    re2::StringPiece rest(text.data(), text.size());
    for (std::string value, environment;
         RE2::FindAndConsume(&rest, variable, &value, &environment);) {
      if (std::ranges::count(text.substr(0, text.size() - rest.size()), '"') % 2 == 0)
        names.insert(value + environment);
    }
  }
  return names;
}

/// Jsonnet, Terraform, Go and the like build a query from strings, so it is not parsed. Gives the
/// same text for the files of one such language, and "" for any other file.
std::string_view language_of_program(const IndexedFile& file) {
  const std::string_view extension = extension_of(file.path());
  if (!file.skip_reason.empty() || file.region().language == Language::Markdown ||
      one_of(extension, {"yaml", "yml", "json"}) || file.path().ends_with("_test.go"))
    return "";
  return extension == "libsonnet" ? "jsonnet" : extension;
}

/// The names that programs read near the lineage's series, by language.
using Constants = std::map<std::string_view, std::set<std::string_view>>;

Constants constants_in(const Queries& queries, const Lineage& lineage) {
  Constants constants;
  for (const Queries::InFile& file : queries.files()) {
    const std::string_view language = language_of_program(*file.indexed);
    if (language.empty()) continue;
    for (const std::string_view name : names_near_unplaced(file, lineage))
      constants[language].insert(name);
  }
  return constants;
}

/// Where a program gives one of the names the label alone, and to which.
std::vector<std::pair<std::string, Span>> find_constants(std::string_view text,
                                                         std::string_view label,
                                                         const std::set<std::string_view>& names) {
  static const RE2 definition(
      R"re((?:variable "(\w+)" \{[^}]*\bdefault|(\w+))\s*[:=]+\s*["'](\w+)["'])re", RE2::Latin1);
  std::vector<std::pair<std::string, Span>> found;
  re2::StringPiece rest(text.data(), text.size());
  for (std::string block, name, value;
       RE2::FindAndConsume(&rest, definition, &block, &name, &value);) {
    const std::size_t end = text.size() - rest.size() - 1;
    if (value == label && names.contains(block + name))
      found.emplace_back(block + name, Span(end - label.size(), end));
  }
  return found;
}

}  // namespace

std::vector<std::string> words_of_definitions(const Queries& queries, const Lineage& lineage) {
  const std::set<std::string> variables = variables_in(queries, lineage);
  std::vector<std::string> words(variables.begin(), variables.end());
  if (constants_in(queries, lineage).empty()) return words;
  for (const char quote : {'"', '\''}) words.push_back(quote + lineage.change().label + quote);
  return words;
}

void report_variables(const Rule& rule, const Queries& queries, const Lineage& lineage,
                      const Index& index, DiagnosticSink& report) {
  const LabelChange& change = lineage.change();
  const std::set<std::string> variables = variables_in(queries, lineage);
  const Constants constants = constants_in(queries, lineage);
  for (const IndexedFile* file : index.files()) {
    const std::string_view text = file->source.text();
    const auto tell = [&](std::string_view name, Span label) {
      if (is_prose(file->source, label.begin)) return;
      report.manual(rule, {&file->source, label},
                    fmt::format("{} puts the label {} into a query of metrics that lose it; if "
                                "no other query needs it, write {}",
                                name, change.label, change.successor));
    };
    for (const std::string& name : variables) {
      for (const Span word : find_word(text, name)) {
        const Span value = definition_after(text, word.end);
        const std::vector<Span> labels = find_name(value.of(text), change.label);
        if (!labels.empty()) tell(name, labels.front().shifted(value.begin));
      }
    }
    const auto names = constants.find(language_of_program(*file));
    if (names == constants.end() || !contains(text, change.label)) continue;
    for (const auto& [name, label] : find_constants(text, change.label, names->second))
      tell(name, label);
  }
}

}  // namespace migrate
