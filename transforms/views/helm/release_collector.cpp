#include "transforms/views/helm/release_collector.hpp"

#include <algorithm>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/parse.hpp"

namespace migrate::helm {
namespace {

struct Reference {
  std::string_view name;
  std::string_view version;
};

/// `karmada-operator-chart-v1.17.5`: the version starts at the first number or variable.
Reference read_archive_name(std::string_view stem) {
  Reference archive{stem, {}};
  for (std::size_t dash = stem.find('-'); dash != npos; dash = stem.find('-', dash + 1)) {
    const char first = char_at(stem, dash + (char_at(stem, dash + 1) == 'v' ? 2 : 1));
    if (!is_digit(first) && first != '$' && first != '{') continue;
    archive = {stem.substr(0, dash), stem.substr(dash + 1)};
    break;
  }
  constexpr std::string_view kSuffix = "-chart";
  if (archive.name.ends_with(kSuffix)) archive.name.remove_suffix(kSuffix.size());
  return archive;
}

Reference read_reference(std::string_view text) {
  constexpr std::string_view kGitRef = "ref=";
  const std::size_t query = std::min(text.find('?'), text.size());
  const std::size_t git_ref = text.find(kGitRef, query);
  std::string_view path = text.substr(0, std::min(query, text.find("@sha256:")));
  while (path.ends_with('/')) path.remove_suffix(1);
  const std::string_view last = base_name(path);

  if (git_ref != npos) return {last, split(text.substr(git_ref + kGitRef.size()), '&').front()};
  if (extension_of(last) == "tgz") return read_archive_name(last.substr(0, last.rfind('.')));
  const std::size_t tag = last.find(':');
  if (tag == npos || is_templated(last.substr(0, tag))) return {last, {}};
  return {last.substr(0, tag), last.substr(tag + 1)};
}

/// `path` without a leading `$DIR/`, `${path.module}/` or `{{ role_path }}/`.
std::string_view past_leading_variable(std::string_view path) {
  if (!path.starts_with('$') && !path.starts_with("{{")) return path;
  const std::size_t slash = path.find('/');
  return slash == npos ? path : path.substr(slash + 1);
}

void add_tree(ReleaseCandidate& release, const Node& tree) {
  if (tree.is_map()) release.layers.push_back({.tree = &tree});
  if (tree.template_filled || tree.maybe_template_filled || (!tree.is_map() && !tree.is_null())) {
    release.is_all_visible = false;
  }
}

void add_documents(ReleaseCandidate& release, const Region& region) {
  if (region.error || !is_data(region.language)) {
    release.is_all_visible = false;
    return;
  }
  for (const Node* root : region.roots) add_tree(release, *root);
}

std::vector<Setting> assignments_in(const Node& value, ValuesForm given) {
  std::vector<Setting> assignments;
  for (const Node& item : value) {
    if (given == ValuesForm::Pairs && item["name"].is_scalar()) {
      assignments.push_back(Setting::pair(item));
    } else if (given == ValuesForm::Expressions && item["value"].is_scalar()) {
      const Setting expression{.entries = {&item}, .value_node = &item["value"]};
      std::ranges::move(split_assignments(expression), std::back_inserter(assignments));
    }
  }
  return assignments;
}

std::size_t shared_length(std::string_view a, std::string_view b) {
  return static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

}  // namespace

const Node& first_at(const Node& map, std::string_view paths) {
  for (const std::string_view path : split(paths, '|')) {
    if (!path.empty() && map.at(path)) return map.at(path);
  }
  return Node::missing();
}

const Node* switched_on(const Node& option) {
  const bool is_off =
      !option || option.is_null() || one_of(lowercase(option.text()), {"false", "no"});
  return is_off ? nullptr : &option;
}

std::vector<Setting> split_assignments(const Setting& set) {
  const std::string_view text = set.value();
  std::vector<Span> pieces;
  std::size_t begin = 0;
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (contains("{[(", text.substr(at, 1))) {
      ++depth;
    } else if (contains("}])", text.substr(at, 1))) {
      depth = std::max(depth - 1, 0);
    } else if (text[at] == ',' && depth == 0) {
      pieces.emplace_back(begin, at);
      begin = at + 1;
    }
  }
  pieces.emplace_back(begin, text.size());

  std::vector<Setting> assignments;
  for (const Node& piece : embed_list(*set.value_node, set.value_offset, pieces, set.entries)) {
    assignments.push_back(Setting::assignment(piece));
  }
  return assignments;
}

ReleaseCollector::ReleaseCollector(FileSet& file_set, const Builds& builds,
                                   const KnownCharts& charts)
    : file_set_(&file_set), builds_(&builds), charts_(&charts) {
  for (const Kustomization& layer : builds.kustomizations()) {
    for (const std::string_view key : {"configMapGenerator", "secretGenerator"}) {
      for (const Node* generator : layer.items(key)) generators_[layer.folder].push_back(generator);
    }
  }
}

ReleaseCandidate& ReleaseCollector::add(IndexedFile& file, const Node& reference,
                                        ChartOrigin origin) {
  ReleaseCandidate& release = found_.emplace_back();
  release.file = &file;
  release.node = &reference;
  const LocatedText written = variables_.expand(reference);
  if (origin == ChartOrigin::Any && !contains(written.text, "://")) {
    release.local_chart = load_near(file, written.text + "/Chart.yaml");
  }
  if (release.local_chart != nullptr) {
    release.chart = release.local_chart->region().root()["name"].text();
    release.is_versioned_elsewhere = true;
    return release;
  }

  const auto [name, version] = read_reference(written.text);
  // A folder that is out of sight can hold any chart, whatever it is called.
  const bool is_folder = version.empty() && written.text.find_first_of("./$") == 0;
  if (charts_->find(name) != nullptr || (!is_folder && !is_templated(name))) release.chart = name;
  release.is_versioned_elsewhere = is_folder;
  release.version = {std::string(version), written.where};
  return release;
}

ReleaseCandidate* ReleaseCollector::add(IndexedFile& file, const Node& map,
                                        const ReleaseFields& layout) {
  const Node& reference = first_at(map, layout.chart);
  if (!reference.is_scalar()) return nullptr;
  const Node& repository =
      first_at(map, "repo|repoURL|repository|chart_repo_url|spec.repo|spec.repoURL");
  ReleaseCandidate& release =
      add(file, reference, repository ? ChartOrigin::Repository : ChartOrigin::Any);
  const LocatedText version = variables_.expand(first_at(map, layout.version));
  if (!version.text.empty() && release.local_chart == nullptr) release.version = version;
  release.name = variables_.expand(first_at(map, layout.name)).text;
  for (const auto& [path, given] : layout.layers) add_layers(release, map.at(path), given);
  if (map.template_filled) release.is_all_visible = false;
  if (!layout.home.empty()) release.home = &map;
  release.home_path = layout.home;
  release.reuse_values = switched_on(first_at(map, layout.reuse_values));
  release.crd_policy = switched_on(first_at(map, layout.skip_crds));
  return &release;
}

void ReleaseCollector::add_layers(ReleaseCandidate& release, const Node& value, ValuesForm given) {
  if (!value || value.is_null()) return;
  if (value.template_filled || given == ValuesForm::Hidden) release.is_all_visible = false;
  if (given == ValuesForm::Inline && value.is_scalar()) {
    add_documents(release, embed(value.resolved(), Language::Yaml));
  } else if (given == ValuesForm::Inline || (given == ValuesForm::Files && value.is_map())) {
    add_tree(release, value);
  } else if (given == ValuesForm::Files && value.is_scalar()) {
    add_file(release, variables_.expand(value).text);
  } else if (given == ValuesForm::Files) {
    for (const Node& item : value) add_layers(release, item, given);
  } else {
    if (value.is_scalar()) release.is_all_visible = false;
    add_assignments(release, assignments_in(value, given));
  }
}

void ReleaseCollector::add_file(ReleaseCandidate& release, std::string_view path,
                                const std::string* folder) {
  const IndexedFile* file = folder == nullptr ? load_near(*release.file, path)
                                              : file_set_->load(resolve_path(*folder, path));
  if (file == nullptr || file->encrypted) release.is_all_visible = false;
  if (file == nullptr) return;
  if (!trim(file->source.text()).empty()) add_documents(release, file->region());
  // Another chart may read the same file.
  if (charts_->find(release.chart) != nullptr) want(base_name(path));
}

void ReleaseCollector::add_assignments(ReleaseCandidate& release,
                                       std::vector<Setting> assignments) {
  const auto is_unknown = [](const Setting& setting) { return is_templated(setting.name()); };
  if (std::ranges::any_of(assignments, is_unknown)) release.is_all_visible = false;
  if (!assignments.empty()) release.layers.push_back({.assignments = std::move(assignments)});
}

IndexedFile* ReleaseCollector::load_near(const IndexedFile& file, std::string_view path) {
  path = past_leading_variable(path);
  if (path.starts_with('/') || is_templated(path)) return nullptr;
  for (std::string_view folder = folder_of(file.path());; folder = folder_of(folder)) {
    if (IndexedFile* loaded = file_set_->load(resolve_path(folder, path))) return loaded;
    if (folder.empty()) return nullptr;
  }
}

const Object* ReleaseCollector::object_near(const IndexedFile& file, std::string_view kind,
                                            std::string_view name) {
  const auto [of_kind, is_new] = objects_.try_emplace(std::string(kind));
  for (std::size_t i = 0; is_new && i < file_set_->files().size(); ++i) {
    const IndexedFile& other = *file_set_->files()[i];
    for (const Object& object : other.objects) {
      if (object.kind != kind || object.is_reference) continue;
      of_kind->second[object.name].emplace(other.path(), &object);
    }
  }
  const Namesakes& namesakes = of_kind->second[name];
  if (namesakes.empty()) return nullptr;
  // In path order, the closest is one of the two neighbours.
  const auto after = namesakes.lower_bound(file.path());
  if (after == namesakes.begin()) return after->second;
  const auto before = std::prev(after);
  if (after == namesakes.end()) return before->second;
  const bool is_before_closer =
      shared_length(before->first, file.path()) > shared_length(after->first, file.path());
  return (is_before_closer ? before : after)->second;
}

void ReleaseCollector::want(std::string_view word) {
  if (!word.empty() && !is_templated(word)) wanted_.emplace(word);
}

}  // namespace migrate::helm
