#include "transforms/engine/filled_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "transforms/core/move_all.hpp"
#include "transforms/core/text.hpp"
#include "transforms/engine/migration.hpp"
#include "transforms/model/by_place.hpp"
#include "transforms/views/builds/replacements.hpp"
#include "transforms/views/templates/filled_template.hpp"

namespace migrate {
namespace {

/// The lines of `span`. A value that starts its line takes in the line of its key.
Span lines_around(std::string_view text, Span span) {
  const std::size_t before = text.substr(0, span.begin).find_last_not_of(" \t\r\n");
  return {line_start(text, char_at(text, before) == ':' ? before : span.begin),
          line_end(text, span.end)};
}

/// The fill that a finding lies in or, failing that, the first on its line or below its key.
const FilledText::Fill* fill_at(const FilledText& filled, Span found) {
  for (const bool is_exact : {true, false}) {
    const auto fill = std::ranges::find_if(filled.fills, [&](const auto& each) {
      return (is_exact ? each.span : lines_around(filled.text, each.span)).overlaps(found);
    });
    if (fill != filled.fills.end()) return &*fill;
  }
  return nullptr;
}

/// The fill that brings a finding about. An edit of a value may be refused for a field beside it,
/// so a refusal that the template alone does not get goes to the nearest fill.
const FilledText::Fill* cause_of(const Finding& finding, const FilledText& filled,
                                 const ByPlace<const Rule*>& said) {
  if (const FilledText::Fill* fill = fill_at(filled, finding.span)) return fill;
  if (finding.level != Level::Manual || finding.rule->shape != "fields" || !filled.is_template ||
      has(said.within(filled.around), finding.rule))
    return nullptr;
  return &*std::ranges::min_element(filled.fills, {}, [&](const FilledText::Fill& fill) {
    return std::max(fill.span.begin, finding.span.begin) -
           std::min(fill.span.begin, finding.span.begin);
  });
}

/// Where each rule has a fix or needs a person.
ByPlace<const Rule*> rules_by_place(const PendingResults& pending) {
  ByPlace<const Rule*> rules;
  const auto add = [&](const Diagnostic& diagnostic) {
    if (diagnostic.level != Level::Note) rules.add(diagnostic.where, diagnostic.rule);
  };
  std::ranges::for_each(pending.diagnostics, add);
  for (const Fix& fix : pending.fixes) std::ranges::for_each(fix.diagnostics, add);
  return rules;
}

/// The rule's other edits, such as a new subcommand, could take away the reason to report the
/// value.
void block_beside(const ByPlace<Fix*>& fixes, Location around, const Rule& rule,
                  Location reported) {
  for (Fix* fix : fixes.within(around)) {
    if (fix->rule == &rule && fix->blocker.empty()) fix->blocker = needs_person_at(reported);
  }
}

/// With a replacement's word among them, the rule needs a person for flags that it edits without.
void block_in_replaced_list(const FilledText& filled, const Rule& rule, PendingResults& pending) {
  const auto is_there = [&](const Diagnostic& diagnostic) {
    return diagnostic.where.source == filled.around.source &&
           filled.around.span.contains(diagnostic.where.span);
  };
  for (Fix& fix : pending.fixes) {
    if (fix.rule == &rule && fix.blocker.empty() && std::ranges::any_of(fix.diagnostics, is_there))
      fix.blocker = fmt::format("the replacement at {} changes the flags beside it",
                                place_text(filled.fills.front().user));
  }
}

}  // namespace

void report_filled_values(Index& index, const Selection& selection, PendingResults& pending) {
  std::vector<FilledText> all = fill_chart_templates(index);
  std::vector<FilledText> replaced = fill_replacements(index, index.builds());
  move_all(replaced, all);
  if (all.empty()) return;
  std::vector<File> files;
  std::map<std::string, const FilledText*, std::less<>> by_path;
  for (const FilledText& filled : all) {
    files.push_back({fmt::format("{:06}/{}", files.size(), filled.name), filled.text});
    by_path[files.back().path] = &filled;
  }
  MemoryRepository repository(std::move(files));
  // The other shapes find their words wherever they stand, and a log level in values was chosen.
  const auto reads_filled = [](const Rule& rule) {
    return one_of(rule.shape,
                  {kCommandLineShape, "fields", "webhooks", "chart-option", "chart-value",
                   "chart-default", "chart-image", "installer-upgrade"}) &&
           !rule.sets_verbosity;
  };
  const Migration migration(selection.narrowed(reads_filled), repository);
  ByPlace<const Rule*> said = rules_by_place(pending);
  const ByPlace<Fix*> fixes = pending.fixes_that_need_their_layers();
  for (const Finding& finding : migration.findings()) {
    const auto filled = by_path.find(finding.path);
    if (finding.level == Level::Note || filled == by_path.end()) continue;
    const FilledText::Fill* fill = cause_of(finding, *filled->second, said);
    if (fill == nullptr) {
      if (finding.level == Level::Manual && finding.rule->shape == kCommandLineShape &&
          !filled->second->is_template)
        block_in_replaced_list(*filled->second, *finding.rule, pending);
      continue;
    }
    const Location user{fill->user.source,
                        lines_around(fill->user.source->text(), fill->user.span)};
    if (has(said.within(fill->origin), finding.rule) || has(said.within(user), finding.rule))
      continue;
    const std::string_view text = fill->origin.source->text();
    const std::size_t begin = text.find_first_not_of(" \t\r\n", fill->origin.span.begin);
    const Location where{fill->origin.source, {begin, line_end(text, begin)}};
    const bool is_own_text = where.source == user.source && user.span.contains(begin);
    const std::string in_use = is_own_text ? "" : place_text(fill->user) + " uses this, and there ";
    const std::string_view what = without_reason(finding.message);
    const bool is_edit = finding.level == Level::Fix || what != finding.message.view();
    pending.manual(
        *finding.rule, where,
        fmt::format("{}{}{}", in_use, what, is_edit ? "; make the edit here by hand" : ""));
    said.add(where, finding.rule);
    if (finding.rule->shape == kCommandLineShape)
      block_beside(fixes, filled->second->around, *finding.rule, where);
  }
}

}  // namespace migrate
