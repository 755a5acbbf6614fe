#include "transforms/engine/chart_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/engine/migration.hpp"
#include "transforms/views/templates/charts.hpp"
#include "transforms/views/templates/filled_template.hpp"

namespace migrate {
namespace {

struct Filled {
  const Source* original;
  FilledTemplate filled;
};

/// By a path for each, in which the first folder tells the sets of values apart.
using FilledByPath = std::map<std::string, Filled, std::less<>>;

void fill_chart(Index& index, const std::string& folder, FilledByPath& all) {
  // All of them, since the words that a rule looks for may be in the values alone.
  const auto is_template = [](std::string_view path) {
    return one_of(extension_of(path), {"yaml", "yml", "tpl"});
  };
  Definitions definitions;
  std::vector<const Source*> templates;
  for (const IndexedFile* file : index.load_below(resolve_path(folder, "templates"), is_template)) {
    add_definitions(file->source, definitions);
    if (file->is_in_scope() && contains(file->source.text(), "{{") && !file->objects.empty())
      templates.push_back(&file->source);
  }
  const std::vector<const Node*> values = load_values(index, folder);
  for (const Source* source : templates) {
    std::string with_defaults;
    for (std::size_t i = 0; i < values.size(); ++i) {
      FilledTemplate filled = fill_template(*source, {values[i], values.front()}, definitions);
      if (i == 0) with_defaults = filled.text;
      if (!filled.fills.empty() && (i == 0 || filled.text != with_defaults))
        all.emplace(fmt::format("{}/{}/{}", i, source->number, base_name(source->path())),
                    Filled{source, std::move(filled)});
    }
  }
}

FilledByPath fill_templates(Index& index) {
  std::set<std::string> charts;
  // A copy, since charts are loaded.
  for (const IndexedFile* file : std::vector(index.files())) {
    if (!file->is_in_scope()) continue;
    if (auto folder = chart_folder_of(index, file->path())) charts.insert(std::move(*folder));
    if (base_name(file->path()) == "values.yaml") charts.emplace(folder_of(file->path()));
  }
  FilledByPath all;
  for (const std::string& folder : charts) fill_chart(index, folder, all);
  return all;
}

Span lines_around(std::string_view text, Span span) {
  return {line_start(text, span.begin), line_end(text, span.end)};
}

/// The fill that a finding lies in or, failing that, the first on its line.
const FilledTemplate::Fill* fill_at(const FilledTemplate& filled, Span found) {
  for (const Span span : {found, lines_around(filled.text, found)}) {
    const auto fill = std::ranges::find_if(
        filled.fills, [&](const auto& each) { return each.span.overlaps(span); });
    if (fill != filled.fills.end()) return &*fill;
  }
  return nullptr;
}

/// Where each rule has something to say.
class Said {
 public:
  explicit Said(const PendingResults& pending) {
    for (const Diagnostic& diagnostic : pending.diagnostics) add(diagnostic);
    for (const Fix& fix : pending.fixes) {
      for (const Diagnostic& diagnostic : fix.diagnostics) add(diagnostic);
    }
  }

  void add(const Diagnostic& said) {
    if (said.level != Level::Note)
      starts_.emplace(said.rule, said.where.source, said.where.span.begin);
  }

  bool is_within(const Rule* rule, Location where) const {
    return starts_.lower_bound({rule, where.source, where.span.begin}) !=
           starts_.lower_bound({rule, where.source, where.span.end});
  }

 private:
  std::set<std::tuple<const Rule*, const Source*, std::uint32_t>> starts_;
};

}  // namespace

void report_filled_templates(Index& index, const Selection& selection, PendingResults& pending) {
  // The other shapes read a chart's values themselves, and a log level in values was chosen.
  const Selection rules = selection.narrowed([](const Rule& rule) {
    return one_of(rule.shape, {kCommandLineShape, "fields", "webhooks"}) && !rule.sets_verbosity;
  });
  const FilledByPath all = rules.rules().empty() ? FilledByPath() : fill_templates(index);
  if (all.empty()) return;
  std::vector<File> files;
  for (const auto& [path, each] : all) files.push_back({path, each.filled.text});
  MemoryRepository repository(std::move(files));
  const Migration migration(rules, repository);
  Said said(pending);
  for (const Finding& finding : migration.findings()) {
    const auto each = all.find(finding.path);
    const auto* fill = finding.level == Level::Note || each == all.end()
                           ? nullptr
                           : fill_at(each->second.filled, finding.span);
    if (fill == nullptr) continue;
    const Source* original = each->second.original;
    const Location action{original, lines_around(original->text(), fill->action)};
    if (said.is_within(finding.rule, fill->origin) || said.is_within(finding.rule, action))
      continue;
    const std::string_view text = fill->origin.source->text();
    const std::size_t begin = text.find_first_not_of(" \t\r\n", fill->origin.span.begin);
    const std::string_view what =
        finding.message.view().substr(0, finding.message.view().find("; left as it is"));
    pending.manual(*finding.rule, {fill->origin.source, {begin, line_end(text, begin)}},
                   fmt::format("{} renders this, and there {}; make the edit here by hand",
                               place_text(action), what));
    said.add(pending.diagnostics.back());
  }
}

}  // namespace migrate
