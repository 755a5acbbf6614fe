#include "transforms/passes/metric/label_variables.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "transforms/core/text.hpp"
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

}  // namespace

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

void report_variables(const Rule& rule, const Queries& queries, const Lineage& lineage,
                      const Index& index, DiagnosticSink& report) {
  const LabelChange& change = lineage.change();
  for (const std::string& name : variables_in(queries, lineage)) {
    for (const IndexedFile* file : index.files()) {
      const std::string_view text = file->source.text();
      for (const Span word : find_word(text, name)) {
        const Span value = definition_after(text, word.end);
        const std::vector<Span> labels = find_name(value.of(text), change.label);
        if (labels.empty() || is_prose(file->source, word.begin)) continue;
        report.manual(rule, {&file->source, labels.front().shifted(value.begin)},
                      fmt::format("{} puts the label {} into a query of metrics that lose it; if "
                                  "no other query needs it, write {}",
                                  name, change.label, change.successor));
      }
    }
  }
}

}  // namespace migrate
