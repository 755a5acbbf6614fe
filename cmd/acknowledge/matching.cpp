#include "cmd/acknowledge/matching.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <tuple>

#include "cmd/system/files.hpp"
#include "transforms/engine/fingerprints.hpp"

namespace migrate::cli {

Matching::Matching(const Setup& setup, const Migration& migration)
    : is_acknowledged(migration.findings().size()) {
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;
  const auto key_of = [](const Acknowledgement& each) {
    return Key(each.fingerprint, each.file, each.rule);
  };
  std::multimap<Key, const Acknowledgement*> unused;
  for (const Acknowledgement& each : setup.config().acknowledged()) {
    unused.emplace(key_of(each), &each);
  }

  std::vector<std::size_t> manual;
  for (std::size_t at = 0; at < migration.findings().size(); ++at) {
    if (migration.findings()[at].level == Level::Manual) manual.push_back(at);
  }
  std::vector<Acknowledgement> needed =
      acknowledgements_of(migration, manual, migration.rewrites());
  for (std::size_t at = 0; at < manual.size(); ++at) {
    const auto found = unused.find(key_of(needed[at]));
    is_acknowledged[manual[at]] = found != unused.end();
    if (found == unused.end()) {
      missing.push_back(std::move(needed[at]));
    } else {
      unused.erase(found);
    }
  }

  for (const auto& [key, entry] : unused) {
    const Rule* rule = setup.catalog().find(entry->rule);
    const bool has_run = rule == nullptr || migration.selection().runs(*rule);
    if (has_run && setup.scope().describe(entry->file).selected) stale.push_back(entry);
  }
  std::ranges::sort(stale, {}, &Acknowledgement::line);
}

std::vector<Acknowledgement> acknowledgements_of(const Migration& migration,
                                                 const std::vector<std::size_t>& findings,
                                                 const std::vector<Rewrite>& rewrites) {
  const TextEdits no_edits;
  std::map<std::string_view, Fingerprints> files;
  std::vector<Acknowledgement> entries;
  for (const std::size_t at : findings) {
    const Finding& finding = migration.findings()[at];
    const Fingerprints& fingerprints =
        files.try_emplace(finding.path, *migration.index().find(finding.path)).first->second;
    const auto rewrite = std::ranges::lower_bound(rewrites, finding.path, {}, &Rewrite::path);
    const bool is_edited = rewrite != rewrites.end() && rewrite->path == finding.path;
    entries.push_back({std::string(finding.rule->id), std::string(finding.path), finding.level,
                       fingerprints.at(finding.span.begin, is_edited ? rewrite->edits : no_edits)});
  }
  return entries;
}

void ensure_config_file(const Scope& scope) {
  const std::string file = scope.absolute(kConfigName);
  if (type_of(file) == FileType::Missing) create_file(file);
}

}  // namespace migrate::cli
