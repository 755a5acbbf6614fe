#include "transforms/passes/pin/obstacles.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "transforms/core/sorted_spans.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/prose.hpp"

namespace migrate {
namespace {

/// Helm values, kustomize and Flux take a digest or a commit in place of the tag beside it.
std::vector<Span> find_tags_with_digest(const Source& source) {
  std::vector<Span> tags;
  const auto read = [&](const Node& entry) {
    if (!one_of(entry.key(), {"digest", "imageDigest", "sha", "sha256", "commit"}) ||
        entry.is_null() || entry.text().empty())
      return;
    for (const std::string_view key : {"tag", "newTag", "imageTag", "version", "semver"}) {
      if (const Node& tag = (*entry.parent)[key]) tags.push_back(locate_value(tag.resolved()).span);
    }
  };
  for (const Region& region : source.regions()) {
    for (const Node* root : region.roots) walk(*root, read);
  }
  std::ranges::sort(tags);
  return tags;
}

/// The line around `place`, cut short where it is very long.
std::string_view line_around(std::string_view text, Span place) {
  constexpr std::size_t kReach = 500;
  const std::size_t before = std::min<std::size_t>(place.begin, kReach);
  const std::string_view near = text.substr(place.begin - before, before + kReach);
  return Span(line_start(near, before), line_end(near, before)).of(near);
}

}  // namespace

std::size_t SharedPin::uses() const {
  std::size_t count = 0;
  for (const Pin* pin : pins) count += pin->uses;
  return count;
}

bool SharedPin::has_form(Pin::Form form) const {
  return std::ranges::find(pins, form, &Pin::form) != pins.end();
}

PinObstacles::PinObstacles(const Source& source, std::span<const std::string_view> names)
    : source_(&source),
      names_(names),
      tags_with_digest_(find_tags_with_digest(source)),
      has_checksum_(holds_checksum()),
      has_download_(contains(source.text(), "/releases/download/")) {}

std::string PinObstacles::find(const SharedPin& pin) const {
  const auto has_digest = [&](Span place) { return is_beside_digest(place); };
  if (pin.has_form(Pin::Form::Module)) return "only go get can update go.mod and go.sum together";
  if (source_->regions().front().language == Language::Go)
    return "a string in Go code may be a fixture";
  if (has_digest(pin.pins.front()->where.span) ||
      std::ranges::any_of(pin.variable_uses, has_digest))
    return "the digest beside it decides what runs, and must change too";
  if (pin.has_form(Pin::Form::Archive) && !has_download_)
    return "it names an archive on disk, which has to be replaced first";
  if ((pin.has_form(Pin::Form::Download) || pin.has_form(Pin::Form::Archive)) && has_checksum_)
    return "this file holds a checksum, which may have to change too";
  if (serves_other_things(pin))
    return fmt::format("{} may give its version to something else too", pin.variable);
  return {};
}

bool PinObstacles::names_product(std::string_view text) const {
  const std::string folded = replace_all(lowercase(text), "_", "-");
  return std::ranges::any_of(names_, [&](std::string_view name) { return contains(folded, name); });
}

bool PinObstacles::is_beside_digest(Span place) const {
  static const RE2 kDigest(R"(@sha(256|512):|:[^\s/]*@(\$|\{\{)|\.digest=[^\s,"'])");
  return overlaps_any(tags_with_digest_, place) ||
         RE2::PartialMatch(line_around(source_->text(), place), kDigest);
}

bool PinObstacles::serves_other_things(const SharedPin& pin) const {
  if (pin.variable_uses.size() <= pin.uses() || names_product(pin.variable)) return false;
  return std::ranges::any_of(pin.variable_uses, [&](Span use) {
    return !names_product(line_around(source_->text(), use)) && !is_prose(*source_, use.begin);
  });
}

/// Nothing ties a checksum to its download, so any counts that is not named for another tool, as
/// KUBECTL_SHA256 is beside KUBECTL_VERSION. The digest of an image is none.
bool PinObstacles::holds_checksum() const {
  static const RE2 kChecksum(R"((@sha\d+:)?\b([0-9a-fA-F]{64,})\b)");
  static const RE2 kToolName(R"((?i)(\w+?)_(?:sha|checksum))");
  const std::string_view text = source_->text();
  re2::StringPiece rest = text;
  re2::StringPiece digest;
  re2::StringPiece checksum;
  while (RE2::FindAndConsume(&rest, kChecksum, &digest, &checksum)) {
    const Span place = span_of({checksum.data(), checksum.size()}, text);
    if (!digest.empty() || is_prose(*source_, place.begin)) continue;
    std::string tool;
    if (!RE2::PartialMatch(line_around(text, place), kToolName, &tool) || names_product(tool))
      return true;
    if (!contains(text, tool + "_VERSION") && !contains(text, tool + "_version")) return true;
  }
  return false;
}

}  // namespace migrate
