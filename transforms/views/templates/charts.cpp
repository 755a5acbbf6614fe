#include "transforms/views/templates/charts.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "transforms/core/limits.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/gotemplate/pipeline.hpp"
#include "transforms/syntax/tree/template_actions.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"
#include "transforms/syntax/yaml/template_filled.hpp"
#include "transforms/views/templates/chart_values.hpp"

namespace migrate {
namespace {

void load_templates(FileSet& file_set, std::string_view folder, Chart& chart) {
  // A chart shares its named templates with its parents and with their other subcharts.
  while (base_name(folder_of(folder)) == "charts" &&
         file_set.load(resolve_path(folder, "../../Chart.yaml")) != nullptr)
    folder = folder_of(folder_of(folder));
  for (const std::string_view below : {"templates", "charts"}) {
    const auto is_template = [&](std::string_view path) {
      return contains(path.substr(folder.size()), "templates/");
    };
    std::ranges::copy(file_set.load_below(resolve_path(folder, below), is_template),
                      std::back_inserter(chart.templates));
  }
}

void find_named_templates(const Region& region, Chart& chart) {
  for (const Action& action : find_actions(region.text)) {
    const std::string_view code = action.span.of(region.text);
    const std::vector<std::string_view> strings = strings_in(code);
    if (keyword_of(code) != "define" || action.next == nullptr || strings.empty()) continue;
    const Span span(action.span.begin, action.next->span.end);
    const auto [named, is_new] =
        chart.named_templates.try_emplace(strings.front(), NamedTemplate{&region, span});
    const auto root = std::ranges::partition_point(
        region.roots, [&](const Node* node) { return node->span.begin < span.begin; });
    const bool has_one_root =
        root != region.roots.end() && span.contains((*root)->span) &&
        (root + 1 == region.roots.end() || !span.contains(root[1]->span.begin));
    const bool is_object = has_one_root && (**root)["kind"] && (**root)["metadata"];
    named->second.body = is_new && has_one_root && !is_object ? *root : nullptr;
  }
}

void count_use(Chart& chart, std::string_view name) {
  const auto named = chart.named_templates.find(name);
  if (named != chart.named_templates.end()) ++named->second.uses;
}

void count_uses(Chart& chart) {
  for (const IndexedFile* file : chart.templates) {
    const std::string_view text = file->source.text();
    for (const Action& action : find_actions(text)) {
      const std::string_view code = action.span.of(text);
      if (keyword_of(code) == "define" || is_template_comment(code)) continue;
      for (const std::string_view string : strings_in(code)) {
        count_use(chart, string);
        if (!contains(string, "%s") || !contains(code, "include (")) continue;
        for (auto& [name, each] : chart.named_templates)
          each.uses += glob_match(replace_all(string, "%s", "*"), name) ? 1 : 0;
      }
    }
  }
  // A value can name a template too, alone or in text that `tpl` renders.
  for (const Node* values : chart.values) {
    walk(*values, [&](const Node& value) {
      count_use(chart, value.text());
      for (const std::string_view name : strings_in(value.text())) count_use(chart, name);
    });
  }
}

NamedTemplate* included_by(const Region& region, const Action& action, Chart& chart) {
  const gotemplate::Printed printed(action.span.of(region.text));
  if (printed.form != gotemplate::Printed::Form::Text) return nullptr;
  const auto named = chart.named_templates.find(gotemplate::included_name(printed.value));
  return named == chart.named_templates.end() ? nullptr : &named->second;
}

/// How many named templates one stands for. One that includes itself, or too many others, loses its
/// body and is not followed.
std::size_t limit_expansion(NamedTemplate& named, Chart& chart, std::size_t depth,
                            std::map<const NamedTemplate*, std::size_t>& sizes) {
  if (const auto [known, is_new] = sizes.try_emplace(&named, limits::kSteps); !is_new)
    return known->second;
  std::size_t size = depth > limits::kNesting ? limits::kSteps : 1;
  for (const Action& action : actions_in(*named.region, named.span)) {
    NamedTemplate* inner = included_by(*named.region, action, chart);
    if (inner != nullptr && inner->body != nullptr && size < limits::kSteps)
      size += limit_expansion(*inner, chart, depth + 1, sizes);
  }
  if (size >= limits::kSteps) named.body = nullptr;
  return sizes[&named] = named.body == nullptr ? 1 : size;
}

KnownOutput known_output(const Region& region, const Action& action, std::string_view key,
                         Chart& chart) {
  if (const NamedTemplate* named = included_by(region, action, chart))
    return named->body == nullptr ? KnownOutput{} : KnownOutput{named->body->kind, named->body};
  if (key.empty()) return {};
  const gotemplate::Printed printed(action.span.of(region.text));
  for (const Node* value : values_of(region, action.span.begin, printed.value)) {
    if (value->is_map() || value->is_list()) return {value->resolved().kind};
  }
  // `additionalUsers` after the items of `users` holds more of them.
  return {lowercase(printed.value).ends_with(lowercase(key)) ? Kind::List : Kind::Missing};
}

void link_outputs(IndexedFile& file, Chart& chart) {
  // Passes have not started, so nothing else reads the region.
  auto& region = const_cast<Region&>(file.region());  // NOLINT(*-const-cast)
  region.chart = &chart;
  if (region.language != Language::Yaml || region.error) return;
  mark_template_filled(region, [&](const Action& action, std::string_view key) {
    return known_output(region, action, key, chart);
  });
  for (const Action& action : region.actions) {
    if (action.definition != nullptr)
      included_by(region, action, chart)->holders.push_back(action.holder);
  }
}

void make_appendix(const std::vector<IndexedFile*>& own, Chart& chart) {
  const auto rank = [](const IndexedFile* file) {
    const std::string_view name = base_name(file->path());
    return std::tuple(!file->is_writable(), name != "_helpers.tpl", !name.starts_with('_'),
                      file->objects.empty(), file->path().size());
  };
  Source& source = (*std::ranges::min_element(own, {}, rank))->source;
  chart.appendix_region = {.source = &source, .text = source.text()};
  const Span end(source.text().size(), source.text().size());
  chart.appendix = &source.make_node(chart.appendix_region, Kind::Scalar, Style::Verbatim, end);
}

void read_chart(FileSet& file_set, const std::string& folder, Chart& chart) {
  load_templates(file_set, folder, chart);
  for (const IndexedFile* file : chart.templates) find_named_templates(file->region(), chart);
  const IndexedFile* description = file_set.find(resolve_path(folder, "Chart.yaml"));
  std::vector<IndexedFile*> own = chart.templates;
  std::erase_if(own, [&](const IndexedFile* file) {
    return !is_within(file->path(), resolve_path(folder, "templates"));
  });
  if (description == nullptr || own.empty()) return;
  chart.name = description->region().root()["name"].text();
  std::erase_if(chart.name, [](char c) { return !is_identifier(c) && c != '-'; });
  chart.values = load_values(file_set, folder);
  count_uses(chart);
  std::map<const NamedTemplate*, std::size_t> sizes;
  for (auto& [name, named] : chart.named_templates) limit_expansion(named, chart, 0, sizes);
  for (IndexedFile* file : own) link_outputs(*file, chart);
  make_appendix(own, chart);
}

}  // namespace

std::optional<std::string> chart_folder_of(FileSet& file_set, std::string_view path) {
  std::optional<std::string> nearest;
  for (std::string_view folder = folder_of(path); !folder.empty(); folder = folder_of(folder)) {
    if (base_name(folder) != "templates") continue;
    if (file_set.load(resolve_path(folder, "../Chart.yaml")) != nullptr)
      return std::string(folder_of(folder));
    if (!nearest) nearest = folder_of(folder);
  }
  return nearest;
}

std::vector<const Node*> load_values(FileSet& file_set, const std::string& folder) {
  const auto is_yaml = [](std::string_view path) { return extension_of(path) == "yaml"; };
  const IndexedFile* defaults = file_set.load(resolve_path(folder, "values.yaml"));
  std::vector<const Node*> values = {defaults == nullptr ? &Node::missing()
                                                         : &defaults->region().root()};
  for (const IndexedFile* file : file_set.load_below(resolve_path(folder, "ci"), is_yaml))
    values.push_back(&file->region().root());
  return values;
}

void Charts::read(FileSet& file_set, const std::vector<IndexedFile*>& files) {
  std::set<std::string> folders;
  for (const IndexedFile* file : files) {
    if (auto folder = chart_folder_of(file_set, file->path())) folders.insert(std::move(*folder));
  }
  for (const std::string& folder : folders) read_chart(file_set, folder, charts_.emplace_back());
}

std::vector<std::string_view> strings_in(std::string_view action) {
  std::vector<std::string_view> strings;
  const std::vector<std::string_view> pieces = split(action, '"');
  for (std::size_t i = 1; i + 1 < pieces.size(); i += 2) strings.push_back(pieces[i]);
  return strings;
}

}  // namespace migrate
