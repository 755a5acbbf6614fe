#include "transforms/views/index.hpp"

#include <string>
#include <vector>

#include "transforms/core/text.hpp"

namespace migrate {

namespace {

/// Makes live what each live release reads, and the templates of each live chart.
void mark_released_files(FileSet& files, const HelmView& helm) {
  for (const ChartRelease* release : helm.releases.all()) {
    if (release->node == nullptr || !files.file_of(*release->node).skip_reason.empty()) continue;
    if (release->local_chart != nullptr) files.mark_as_built(release->local_chart->path());
    for (const Values& layer : release->layers) {
      if (const Node* anchor = layer.anchor()) files.mark_as_built(files.file_of(*anchor).path());
    }
  }
  // A copy, since charts are loaded.
  for (const IndexedFile* file : std::vector(files.files())) {
    const std::size_t end = file->role == nullptr ? npos : ("/" + file->path()).find("/templates/");
    if (end == npos) continue;
    const IndexedFile* chart = files.load(file->path().substr(0, end) + "Chart.yaml");
    if (chart != nullptr && chart->skip_reason.empty()) files.mark_as_built(file->path());
  }
}

}  // namespace

Index::Index(const Catalog& catalog, Repository& repository, const FileFilter& filter)
    : FileSet(catalog, repository, with_build_files(filter)),
      builds_(*this, filter.words),
      helm_(link_helm(*this, builds_)),
      command_lines_(find_command_lines(*this, builds_, helm_)) {
  mark_released_files(*this, helm_);
  pins_ = find_pins(*this, helm_);
}

}  // namespace migrate
