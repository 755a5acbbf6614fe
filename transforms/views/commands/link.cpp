#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "transforms/core/parallel.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/views/commands/places.hpp"

namespace migrate {
namespace {

using PatchesBySource = std::unordered_map<const Source*, std::vector<const Patch*>>;

WordSet words_of_programs(const Programs& programs) {
  std::vector<std::string> words;
  for (const ProgramRef& program : programs.all()) {
    if (!has(words, program->word)) words.emplace_back(program->word);
  }
  return WordSet(std::move(words));
}

std::unordered_set<std::string_view> names_of_local_charts(const FileSet& files) {
  std::unordered_set<std::string_view> names;
  for (const IndexedFile* file : files.files()) {
    if (base_name(file->path()) == "Chart.yaml") names.insert(file->region().root()["name"].text());
  }
  return names;
}

void find_in_objects(LineSearch& search) {
  for (const Object& object : search.file.objects) {
    find_in_overriders(search, object);
    find_in_object(search, object);
  }
}

void find_in_text(LineSearch& search) {
  // Invocations come first, since they open the regions of `kubectl patch`.
  for (const Invocation& invocation : search.file.invocations) {
    find_in_invocation(search, invocation);
  }
  for (const Region& region : search.file.source.regions()) {
    if (!is_data(region.language)) continue;
    for (const Node* root : region.roots) find_in_containers(search, *root);
  }
  find_in_objects(search);
  find_in_carrier_flags(search);
}

}  // namespace

PerFile<CommandLine> find_command_lines(const FileSet& files, const Builds& builds,
                                        const HelmView& helm) {
  const Programs programs(files.catalog());
  const WordSet words = words_of_programs(programs);
  const ProgramsReached reached = programs_reached(builds.trace(), programs);
  const std::unordered_set<std::string_view> local_charts = names_of_local_charts(files);
  PatchesBySource patches;
  for (const Patch& patch : builds.patches()) {
    if (patch.is_json() || patch.is_merge()) patches[patch.body->region->source].push_back(&patch);
  }

  PerFile<CommandLine> lines(files);
  parallel_for(files.files().size(), [&](std::size_t position) {
    const IndexedFile& file = *files.files()[position];
    LineSearch search{builds, helm, programs, reached, local_charts, file, {}, {}};
    const auto own_patches = patches.find(&file.source);
    if (own_patches != patches.end() || words.occurs_in(file.source.text())) find_in_text(search);
    if (own_patches != patches.end()) {
      // A file that many kustomizations use is read once.
      std::unordered_set<const Node*> seen;
      for (const Patch* patch : own_patches->second) {
        if (seen.insert(patch->body).second) find_in_installer_patch(search, *patch);
      }
    }
    find_in_values(search);
    lines[file] = std::move(search.lines);
  });
  return lines;
}

}  // namespace migrate
