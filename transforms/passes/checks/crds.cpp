// CRDs that are older than the components which use them.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>

#include "transforms/core/text.hpp"
#include "transforms/passes/checks/checks.hpp"
#include "transforms/views/files/variables.hpp"
#include "transforms/views/index.hpp"
#include "transforms/views/pins/pins.hpp"

namespace migrate {
namespace {

/// A CRD, or a field of one, that some release added.
struct CrdLandmark {
  std::string_view crd;
  std::string_view field;
  Version since;
};

/// The repository's whole CRDs whose names end in `domain`, by name.
std::multimap<std::string_view, const Node*> crds_in(const Index& index, std::string_view domain) {
  std::multimap<std::string_view, const Node*> crds;
  for (const IndexedFile* file : index.files()) {
    for (const Object& object : file->objects) {
      if (object.is("apiextensions.k8s.io", "CustomResourceDefinition") && file->is_in_scope() &&
          object.name.ends_with(domain) && object.node->at("spec.versions").is_list() &&
          !index.builds().is_merge_patch(*object.node))
        crds.emplace(object.name, object.node);
    }
  }
  return crds;
}

bool has_field(const Node& crd, std::string_view field) {
  bool is_found = false;
  walk(crd, [&](const Node& node) { is_found |= node.key() == field; });
  return is_found;
}

/// One finding, for the newest addition that the copy lacks: all its CRDs are replaced together.
void report_stale_copy(const Rule& rule, std::string_view domain,
                       const std::vector<std::string_view>& known,
                       const std::vector<CrdLandmark>& newest_first, const Index& index,
                       DiagnosticSink& report) {
  auto crds = crds_in(index, domain);
  std::erase_if(crds, [&](const auto& crd) { return !has(known, crd.first); });
  if (crds.empty()) return;
  const auto say = [&](const Node& crd, const std::string& lack, Version since) {
    report.manual(
        rule, locate(crd.at("metadata.name")),
        fmt::format("this copy of the CRDs is older than {}: it lacks {}", since.text(), lack));
  };
  for (const auto& [name, field, since] : newest_first) {
    const auto [first, last] = crds.equal_range(name);
    const auto stale = std::find_if(first, last, [field = field](const auto& crd) {
      return !field.empty() && !has_field(*crd.second, field);
    });
    if (stale == last) continue;
    say(*stale->second, fmt::format("the field {} in {}", field, name), since);
    return;
  }
  // One or two CRDs are kept for a linter or a test, and are not meant to be complete.
  if (crds.size() <= 2) return;
  for (const auto& [name, field, since] : newest_first) {
    if (!field.empty() || crds.contains(name)) continue;
    say(*crds.begin()->second, fmt::format("the CRD {}", name), since);
    return;
  }
}

/// Whether the pin, or a use of its variable, stands on a line with one of the words.
bool pins_bundle(const Pin& pin, const std::vector<std::string_view>& words, Variables& variables) {
  const std::string_view text = pin.where.source->text();
  std::vector<Span> places;
  if (const Variables::Variable* variable = variables.defined_at(pin.where))
    places = variables.uses_of(*pin.where.source, variable->name);
  places.push_back(pin.where.span);
  return std::ranges::any_of(places, [&](Span place) {
    const std::string_view line =
        Span(line_start(text, place.begin), line_end(text, place.begin)).of(text);
    return std::ranges::any_of(words, [&](auto word) { return contains(line, word); });
  });
}

/// The release of the components: the newest that the bundle's own document pins or, without one,
/// the oldest that the repository pins.
std::optional<Version> release_beside(const Pin& bundle, const std::vector<const Pin*>& others) {
  const std::string_view text = bundle.where.source->text();
  const std::size_t document = document_end(text, bundle.where.span.begin);
  std::optional<Version> beside;
  std::optional<Version> oldest;
  for (const Pin* pin : others) {
    oldest = std::min(oldest.value_or(*pin->version), *pin->version);
    if (pin->where.source == bundle.where.source &&
        document_end(text, pin->where.span.begin) == document)
      beside = std::max(beside, pin->version);
  }
  return beside ? beside : oldest;
}

void report_old_bundles(const Rule& rule, const std::vector<std::string_view>& words,
                        const Index& index, DiagnosticSink& report) {
  const std::vector<Pin> pins = find_pins(index, index.helm()).pins;
  std::vector<const Pin*> bundles;
  std::vector<const Pin*> others;
  Variables variables;
  for (const Pin& pin : pins) {
    if (pin.product != rule.product || !pin.version || pin.form == Pin::Form::Module) continue;
    (pins_bundle(pin, words, variables) ? bundles : others).push_back(&pin);
  }
  for (const Pin* bundle : bundles) {
    const std::optional<Version> components = release_beside(*bundle, others);
    if (!components || components->series() <= bundle->version->series()) continue;
    report.manual(rule, bundle->where,
                  fmt::format("these CRDs are from {}, but the components run {}", bundle->text,
                              components->text()));
  }
}

}  // namespace

Check check_crd_copy(const Rule& rule, const Selection& selection) {
  const Params with(*rule.with, {"domain", "landmarks"});
  std::vector<CrdLandmark> landmarks;
  std::vector<std::string_view> known;
  for (const Node& entry : with.required("landmarks")) {
    const Params landmark(entry, {"crd", "field", "since"});
    const Version since = landmark.version("since");
    known.push_back(landmark.text("crd"));
    if (selection.from(rule.product) < since && since <= selection.to(rule.product))
      landmarks.push_back({landmark.text("crd"), landmark.text_or("field", ""), since});
  }
  std::ranges::stable_sort(landmarks, std::greater{}, &CrdLandmark::since);
  const std::string_view domain = with.text("domain");
  return {{{std::string(domain)}}, [=, &rule](const Index& index, DiagnosticSink& report) {
            report_stale_copy(rule, domain, known, landmarks, index, report);
          }};
}

Check check_crd_bundle(const Rule& rule, const Selection& /*selection*/) {
  const Params with(*rule.with, {"words"});
  with.required("words");
  const std::vector<std::string_view> words = with.texts("words");
  return {{{words.begin(), words.end()}}, [=, &rule](const Index& index, DiagnosticSink& report) {
            const WordSet telling({words.begin(), words.end()});
            const auto names_bundle = [&](const IndexedFile* file) {
              return telling.occurs_in(file->source.text());
            };
            if (std::ranges::any_of(index.files(), names_bundle))
              report_old_bundles(rule, words, index, report);
          }};
}

}  // namespace migrate
