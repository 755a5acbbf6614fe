#include "transforms/passes/conversion/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"
#include "transforms/views/builds/selector.hpp"

namespace migrate {
namespace {

/// Kubernetes' order: `v1alpha3`, `v1beta1`, `v1`, `v2alpha1`.
auto maturity(std::string_view version) {
  const std::size_t level = std::min(version.find_first_of("ab"), version.size());
  return std::tuple(level, version.substr(0, level), level == version.size(),
                    version.substr(level));
}

/// A longer group, a label's key and a link do not use the version.
bool is_api_version(std::string_view text, Span match) {
  constexpr std::size_t kLongestLink = 300;
  const std::string_view before =
      Span(match.begin - std::min<std::size_t>(match.begin, kLongestLink), match.begin).of(text);
  const std::string_view after = text.substr(match.end);
  if (before.ends_with('.') || before.ends_with('-')) return false;
  if (after.starts_with(':') || after.starts_with("\":") || after.starts_with("':") ||
      after.starts_with('='))
    return false;
  return !contains(before.substr(before.find_last_of(" \t\n") + 1), "://") ||
         before.ends_with("/apis/");
}

/// A report that a kind needs converting gives way to a selected rule that converts it.
void drop_answered_reports(std::vector<Conversion>& conversions) {
  std::set<std::pair<std::string_view, std::string_view>> converted;
  for (const Conversion& one : conversions) {
    if (one.converts()) converted.emplace(one.from.group, one.from.version);
  }
  std::erase_if(conversions, [&](const Conversion& one) {
    return !one.report.empty() && converted.contains({one.from.group, one.from.version});
  });
}

}  // namespace

ConversionTable::ConversionTable(const Rules& rules, const Catalog& catalog)
    : rules_(rules), references_(catalog) {
  StepReader reader(catalog);
  for (const Rule* rule : rules) {
    const Params with(*rule->with, {"to", "objects", "mentions", "strict"});
    with.required("objects");
    for (const Node& entry : with.list("objects"))
      add_entry(*rule, entry, with.text_or("to", ""), reader);
    for (const std::string_view word : with.texts("mentions"))
      mentions_.push_back({rule, std::string(word)});
  }
  std::set<decltype(maturity(""))> targets;
  for (auto& [kind, conversions] : by_kind_) {
    drop_answered_reports(conversions);
    for (const Conversion& conversion : conversions) {
      if (conversion.warning.empty()) targets.insert(maturity(conversion.to.version));
    }
  }
  stages_ = targets.size();
  for (auto& [kind, conversions] : by_kind_) {
    for (Conversion& conversion : conversions) {
      conversion.stage = static_cast<std::size_t>(
          std::distance(targets.begin(), targets.find(maturity(conversion.to.version))));
    }
    std::stable_sort(conversions.begin(), conversions.end(),
                     [](const Conversion& a, const Conversion& b) {
                       return maturity(a.from.version) < maturity(b.from.version);
                     });
  }
}

void ConversionTable::add_entry(const Rule& rule, const Node& entry, std::string_view to,
                                StepReader& reader) {
  const Params params(entry, {"group", "kinds", "from", "new-group", "steps", "always-has",
                              "report", "warn", "warn-selectors"});
  params.required("kinds");
  const std::string_view group = params.text("group");
  Conversion added{.rule = &rule,
                   .to = {params.text_or("new-group", group), to},
                   .always_has = params.texts("always-has"),
                   .is_strict = Params(*rule.with).flag("strict"),
                   .report = params.text_or("report", ""),
                   .warning = params.text_or(params.has("warn") ? "warn" : "warn-selectors", ""),
                   .warns_selectors = params.has("warn-selectors")};
  if (to.empty() && added.warning.empty() && params.has("from")) {
    throw CatalogError(*rule.with, "\"to\" is missing");
  }
  added.api_version = fmt::format("{}/{}", added.to.group, to);
  if (params.has("steps")) added.steps.push_back(reader.read(entry["steps"]));
  for (const std::string_view version : params.texts("from")) {
    added.from = {group, version};
    for (const std::string_view kind : params.texts("kinds")) {
      std::vector<Conversion>& known = by_kind_[kind];
      // Several entries of a rule may each give steps for a kind.
      const auto same = std::find_if(known.begin(), known.end(), [&](const Conversion& other) {
        return other.rule == &rule && other.from.group == group && other.from.version == version &&
               other.converts() && added.converts();
      });
      if (same == known.end()) {
        known.push_back(added);
        continue;
      }
      same->steps.insert(same->steps.end(), added.steps.begin(), added.steps.end());
      same->always_has.insert(same->always_has.end(), added.always_has.begin(),
                              added.always_has.end());
    }
  }
}

const std::vector<Conversion>& ConversionTable::of_kind(std::string_view kind) const {
  static const std::vector<Conversion> none;
  const auto found = by_kind_.find(kind);
  return found == by_kind_.end() ? none : found->second;
}

const Conversion* ConversionTable::find(ApiVersion api, std::string_view kind,
                                        std::size_t stage) const {
  for (const Conversion& conversion : of_kind(kind)) {
    if (conversion.stage == stage && conversion.warning.empty() &&
        (api.group.empty() || api.group == conversion.from.group) &&
        (api.version.empty() || api.version == conversion.from.version)) {
      return &conversion;
    }
  }
  return nullptr;
}

const Conversion* ConversionTable::leaving(ApiVersion api, std::string_view kind) const {
  for (const Conversion& conversion : of_kind(kind)) {
    if (conversion.warning.empty() && conversion.from.group == api.group &&
        conversion.from.version == api.version)
      return &conversion;
  }
  return nullptr;
}

const Conversion* ConversionTable::find_any(ApiVersion api, std::size_t stage) const {
  const FieldPattern group(api.group);
  const FieldPattern version(api.version);
  const Conversion* found = nullptr;
  for (const auto& [kind, conversions] : by_kind_) {
    for (const Conversion& conversion : conversions) {
      const bool matches = conversion.stage == stage && conversion.converts() &&
                           group.matches(conversion.from.group) != Answer::No &&
                           version.matches(conversion.from.version) != Answer::No &&
                           version.matches(conversion.to.version) != Answer::Yes;
      if (matches && (found == nullptr || is_earlier(conversion.rule, found->rule)))
        found = &conversion;
    }
  }
  return found;
}

void ConversionTable::add_search_terms(SearchTerms& terms) const {
  // Shorter kinds are common words, and their files name the group anyway.
  constexpr std::size_t kDistinctKind = 10;
  std::set<std::string> triggers;
  std::map<std::string, const Rule*> rule_for;
  for (const auto& [kind, conversions] : by_kind_) {
    for (const Conversion& conversion : conversions) {
      triggers.emplace(conversion.from.group);
      if (!conversion.converts()) continue;
      if (!conversion.steps.empty() && kind.size() >= kDistinctKind) triggers.emplace(kind);
      const Rule*& rule =
          rule_for[fmt::format("{}/{}", conversion.from.group, conversion.from.version)];
      if (rule == nullptr || is_earlier(conversion.rule, rule)) rule = conversion.rule;
    }
  }
  terms.triggers.insert(terms.triggers.end(), triggers.begin(), triggers.end());
  terms.mentions.insert(terms.mentions.end(), mentions_.begin(), mentions_.end());
  const auto is_obsolete = [this](std::string_view text, Span match) {
    return is_api_version(text, match) && !is_for_current_kind(text, match);
  };
  for (const auto& [api_version, rule] : rule_for)
    terms.mentions.push_back({rule, api_version, is_obsolete});
}

bool ConversionTable::is_for_current_kind(std::string_view text, Span match) const {
  const ApiVersion api = ApiVersion::parse(match.of(text));
  // The nearest names decide: those of the same object, or else those of the passage.
  for (const std::size_t reach : {100, 1000, 4000}) {
    const std::size_t begin = match.begin - std::min<std::size_t>(match.begin, reach);
    const std::string_view near = text.substr(begin, match.end - begin + reach);
    bool names_current = false;
    for (const auto& [kind, conversions] : by_kind_) {
      const auto is_at = [&](ApiVersion other) {
        return other.group == api.group && other.version == api.version;
      };
      const bool is_old = leaving(api, kind) != nullptr;
      const bool is_current =
          std::ranges::any_of(conversions, [&](const Conversion& one) { return is_at(one.to); });
      if ((!is_old && !is_current) || !contains_word(near, kind)) continue;
      if (is_old) return false;
      names_current = true;
    }
    if (names_current) return true;
  }
  return false;
}

bool ConversionTable::is_earlier(const Rule* a, const Rule* b) const {
  return std::find(rules_.begin(), rules_.end(), a) < std::find(rules_.begin(), rules_.end(), b);
}

Rules conversion_rules(const Selection& selection) {
  Rules rules = selection.rules();
  std::erase_if(rules, [](const Rule* rule) { return rule->shape != "conversion"; });
  return rules;
}

KnownKinds known_kinds(const Catalog& catalog) {
  KnownKinds known;
  for (const Rule& rule : catalog.rules()) {
    if (rule.shape != "conversion") continue;
    for (const Node& entry : (*rule.with)["objects"]) {
      for (const std::string_view kind : Params(entry).texts("kinds"))
        known[kind].push_back(entry["group"].text());
    }
  }
  return known;
}

}  // namespace migrate
