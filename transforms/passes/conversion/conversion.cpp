#include "transforms/passes/conversion/conversion.hpp"

#include <algorithm>
#include <utility>

#include "transforms/core/move_all.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/conversion/converter.hpp"
#include "transforms/passes/conversion/old_fields.hpp"
#include "transforms/passes/conversion/version_variables.hpp"
#include "transforms/passes/templates/chart_fixes.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

/// Says what the catalog has to say about the versions that the items end up at.
void warn(const ConversionTable& table, const ConversionItems& items, DiagnosticSink& report) {
  std::vector<const Conversion*> said;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const ConversionItem& item = items[i];
    const bool is_policy = item.is_policy_selector;
    if ((!item.is_object() && !is_policy) || item.is_stuck) continue;
    for (const Conversion& entry : table.of_kind(item.kind)) {
      if (entry.warning.empty() || entry.warns_selectors != is_policy || has(said, &entry) ||
          entry.from.group != item.api.group || entry.from.version != item.api.version ||
          !item.file->is_in_scope()) {
        continue;
      }
      said.push_back(&entry);
      report.note_once(*entry.rule, item.where(), entry.warning);
    }
  }
}

void convert(Conversions shared, std::size_t files, DiagnosticSink& report) {
  std::vector<std::size_t> places;
  const std::vector<Batch> batches = make_batches(shared.items, files, places);
  std::vector<DiagnosticSink> reports(batches.size());
  parallel_for(batches.size(),
               [&](std::size_t i) { Converter(shared, batches[i]).run(reports[i]); });
  for (DiagnosticSink& found : reports) report.append(found);
  warn(shared.table, shared.items, report);
}

}  // namespace

ConversionPass::ConversionPass(const Rules& rules, const Selection& selection)
    : table_(rules, selection.catalog()) {}

void ConversionPass::add_search_terms(SearchTerms& terms) const {
  table_.add_search_terms(terms);
  // Overlays and scripts that write into objects without naming their group.
  for (const char* word : {"overlay/match", "yq -i '", "yq -i \"", "yq e -i", "yq eval",
                           "yq '.spec", "yq e '.", "--inplace", " --local"})
    terms.triggers.emplace_back(word);
}

void ConversionPass::load_dependencies(Index& index) {
  VersionVariables::load_definitions(index);
  versions_.emplace(index);
  durations_ = DurationVariables(index, table_);
  const auto converts = [&](const Object& object) {
    const std::vector<Conversion>& known = table_.of_kind(object.kind);
    return std::any_of(known.begin(), known.end(), [&](const Conversion& conversion) {
      return conversion.converts() && conversion.from.version == object.version;
    });
  };
  std::vector<IndexedFile*> templates;
  for (IndexedFile* file : index.files()) {
    // An action that is written into a class has to be escaped, even in a template that has none
    // yet.
    const std::string_view text = file->source.text();
    if (contains(file->path(), "templates/") &&
        (contains(text, "{{") || contains(text, "valueFrom")) &&
        std::ranges::any_of(file->objects, converts))
      templates.push_back(file);
  }
  charts_.read(index, templates);
}

void ConversionPass::visit(const IndexedFile& file, const Index& index,
                           DiagnosticSink& report) const {
  // The strings of a test are old on purpose.
  if (file.path().ends_with("_test.go"))
    report.understood({&file.source, {0, file.source.text().size()}});
  for (const Object& object : file.objects) {
    if (object.is_reference) continue;
    report_old_fields(object, table_, report);
    // What the server wrote into an export is a record, and selects nothing.
    const Node& metadata = (*object.node)["metadata"];
    for (const std::string_view key : {"managedFields", "selfLink"}) {
      if (const Node& record = metadata[key]) report.understood(locate_value(record));
    }
  }
  std::vector<ConversionItem> items = items_in(file, index, table_, *versions_, report);
  const std::scoped_lock lock(mutex_);
  items_by_file_.resize(index.files().size());
  items_by_file_[file.source.number] = std::move(items);
}

void ConversionPass::finish(const Index& index, DiagnosticSink& report) {
  // The converter follows the paths of these patches, since it knows which kinds they are for.
  for (const Patch& patch : index.builds().patches()) {
    if (patch.type != Patch::Type::Paths) report_old_fields(patch, table_, report);
    if (patch.type != Patch::Type::OverridePolicy &&
        (!patch.is_json() || patch.selector == nullptr))
      continue;
    for (const Operation& operation : patch.operations)
      report.understood(locate_value(*operation.path));
  }
  DiagnosticSink converted;
  ConversionItems items(std::move(items_by_file_));
  add_patch_items(index, table_, items);
  add_writer_items(index, items);
  convert({table_, durations_, std::move(items)}, index.files().size(), converted);
  durations_.rename_definitions(converted);
  settle_chart_fixes(charts_, converted.fixes);
  report.append(converted);
}

}  // namespace migrate
