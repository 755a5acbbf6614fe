#include "transforms/views/pins/places.hpp"

#include <algorithm>

#include "transforms/catalog/params.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/core/version_range.hpp"
#include "transforms/syntax/prose.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

/// The version or variable that follows a word which ends at `offset`.
Span version_after(std::string_view text, std::size_t offset) {
  if (is_identifier(text[offset - 1])) {
    if (!contains(" \t=:?\"", text.substr(offset, 1))) return {};
    offset = std::min(text.find_first_not_of(" \t=:?\"'", offset), text.size());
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

}  // namespace

Pin make_pin(std::string_view product, std::string what, const LocatedText& version) {
  Pin pin{std::string(product), std::move(what), version.text, {}, version.where, {}};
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
    pins.push_back(make_pin(product, replace_all(what, "*", match), version));
}

PinPlaces::PinPlaces(const std::vector<const Node*>& lists) {
  for (const Node* list : lists) {
    for (const Node& entry : *list) {
      const Params params(entry,
                          {"product", "what", "after", "file", "group", "kind", "chart", "paths"});
      for (const std::string_view word : params.texts("after")) {
        words_.emplace_back(word);
        place_of_word_.push_back(places_.size());
      }
      places_.push_back({params.text_or("product", ""), params.text_or("what", "*"),
                         params.texts("after"), params.text_or("file", ""),
                         params.text_or("group", ""), params.text_or("kind", ""),
                         params.text_or("chart", ""), params.texts("paths")});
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
  if (!file.is_in_scope() || file.source.regions().empty()) return pins;
  // The index of a chart repository lists releases and installs none.
  if (base_name(file.path()) == "index.yaml" && file.region().root()["entries"]) return pins;
  Variables variables;
  read_text(file, variables, pins);
  read_fields(file, helm, variables, pins);
  read_kustomize_images(file, variables, pins);
  return pins;
}

void PinPlaces::read_text(const IndexedFile& file, Variables& variables,
                          std::vector<Pin>& pins) const {
  const std::string_view text = file.source.text();
  for (const auto& [word, span] : word_set_.find_all(text)) {
    const Place& place = places_[place_of_word_[word]];
    if (!place.file.empty() && place.file != base_name(file.path())) continue;
    const Span version = version_after(text, span.end);
    if (version.empty() || is_prose(file.source, span.begin)) continue;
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
      for (const std::string_view path : place.paths)
        place.add(path, variables.expand(object.node->at(path)), pins);
    }
    for (const Values& values : helm.values.in(file)) {
      if (place.chart.empty() || values.chart != place.chart || values.is_defaults) continue;
      for (const std::string_view path : place.paths) {
        for (const Setting& tag : values.find(path)) {
          place.add(path, variables.expand({std::string(tag.value()), tag.extent()}), pins);
        }
      }
    }
  }
}

void PinPlaces::read_kustomize_images(const IndexedFile& file, Variables& variables,
                                      std::vector<Pin>& pins) const {
  for (const Node& image : file.region().root()["images"]) {
    const auto word = std::ranges::find(words_, std::string(base_name(image["name"].text())) + ":");
    if (word == words_.end()) continue;
    const Place& place = places_[place_of_word_[static_cast<std::size_t>(word - words_.begin())]];
    place.add(*word, variables.expand(image["newTag"]), pins);
  }
}

}  // namespace migrate
