#include "transforms/passes/word/word_pass.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "transforms/core/text.hpp"
#include "transforms/passes/word/conditions.hpp"
#include "transforms/passes/word/renamer.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

/// Whether some file gives one of the settings a value that ends in `word`.
bool is_kept(const Index& index, const WordRule& rule, std::string_view word) {
  const WordSet settings({rule.kept_by.begin(), rule.kept_by.end()});
  return std::ranges::any_of(index.files(), [&](const IndexedFile* file) {
    const std::string_view text = file->source.text();
    return std::ranges::any_of(settings.find_all(text), [&](const WordSet::Match& match) {
      constexpr std::size_t kLongestValue = 80;
      const std::string_view rest = text.substr(match.span.end, kLongestValue);
      return contains_word(rest.substr(0, std::min(rest.find('\n'), rest.find("--"))), word);
    });
  });
}

/// Every patch by where its body starts.
class PatchPlaces {
 public:
  explicit PatchPlaces(const Index& index) {
    for (const Patch& patch : index.builds().patches()) {
      if (!patch.is_json() && !patch.is_merge()) continue;
      const Location body = locate_value(*patch.body);
      places_[{body.source, body.span.begin}] = {body.span, &patch};
    }
  }

  const Patch* around(Location where) const {
    auto place = places_.upper_bound({where.source, where.span.begin});
    if (place == places_.begin() || (--place)->first.first != where.source) return nullptr;
    return place->second.first.contains(where.span.begin) ? place->second.second : nullptr;
  }

 private:
  std::map<std::pair<const Source*, std::size_t>, std::pair<Span, const Patch*>> places_;
};

bool builds_on(const Kustomization& layer, const WordRule::Texts& words,
               std::set<const Kustomization*>& seen) {
  const auto is_named = [&](std::string_view word) {
    return contains(layer.specs.back()->region->text, word);
  };
  return seen.insert(&layer).second &&
         (std::ranges::any_of(words, is_named) ||
          std::ranges::any_of(layer.bases, [&](const Kustomization* base) {
            return builds_on(*base, words, seen);
          }));
}

bool looks_across_files(const WordRule& rule) {
  return !rule.patching.empty() || !rule.kept_by.empty();
}

}  // namespace

WordPass::WordPass(const Rules& rules, const Selection& /*selection*/) {
  for (const Rule* rule : rules) rules_.emplace_back(*rule);
  std::vector<std::string> words;
  std::vector<std::string> gate;
  for (const WordRule& rule : rules_) {
    for (const WordRule::Spelling& spelling : rule.spellings) {
      entries_.push_back({&rule, &spelling});
      words.push_back(spelling.text);
      const bool is_telling = rule.near.empty() || !rule.charts.empty();
      if (is_telling) gate.push_back(spelling.text);
    }
    if (rule.charts.empty()) gate.insert(gate.end(), rule.near.begin(), rule.near.end());
  }
  words_.emplace(std::move(words));
  gate_.emplace(std::move(gate));
}

void WordPass::add_search_terms(SearchTerms& terms) const {
  for (const WordRule& rule : rules_) {
    terms.triggers.insert(terms.triggers.end(), rule.near.begin(), rule.near.end());
    if (!rule.near.empty()) continue;
    for (const WordRule::Spelling& spelling : rule.spellings)
      terms.triggers.push_back(spelling.text);
  }
}

std::vector<WordPass::Hit> WordPass::hits_in(const IndexedFile& file, const Index& index) const {
  const std::string_view text = file.source.text();
  std::vector<Hit> hits;
  if (!gate_->occurs_in(text)) return hits;
  std::optional<WordConditions> conditions;
  for (const WordSet::Match& match : words_->find_all(text)) {
    const Entry& entry = entries_[match.word];
    if (!entry.spelling->stands_at(text, match.span)) continue;
    if (!conditions) conditions.emplace(file, index.helm().values.in(file));
    if (conditions->hold(*entry.rule, match.span)) hits.push_back({entry, match.span});
  }
  std::ranges::stable_sort(hits, {}, &Hit::span);
  return hits;
}

void WordPass::visit(const IndexedFile& file, const Index& index, DiagnosticSink& report) const {
  std::set<const WordRule*> noted;
  std::map<const WordRule*, WordRenamer> renamers;
  const auto edits_for = [&](const Hit& hit) -> const Edits* {
    if (hit.rule->level != Level::Fix) return nullptr;
    return renamers.try_emplace(hit.rule, file.source, *hit.rule).first->second.at(hit.span.begin);
  };
  for (const Hit& hit : hits_in(file, index)) {
    const WordRule& rule = *hit.rule;
    const Location where{&file.source, hit.span};
    const std::string message = replace_all(rule.say, "{}", hit.spelling->word);
    if (looks_across_files(rule)) {
      const std::scoped_lock lock(mutex_);
      undecided_.push_back({hit, {rule.rule, rule.level, where, message}});
    } else if (rule.level == Level::Note) {
      if (noted.insert(&rule).second) report.note(*rule.rule, where, message);
    } else if (const Edits* edits = edits_for(hit)) {
      report.fix(*rule.rule, where, message).edits = *edits;
    } else {
      report.diagnostics.push_back({rule.rule, Level::Manual, where, message, rule.once});
    }
  }
}

void WordPass::finish(const Index& index, DiagnosticSink& report) {
  if (undecided_.empty()) return;
  const PatchPlaces patches(index);
  std::map<const WordRule::Spelling*, bool> kept;
  for (auto& [entry, diagnostic] : undecided_) {
    const WordRule& rule = *entry.rule;
    if (!rule.patching.empty()) {
      const Patch* patch = patches.around(diagnostic.where);
      if (patch == nullptr) continue;
      std::set<const Kustomization*> seen;
      const bool is_sure = builds_on(*patch->scope, rule.patching, seen);
      if (!is_sure && patch->targets.empty()) continue;
      if (!is_sure) diagnostic.level = Level::Note;
    }
    const auto [known, is_new] = kept.try_emplace(entry.spelling);
    if (is_new && !rule.kept_by.empty()) known->second = is_kept(index, rule, entry.spelling->word);
    if (known->second) diagnostic.level = Level::Note;
    report.diagnostics.push_back(diagnostic);
  }
}

}  // namespace migrate
