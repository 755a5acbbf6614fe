#include "transforms/passes/metric/metric_set.hpp"

#include <algorithm>

#include "transforms/core/text.hpp"

namespace migrate {

MetricSet::MetricSet(const Params& with) : prefix_(with.text_or("prefix", "")) {
  for (const std::string_view name : with.texts("metrics")) {
    const std::size_t star = name.find('*');
    if (name.empty() || star == 0 || (star != npos && star + 1 != name.size())) {
      throw CatalogError(with.required("metrics"), "expected a metric's name, or its start and *");
    }
    (star == npos ? names_ : families_).emplace_back(name.substr(0, star));
  }
  for (const std::string_view name : with.texts("histograms")) {
    for (const char* suffix : {"_bucket", "_sum", "_count", ""}) {
      names_.push_back(std::string(name) + suffix);
    }
  }
  if (names_.empty() && families_.empty()) {
    throw CatalogError(with.node(), "expected metrics or histograms");
  }
}

bool MetricSet::lists(std::string_view name) const {
  return has(names_, name) ||
         std::ranges::any_of(families_, [&](const auto& start) { return name.starts_with(start); });
}

bool MetricSet::includes(std::string_view name) const { return lists(name) || is_prefixed(name); }

bool MetricSet::is_prefixed(std::string_view name) const {
  return !prefix_.empty() && name.starts_with(prefix_) && lists(name.substr(prefix_.size()));
}

bool MetricSet::may_match(const promql::Pattern& pattern) const {
  return std::ranges::any_of(spellings(),
                             [&](const auto& name) { return pattern.may_match(name); });
}

bool MetricSet::is_named_in(std::string_view text) const {
  return std::ranges::any_of(metric_words(text), [&](auto word) { return includes(word); });
}

std::vector<std::string> MetricSet::words() const {
  std::vector<std::string> words = names_;
  words.insert(words.end(), families_.begin(), families_.end());
  return words;
}

std::vector<std::string> MetricSet::spellings() const {
  std::vector<std::string> spellings = names_;
  if (prefix_.empty()) return spellings;
  for (const std::string& name : names_) spellings.push_back(std::string(prefix_) + name);
  return spellings;
}

std::vector<std::string_view> metric_words(std::string_view text) {
  const auto continues = [&](std::size_t at) {
    return is_identifier(char_at(text, at)) ||
           (char_at(text, at) == ':' && is_identifier(char_at(text, at + 1)));
  };
  std::vector<std::string_view> words;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (char_at(text, at - 1) == '\\' && is_letter(text[at])) continue;
    const std::size_t start = at;
    while (continues(at)) ++at;
    if (at > start) words.push_back(text.substr(start, at - start));
  }
  return words;
}

promql::Pattern name_pattern(const promql::Term& selector) {
  if (selector.name.templated) return promql::Pattern::of_word(selector.name);
  const auto names = std::ranges::find_if(selector.matchers, [](const promql::Matcher& matcher) {
    return matcher.label == "__name__" && !matcher.is_negative();
  });
  return promql::Pattern::of_regex(names == selector.matchers.end() ? ".*" : names->value.text);
}

JobFilter job_filter_of(const promql::Term& selector, std::string_view product) {
  JobFilter filter = JobFilter::Anyone;
  for (const promql::Matcher& matcher : selector.matchers) {
    if (matcher.is_negative()) continue;
    if (contains(lowercase(matcher.value.text), product)) return JobFilter::Product;
    if (one_of(matcher.label, {"job", "app", "service", "pod", "container"}) &&
        promql::Pattern::of_value(matcher).has_fixed_start()) {
      filter = JobFilter::Others;
    }
  }
  return filter;
}

}  // namespace migrate
