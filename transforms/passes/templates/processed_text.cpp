#include "transforms/passes/templates/processed_text.hpp"

#include <algorithm>
#include <set>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/gotemplate/pipeline.hpp"
#include "transforms/syntax/tree/template_actions.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"

namespace migrate {
namespace {

using Use = ProcessedText::Use;

bool calls_function(std::string_view code, Use use) {
  if (use == Use::Merged) return contains(code, "fromYaml");
  return contains(code, "sha256sum") || contains(code, "sha512sum") || contains(code, "sha1sum") ||
         contains(code, "adler32sum");
}

/// The names of the templates and files whose text an action passes to the function: directly,
/// through a variable, or as an argument of a named template that calls it.
std::vector<std::string_view> processed_in(std::string_view text, const Action& action,
                                           const Chart& chart, Use use) {
  const std::string_view code = action.span.of(text);
  const std::string_view before =
      Span(line_start(text, action.span.begin), action.span.begin).of(text);
  // An annotation that restarts pods renames nothing.
  if (!contains(code, "include") || is_template_comment(code) || contains(before, "checksum/"))
    return {};
  std::vector<std::string_view> names = strings_in(code);
  if (names.empty() || calls_function(code, use)) return names;
  if (const std::string_view variable = gotemplate::assigned_variable(code); !variable.empty()) {
    const Action* closer = closer_of(action.outer);
    const std::string_view scope =
        Span(action.span.end, closer == nullptr ? text.size() : closer->span.begin).of(text);
    const auto processes_it = [&](const Action& later) {
      return calls_function(later.span.of(scope), use) &&
             contains_word(later.span.of(scope), variable);
    };
    if (calls_function(scope, use) && std::ranges::any_of(find_actions(scope), processes_it))
      return names;
  }
  // A library chart that is handed a template's name merges it with a template of its own.
  const auto callee = chart.named_templates.find(names.front());
  const bool passes_them_on =
      callee == chart.named_templates.end()
          ? use == Use::Merged && !contains(code, "BasePath")
          : calls_function(callee->second.span.of(callee->second.region->text), use);
  names.erase(names.begin(), passes_them_on ? names.begin() + 1 : names.end());
  return names;
}

}  // namespace

ProcessedText::ProcessedText(const Charts& charts, Use use) {
  for (const Chart& chart : charts.all()) {
    std::vector<std::string_view> pending;
    for (const IndexedFile* file : chart.templates) {
      const std::string_view text = file->source.text();
      for (const Action& action : find_actions(text))
        std::ranges::copy(processed_in(text, action, chart, use), std::back_inserter(pending));
    }
    // What such text includes is part of it.
    const auto cover = [&](const Source& source, Span span) {
      spans_[&source].push_back(span);
      const std::string_view text = span.of(source.text());
      for (const Action& action : find_actions(text)) {
        if (contains(action.span.of(text), "include"))
          std::ranges::copy(strings_in(action.span.of(text)), std::back_inserter(pending));
      }
    };
    for (std::set<std::string_view> seen; !pending.empty();) {
      const std::string_view name = pending.back();
      pending.pop_back();
      if (!seen.insert(name).second) continue;
      if (const auto named = chart.named_templates.find(name); named != chart.named_templates.end())
        cover(*named->second.region->source, named->second.span);
      for (const IndexedFile* file : chart.templates) {
        if (base_name(file->path()) == base_name(name))
          cover(file->source, {0, file->source.text().size()});
      }
    }
  }
}

bool ProcessedText::covers(Location where) const {
  const auto found = spans_.find(where.source);
  return found != spans_.end() &&
         std::ranges::any_of(found->second, [&](Span span) { return span.contains(where.span); });
}

}  // namespace migrate
