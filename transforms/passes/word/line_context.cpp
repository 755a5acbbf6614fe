#include "transforms/passes/word/line_context.hpp"

#include <algorithm>
#include <string>

#include "transforms/core/text.hpp"

namespace migrate {
namespace {

/// How many bytes before and after a place count as its surroundings.
constexpr std::size_t kReach = 2000;

Span place_of(const Region& region) { return locate(region, {0, region.text.size()}).span; }

/// A list's dash counts as indentation, since items may line up with their key.
std::size_t depth_of(std::string_view line) { return line.find_first_not_of(" \t-\r"); }

std::size_t last_of(std::string_view text, std::initializer_list<std::string_view> words) {
  std::size_t end = 0;
  for (const std::string_view word : words) {
    if (const std::size_t at = text.rfind(word); at != npos) end = std::max(end, at + word.size());
  }
  return end;
}

bool is_labels_key(std::string_view lead, std::size_t end) {
  constexpr std::string_view kLabel = "label";
  if (!lead.substr(0, end).ends_with(kLabel) || char_at(lead, end) != 's') return false;
  const char before = char_at(lead, end - kLabel.size() - 1);
  const char after = char_at(lead, lead.find_first_not_of("\\\" ", end + 1));
  return !is_identifier(before) && before != '.' && (after == ':' || after == '=');
}

/// The text without the maps that it opens and closes, whose keys say nothing about what follows.
std::string without_closed_maps(std::string_view text) {
  std::string rest;
  std::vector<std::size_t> open;
  for (const char c : text) {
    if (c == '{') open.push_back(rest.size());
    rest += c;
    if (c != '}' || open.empty()) continue;
    if (contains(std::string_view(rest).substr(open.back()), "\":")) rest.resize(open.back());
    open.pop_back();
  }
  return rest;
}

KeyUse use_after(std::string_view whole_lead) {
  const std::string lead = without_closed_maps(whole_lead);
  const std::string text = lowercase(lead);
  const std::size_t annotation = last_of(text, {"annotat"});
  const std::size_t label =
      last_of(text, {"label", "selector", "matchexpressions", " -l", "\t-l", "\"-l", "'-l"});
  // Karmada lists the keys of a propagated object's labels and annotations in two annotations.
  const std::size_t listed = last_of(text, {"/managed-labels", "/managed-annotations"});
  if (std::max(annotation, listed) > label) return KeyUse::Annotation;
  if (label == 0) return KeyUse::Other;
  return is_labels_key(lead, label) ? KeyUse::Label : KeyUse::Selector;
}

}  // namespace

LineContext::LineContext(const Source& source) : text_(source.text()), document_starts_{0} {
  for (std::size_t at = document_end(text_, 0); at < text_.size(); at = document_end(text_, at))
    document_starts_.push_back(at);
  for (const Region& region : source.regions()) regions_.emplace_back(place_of(region), &region);
  std::ranges::stable_sort(regions_, {}, [](const auto& entry) { return entry.first.begin; });
}

std::string_view LineContext::token(Span word) const {
  const auto belongs = [&](std::size_t i, std::string_view marks) {
    return is_identifier(char_at(text_, i)) || has(marks, char_at(text_, i));
  };
  Span token = word;
  // A path may start with a variable.
  while (word.begin - token.begin < kReach && belongs(std::size_t{token.begin} - 1, "./-${}"))
    --token.begin;
  while (token.end - word.end < kReach && belongs(token.end, "./-")) ++token.end;
  return token.of(text_);
}

Span LineContext::continued_line(std::size_t offset) const {
  const std::size_t from = offset - std::min(offset, kReach);
  const std::string_view near = text_.substr(from, offset - from + kReach);
  const auto is_continued = [&](std::size_t at) {
    const char last = char_at(near, line_end(near, at) - 1);
    return last == '\\' ||
           (last == '|' && !trim(near.substr(0, line_end(near, at) - 1)).ends_with(':'));
  };
  std::size_t begin = line_start(near, offset - from);
  while (begin > 0 && is_continued(line_start(near, begin - 1)))
    begin = line_start(near, begin - 1);
  std::size_t last = offset - from;
  while (next_line(near, last) < near.size() && is_continued(last)) last = next_line(near, last);
  return Span(begin, line_end(near, last)).shifted(from);
}

std::vector<std::string_view> LineContext::leads(std::size_t offset) const {
  const Span line = continued_line(offset);
  std::vector<std::string_view> leads{Span(line.begin, offset).of(text_)};
  std::size_t depth = depth_of(line.of(text_));
  std::string_view above =
      Span(line.begin - std::min<std::size_t>(line.begin, kReach), line.begin).of(text_);
  while (!above.empty() && depth > 0) {
    const std::size_t start = line_start(above, above.size() - 1);
    const std::string_view lead = above.substr(start, line_end(above, start) - start);
    if (depth_of(lead) < depth && !trim(lead).starts_with('#')) {
      depth = depth_of(lead);
      leads.push_back(lead);
    }
    above = above.substr(0, start);
  }
  return leads;
}

Span LineContext::document(std::size_t offset) const {
  const auto next = std::ranges::upper_bound(document_starts_, offset);
  return {*(next - 1), next == document_starts_.end() ? text_.size() : *next};
}

bool LineContext::is_in_data(std::size_t offset) const {
  const auto begin_of = [](const auto& entry) { return entry.first.begin; };
  const Region* region = (std::ranges::upper_bound(regions_, offset, {}, begin_of) - 1)->second;
  while (region->host != nullptr && !place_of(*region).contains(offset))
    region = region->host->region;
  return is_data(region->language);
}

Span LineContext::statement(std::size_t offset) const {
  return is_in_data(offset) ? document(offset) : continued_line(offset);
}

KeyUse LineContext::use_of(Span key) const {
  const std::vector<std::string_view> around = leads(key.begin);
  if (const KeyUse use = use_after(around.front()); use != KeyUse::Other) return use;
  const std::string_view rest = text_.substr(key.end);
  if (rest.starts_with('=') || rest.starts_with("!=") || rest.starts_with(" in ("))
    return KeyUse::Selector;
  for (const std::string_view lead : around) {
    if (const KeyUse use = use_after(lead); use != KeyUse::Other) return use;
  }
  return KeyUse::Other;
}

}  // namespace migrate
