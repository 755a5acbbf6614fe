#include "transforms/views/pins/places.hpp"

#include <algorithm>
#include <array>

#include "transforms/catalog/params.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/core/version_range.hpp"
#include "transforms/syntax/prose.hpp"
#include "transforms/views/files/file_set.hpp"
#include "transforms/views/helm/release.hpp"

namespace migrate {
namespace {

/// The version or variable that follows a word which ends at `offset`.
Span version_after(std::string_view text, std::size_t offset) {
  if (is_identifier(text[offset - 1])) {
    if (!contains(" \t=:?\"", text.substr(offset, 1))) return {};
    const std::size_t sign = offset;
    offset = std::min(text.find_first_not_of(" \t=:?\"'", offset), text.size());
    if (contains(Span(sign, offset).of(text), "==")) return {};
    if (text.substr(offset - 1).starts_with(":-")) ++offset;
  }
  constexpr std::size_t kLongest = 100;
  const std::string_view rest = text.substr(offset, kLongest);
  const std::size_t past_action = contains(rest.substr(0, 4), "{{") ? rest.find("}}") : 0;
  const std::size_t end =
      std::min(rest.find_first_of(" \t\r\n/\"'`@,;]\\", past_action), rest.size());
  const bool closes_flow_map =
      rest.substr(0, end).ends_with('}') && !contains(rest.substr(0, end), "{");
  return {offset, offset + end - (closes_flow_map ? 1 : 0)};
}

/// Whether the word is part of a name that pins nothing: another project's image, a variable that
/// is being read, or one that holds a limit or an earlier version.
bool is_other_name(std::string_view text, Span word) {
  if (text[word.end - 1] == ':')
    return is_letter(text[word.begin]) && continues_before(text, word, "-");
  std::size_t begin = word.begin;
  while (begin > 0 && (is_identifier(text[begin - 1]) || text[begin - 1] == '-')) --begin;
  // PowerShell writes the dollar sign in an assignment too.
  if (begin > 0 && text[begin - 1] == '$') return !starts_line(text, begin - 1);
  const std::string prefix = replace_all(lowercase(Span(begin, word.begin).of(text)), "-", "_");
  return std::ranges::any_of(split(prefix, '_'), [](std::string_view part) {
    return one_of(part, {"min", "minimum", "max", "maximum", "old", "oldest", "prev", "previous",
                         "from", "rollback"});
  });
}

/// For an alias, that is at its anchor.
Location where_written(const Setting& tag) {
  const bool is_alias = tag.value_node != nullptr && tag.value_node->kind == Kind::Alias;
  return is_alias ? locate_value(tag.value_node->resolved()) : tag.extent();
}

}  // namespace

Pin make_pin(std::string_view product, std::string what, const LocatedText& version,
             Pin::Form form) {
  Pin pin{std::string(product), std::move(what), version.text, {}, version.where, {}, form};
  const std::optional<VersionRange> range = VersionRange::parse(version.text);
  // A chart in a git checkout and an untagged Go module are numbered 0.0.
  if (range && range->lowest().series() != Version{}) {
    pin.version = range->exact();
    pin.lowest = range->lowest();
  }
  return pin;
}

void PinPlaces::Place::add(std::string_view match, const LocatedText& version,
                           std::vector<Pin>& pins) const {
  if (match.ends_with(':')) match.remove_suffix(1);
  if (!version.text.empty())
    pins.push_back(make_pin(product, replace_all(what, "*", match), version, form));
}

PinPlaces::PinPlaces(const std::vector<const Node*>& lists) {
  constexpr std::array kForms{Pin::Form::Tag, Pin::Form::Download, Pin::Form::Module};
  for (const Node* list : lists) {
    for (const Node& entry : *list) {
      const Params params(entry, {"product", "what", "form", "after", "file", "group", "kind",
                                  "name", "chart", "paths"});
      for (const std::string_view word : params.texts("after")) {
        words_.emplace_back(word);
        place_of_word_.push_back(places_.size());
      }
      places_.push_back(
          {params.text_or("product", ""), params.text_or("what", "*"),
           kForms.at(params.choice("form", {"tag", "download", "module"})), params.texts("after"),
           params.text_or("file", ""), params.text_or("group", ""), params.text_or("kind", ""),
           params.text_or("name", ""), params.text_or("chart", ""), params.texts("paths")});
    }
  }
  word_set_ = WordSet(words_);
}

void PinPlaces::describe(PinVocabulary& terms) const {
  for (const Place& place : places_) {
    if (!place.file.empty()) {
      terms.file_names.emplace_back(place.file);
      continue;
    }
    // A kustomization names an image without its tag.
    for (const std::string_view word : place.after)
      terms.words.emplace_back(word.substr(0, word.find(':')));
    if (!place.group.empty()) terms.words.emplace_back(place.group);
  }
}

std::vector<Pin> PinPlaces::find_in(const IndexedFile& file, const HelmView& helm) const {
  std::vector<Pin> pins;
  if (!file.skip_reason.empty() || file.source.regions().empty()) return pins;
  // The index of a chart repository lists releases and installs none.
  if (base_name(file.path()) == "index.yaml" && file.region().root()["entries"]) return pins;
  Variables variables;
  read_text(file, variables, pins);
  read_fields(file, helm, variables, pins);
  read_split_images(file, helm, variables, pins);
  return pins;
}

void PinPlaces::read_text(const IndexedFile& file, Variables& variables,
                          std::vector<Pin>& pins) const {
  const std::string_view text = file.source.text();
  for (const auto& [word, span] : word_set_.find_all(text)) {
    const Place& place = places_[place_of_word_[word]];
    if (!place.file.empty() && place.file != base_name(file.path())) continue;
    const Span version = version_after(text, span.end);
    if (version.empty() || is_other_name(text, span) || is_prose(file.source, span.begin)) continue;
    const LocatedText written =
        variables.expand({std::string(version.of(text)), {&file.source, version}});
    // A word that only happens to stand before something else says nothing.
    const bool is_tag =
        words_[word].ends_with(':') && (written.text == "latest" || is_templated(written.text));
    if (is_tag || Version::parse(written.text)) place.add(words_[word], written, pins);
  }
}

void PinPlaces::read_fields(const IndexedFile& file, const HelmView& helm, Variables& variables,
                            std::vector<Pin>& pins) const {
  for (const Place& place : places_) {
    if (place.paths.empty()) continue;
    for (const Object& object : file.objects) {
      if (!object.is(place.group, place.kind)) continue;
      if (!place.name.empty() && object.node->at("metadata.name").text() != place.name) continue;
      for (const std::string_view path : place.paths)
        place.add(path, variables.expand(object.node->at(path)), pins);
    }
    for (const Values& values : helm.values.in(file)) {
      if (place.chart.empty() || values.chart != place.chart || values.is_defaults) continue;
      for (const std::string_view path : place.paths) {
        for (const Setting& tag : values.find(path))
          place.add(path, variables.expand({std::string(tag.value()), where_written(tag)}), pins);
      }
    }
  }
}

/// kustomize and Flux write `{name, newTag}`, and most charts' values `{repository, tag}`.
void PinPlaces::read_split_images(const IndexedFile& file, const HelmView& helm,
                                  Variables& variables, std::vector<Pin>& pins) const {
  // The values of a known chart have places of their own.
  const bool has_values = std::ranges::any_of(helm.values.in(file), [&](const Values& values) {
    return !values.chart.empty() &&
           std::ranges::find(places_, values.chart, &Place::chart) != places_.end();
  });
  const auto read = [&](const Node& tag) {
    const bool is_kustomize = tag.key() == "newTag";
    if (!is_kustomize && (has_values || tag.key() != "tag")) return;
    const std::string_view name = (*tag.parent)[is_kustomize ? "name" : "repository"].text();
    const auto word = std::ranges::find(words_, std::string(base_name(name)) + ":");
    if (word == words_.end()) return;
    const Place& place = places_[place_of_word_[static_cast<std::size_t>(word - words_.begin())]];
    place.add(*word, variables.expand(tag), pins);
  };
  for (const Region& region : file.source.regions()) {
    if (!is_data(region.language) ||
        (!contains(region.text, "Tag") && !contains(region.text, "repository")))
      continue;
    for (const Node* root : region.roots) walk(*root, read);
  }
}

}  // namespace migrate
