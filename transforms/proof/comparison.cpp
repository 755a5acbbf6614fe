#include "transforms/proof/comparison.hpp"

#include <fmt/format.h>

#include <map>

#include "transforms/proof/expected_changes.hpp"
#include "transforms/views/index.hpp"

namespace migrate::proof {
namespace {

Documents documents_of(std::string_view stream) {
  return split_documents(without_hashed_names(stream));
}

std::vector<File> files_after(const Index& index, const std::vector<Rewrite>& rewrites) {
  std::vector<File> files;
  for (const IndexedFile* file : index.files()) {
    // Go code and guides take long to migrate, and no edit of an object follows from them.
    const Language language = file->region().language;
    if (language == Language::Go || language == Language::Markdown) continue;
    files.push_back(file->source.file());
    if (const Rewrite* rewrite = find_rewrite(rewrites, file->path())) {
      files.back().bytes = rewrite->after();
    }
  }
  return files;
}

}  // namespace

Comparison::Comparison(const Migration& migration, const Build& build, std::string_view original)
    : migration_(&migration), build_(&build), original_(documents_of(original)) {}

Comparison::Migrated Comparison::migrate(Documents documents, Context context,
                                         const std::vector<Rewrite>& rewrites) const {
  std::vector<File> files;
  if (context == Context::Repository) files = files_after(migration_->index(), rewrites);
  // Each object gets a file, so that one which is encrypted or generated holds back no other.
  std::map<std::string, std::size_t, std::less<>> positions;
  for (std::size_t i = 0; i < documents.size(); ++i) {
    const std::string path = fmt::format("<built>/{}.yaml", i);
    files.push_back({.path = path, .bytes = documents[i], .named_length = path.size()});
    positions.emplace(path, i);
  }
  MemoryRepository repository(std::move(files));
  const Migration migration(migration_->selection(), repository);

  Migrated migrated{std::move(documents)};
  for (const Rewrite& rewrite : migration.rewrites()) {
    const auto built = positions.find(rewrite.path);
    if (built != positions.end()) migrated.documents[built->second] = rewrite.after();
  }
  for (const Finding& finding : migration.findings()) {
    const auto built = positions.find(finding.path);
    const bool converts = finding.level == Level::Fix && finding.rule->shape == "conversion";
    if (converts && built != positions.end()) migrated.converted.insert(built->second);
  }
  return migrated;
}

const Documents& Comparison::wanted(Context context) {
  std::optional<Documents>& wanted = wanted_.at(context == Context::Alone ? 0 : 1);
  if (!wanted) wanted = migrate(original_, context, {}).documents;
  return *wanted;
}

std::vector<Difference> Comparison::compare(const Documents& wanted, const Documents& found) const {
  return differences(wanted, found, migration_->selection().options().masking);
}

Comparison::Places Comparison::excused_places(const Documents& result,
                                              const std::vector<Rewrite>& rewrites) const {
  Places places = variable_;
  const EditedLines edited(*build_, rewrites);
  for (const Difference& difference : compare(original_, result)) {
    if (is_checksum(difference) || edited.explain(difference))
      places.emplace(difference.object, difference.path);
  }
  return places;
}

std::string Comparison::unfinished_conversion(const Documents& result,
                                              const Migrated& finished) const {
  for (const Difference& change : compare(result, original_)) {
    if (change.path != "apiVersion" || !finished.converted.contains(change.object)) continue;
    for (const Difference& left :
         compare({finished.documents[change.object]}, {result[change.object]})) {
      // A reference may stay behind with the object that it names.
      if (!left.path.ends_with("apiVersion")) return "be half converted, and " + left.effect;
    }
  }
  return "";
}

std::string Comparison::fault_of(std::string_view result, const std::vector<Rewrite>& rewrites,
                                 Context context) {
  const Documents documents = documents_of(result);
  // A result that is fully migrated, as most are, needs no migration of its own.
  if (documents == original_ || compare(wanted(context), documents).empty()) return "";
  const Places excused = excused_places(documents, rewrites);
  const Migrated finished = migrate(documents, context, rewrites);
  for (const Difference& difference : compare(wanted(context), finished.documents)) {
    if (!excused.contains({difference.object, difference.path})) return difference.effect;
  }
  return unfinished_conversion(documents, finished);
}

bool Comparison::allow_variation(std::string_view original_again) {
  Documents again = documents_of(original_again);
  if (again == original_) return false;
  const Migrated migrated = migrate(std::move(again), Context::Alone, {});
  for (const Difference& difference : compare(wanted(Context::Alone), migrated.documents)) {
    variable_.emplace(difference.object, difference.path);
  }
  return true;
}

}  // namespace migrate::proof
