#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/go/passes.hpp"
#include "transforms/syntax/prose.hpp"
#include "transforms/views/index.hpp"

namespace migrate::go {
namespace {

/// Whether the test names the manifest, or is of the package that may embed it.
bool is_read_by(const IndexedFile& manifest, const IndexedFile& test) {
  const std::string_view package = folder_of(test.path());
  const std::string_view folder = folder_of(manifest.path());
  return folder == package || (!package.empty() && folder_of(folder) == package) ||
         contains(test.source.text(), fmt::format("{}\"", base_name(manifest.path())));
}

/// The live manifests with objects of the group. Their version does not count, so that the finding
/// stays once they are converted.
std::vector<const IndexedFile*> manifests_of(const Index& index, std::string_view group) {
  std::vector<const IndexedFile*> manifests;
  for (const IndexedFile* file : index.files()) {
    const auto is_of_group = [&](const Object& object) { return object.group == group; };
    if (file->is_writable() && file->region().language != Language::Markdown &&
        std::ranges::any_of(file->objects, is_of_group))
      manifests.push_back(file);
  }
  return manifests;
}

void report_tests(const Rule& rule, std::string_view api_version, const Index& index,
                  DiagnosticSink& report) {
  const auto manifests = manifests_of(index, ApiVersion::parse(api_version).group);
  for (const IndexedFile* test : index.files()) {
    const std::string_view text = test->source.text();
    if (manifests.empty() || !test->path().ends_with("_test.go") || !contains(text, api_version))
      continue;
    const auto manifest = std::ranges::find_if(
        manifests, [&](const IndexedFile* file) { return is_read_by(*file, *test); });
    if (manifest == manifests.end()) continue;
    for (const Span span : find_word(text, api_version, ".")) {
      if (is_prose(test->source, span.begin)) continue;
      report.manual(rule, {&test->source, span},
                    fmt::format("this test expects {}, which {} leaves; expect the new version",
                                api_version, (*manifest)->path()));
    }
  }
}

}  // namespace

Check check_test_fixtures(const Rule& rule, const Selection& /*selection*/) {
  const std::vector<std::string_view> versions =
      Params(*rule.with, {"api-versions"}).texts("api-versions");
  return {{{versions.begin(), versions.end()}},
          [versions, &rule](const Index& index, DiagnosticSink& report) {
            for (const std::string_view version : versions)
              report_tests(rule, version, index, report);
          }};
}

}  // namespace migrate::go
