#include "transforms/proof/chart_files.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/parse.hpp"

namespace migrate::proof {
namespace {

/// Helm fetches whatever a schema refers to, but for its own parts and the drafts of the standard.
bool refers_elsewhere(File schema) {
  static const RE2 draft(
      R"(https?://json-schema\.org/(draft-0[467]/|draft/2019-09/|draft/2020-12/)?schema#?)");
  Source source(std::move(schema));
  const Region& region = parse_as(source, Language::Json);
  bool refers = region.error.has_value() && !trim(source.text()).empty();
  walk(region.root(), [&](const Node& node) {
    if (!node.is_scalar()) return;
    refers |= one_of(node.key(), {"$ref", "$dynamicRef", "$recursiveRef"}) &&
              !node.text().starts_with('#');
    refers |= node.key() == "$schema" && !RE2::FullMatch(std::string(node.text()), draft);
  });
  return refers;
}

struct ChartCopier {
  /// Copies the file or folder at `written` to `place`.
  void add(const std::string& place, const std::string& written);
  void add_local_dependencies(const std::string& place, const std::string& folder);

  const Index* index;
  Repository* repository;
  Build build;
  /// How often each folder has been reached. Links and dependencies can form a loop.
  std::map<std::string, int> visits;
};

void ChartCopier::add(const std::string& place, const std::string& written) {
  constexpr int kMostVisits = 20;
  const std::optional<std::string> path = repository->resolve(written);
  if (!path || is_within(*path, "..")) {
    build.verdict.reason = written + " leads outside the repository";
    return;
  }
  const std::vector<std::string> below = repository->list(*path);
  if (below.empty()) {
    build.inputs.push_back({place, *path});
  } else if (++visits[*path] > kMostVisits) {
    build.verdict.reason = written + " includes itself";
  } else {
    for (const std::string& file : below) {
      add(resolve_path(place, file.substr(path->empty() ? 0 : path->size() + 1)), file);
    }
    add_local_dependencies(place, *path);
  }
}

void ChartCopier::add_local_dependencies(const std::string& place, const std::string& folder) {
  constexpr std::string_view kScheme = "file://";
  const IndexedFile* chart = index->find(resolve_path(folder, kChartFile));
  if (chart == nullptr) return;
  for (const Node& dependency : chart->region().root()["dependencies"]) {
    const std::string_view source = dependency["repository"].text();
    if (!source.starts_with(kScheme)) continue;
    const std::string path = resolve_path(folder, source.substr(kScheme.size()));
    const std::string name = replace_all(dependency["name"].text(), "/", "");
    const std::string vendored = fmt::format("{}/charts/{}", place, name);
    const auto is_vendored = [&](const Input& input) {
      return is_within(input.place, vendored) || glob_match(vendored + "-[0-9v]*.tgz", input.place);
    };
    if (std::ranges::none_of(build.inputs, is_vendored)) add(vendored, path);
  }
}

}  // namespace

Build default_build(const IndexedFile& chart, const Index& index, Repository& repository) {
  const std::string folder(folder_of(chart.path()));
  ChartCopier copier{&index, &repository, {.verdict = {Tool::Helm, folder}, .file = chart.path()}};
  copier.add(std::string(kChartPlace), folder);
  Build build = std::move(copier.build);
  // A Helm that is too old to know the last option would look up host names.
  build.arguments = {"release", fmt::format("./{}", kChartPlace), "--include-crds",
                     "--enable-dns=false"};
  for (const Input& input : build.inputs) {
    if (base_name(input.place) == "values.schema.json" &&
        refers_elsewhere(repository.read(input.path).value_or(File{}))) {
      build.verdict.reason = input.path + " refers to a schema that Helm would fetch";
    }
  }
  // The schema of a packed dependency cannot be looked at first.
  const auto is_packed = [](const Input& input) { return extension_of(input.place) == "tgz"; };
  if (std::ranges::any_of(build.inputs, is_packed)) {
    build.arguments.emplace_back("--skip-schema-validation");
  }
  return build;
}

}  // namespace migrate::proof
