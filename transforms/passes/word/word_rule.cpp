#include "transforms/passes/word/word_rule.hpp"

#include <algorithm>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"
#include "transforms/model/pass.hpp"

namespace migrate {
namespace {

/// A label or annotation key as JSONPath, a quoted JSONPath, a JSON pointer and Prometheus have it.
std::vector<std::string> key_spellings(std::string_view key) {
  std::string prometheus = "_" + std::string(key);
  std::ranges::replace_if(
      prometheus, [](char c) { return !is_identifier(c); }, '_');
  return {std::string(key), replace_all(key, ".", "\\."), replace_all(key, ".", "\\\\."),
          replace_all(key, "/", "~1"), prometheus};
}

std::vector<KeyUse> read_key_uses(const Params& params) {
  const std::vector<std::string> names{"other", "selector", "label", "annotation"};
  std::vector<KeyUse> uses;
  for (const std::string_view name : params.texts("used_as")) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      throw CatalogError(params.required("used_as"), unknown_name("use", name, names));
    }
    uses.push_back(static_cast<KeyUse>(found - names.begin()));
  }
  return uses;
}

}  // namespace

bool WordRule::Spelling::stands_at(std::string_view in, Span span) const {
  if (span.of(in) != text) return false;
  const std::string_view lead = in.substr(0, span.begin);
  const bool starts_name =
      text.front() == '_' || !is_identifier(text.front()) || lead.ends_with(" -l") ||
      lead.ends_with("labels.") || lead.ends_with("annotations.") ||
      (!continues_before(in, span) && !lead.ends_with('-') && !lead.ends_with('.'));
  const bool ends_name = !is_identifier(text.back()) ||
                         (!continues_after(in, span, ".") && char_at(in, span.end) != '-');
  return starts_name && ends_name;
}

WordRule::WordRule(const Rule& of_rule) : rule(&of_rule) {
  const Params params(*rule->with,
                      {"words", "becomes", "level", "say", "files", "token", "not_token", "used_as",
                       "near", "not_near", "charts", "beside", "not_beside", "keys", "not_under",
                       "patching", "kept_by", "once"});
  level = read_level(params);
  if (params.has("becomes")) level = Level::Fix;
  if (level == Level::Fix && (params.has("patching") || params.has("kept_by"))) {
    throw CatalogError(params.node(), "`patching` and `kept_by` are for rules that only report");
  }
  say = params.text("say");
  once = params.flag("once");
  file.add(ValueTest::Check::Matches, params, "files");
  token.add(ValueTest::Check::Matches, params, "token");
  token.add(ValueTest::Check::MatchesNone, params, "not_token");
  uses = read_key_uses(params);
  near = params.texts("near");
  not_near = params.texts("not_near");
  charts = params.texts("charts");
  beside = params.texts("beside");
  not_beside = params.texts("not_beside");
  keys = params.texts("keys");
  not_under = params.texts("not_under");
  patching = params.texts("patching");
  kept_by = params.texts("kept_by");

  const Node& words = params.required("words");
  const std::vector<std::string> replacements = key_spellings(params.text_or("becomes", ""));
  for (const std::string_view word : params.texts("words")) {
    if (trim(word).empty()) throw CatalogError(words, "a word is empty");
    std::vector<std::string> texts = key_spellings(word);
    if (uses.empty()) texts.resize(1);
    for (std::size_t i = 0; i < texts.size(); ++i) {
      if (i == 0 || texts[i] != word) spellings.push_back({word, texts[i], replacements[i]});
    }
  }
  if (spellings.empty()) throw CatalogError(words, "expected at least one word");
}

}  // namespace migrate
