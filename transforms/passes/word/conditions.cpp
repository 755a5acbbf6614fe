#include "transforms/passes/word/conditions.hpp"

#include <algorithm>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/prose.hpp"

namespace migrate {
namespace {

bool holds_any(std::string_view text, const WordRule::Texts& words) {
  if (words.empty()) return false;
  const std::string lower = lowercase(text);
  return std::ranges::any_of(words, [&](auto word) { return contains(lower, lowercase(word)); });
}

/// The key whose value starts where `lead` ends, or "".
std::string_view key_before(std::string_view lead) {
  constexpr std::string_view kPadding = " \t\"'\\";
  lead = lead.substr(0, lead.find_last_not_of(kPadding) + 1);
  if (!lead.ends_with(':')) return "";
  lead.remove_suffix(1);
  lead = lead.substr(0, lead.find_last_not_of(kPadding) + 1);
  return lead.substr(lead.find_last_of(" \t\"'{,") + 1);
}

}  // namespace

bool WordConditions::has_any(Span within, const WordRule::Texts& words) {
  if (words.empty()) return false;
  const auto [entry, is_new] = searched_.try_emplace({within, &words});
  if (is_new) entry->second = holds_any(within.of(file_.source.text()), words);
  return entry->second;
}

bool WordConditions::is_near(const WordRule& rule, Span word) {
  const Span document = around_.document(word.begin);
  if (has_any(document, rule.not_near)) return false;
  const auto is_listed = [&](const Values& values) { return has(rule.charts, values.chart); };
  return rule.near.empty() || has_any(document, rule.near) ||
         (document.size() == file_.source.text().size() && std::ranges::any_of(values_, is_listed));
}

bool WordConditions::fits_leads(const WordRule& rule, Span word) const {
  if (rule.keys.empty() && rule.not_under.empty()) return true;
  const std::vector<std::string_view> leads = around_.leads(word.begin);
  const auto excludes = [&](std::string_view lead) { return holds_any(lead, rule.not_under); };
  return (rule.keys.empty() || has(rule.keys, key_before(leads.front()))) &&
         std::ranges::none_of(leads, excludes);
}

bool WordConditions::hold(const WordRule& rule, Span word) {
  if (!rule.file.accepts(base_name(file_.path()))) return false;
  if (!is_near(rule, word) || !fits_leads(rule, word)) return false;
  if (!rule.token.accepts(lowercase(around_.token(word)))) return false;
  const Span statement = around_.statement(word.begin);
  if (!rule.beside.empty() && !has_any(statement, rule.beside)) return false;
  if (has_any(statement, rule.not_beside)) return false;
  if (!rule.uses.empty() && !has(rule.uses, around_.use_of(word))) return false;
  return !is_prose(file_.source, word.begin);
}

}  // namespace migrate
