#include "transforms/engine/mentions.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>

#include "transforms/core/move_all.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/core/sorted_spans.hpp"
#include "transforms/core/text.hpp"
#include "transforms/model/results.hpp"
#include "transforms/syntax/parse_failures.hpp"
#include "transforms/syntax/prose.hpp"

namespace migrate {
namespace {

/// A flag has dashes before it, so a dash joins a longer name only after the word.
bool is_whole_word(std::string_view text, Span span) {
  return !(is_identifier(text[span.begin]) && continues_before(text, span)) &&
         !(is_identifier(text[span.end - 1]) && continues_after(text, span, "-"));
}

/// The mention of a subcommand, such as `tool config show`, is searched for by its first word.
/// Gives the whole command at `program`, be it written with `.exe`, with flags between its words or
/// as a list of strings; or nothing.
Span command_at(std::string_view text, Span program, std::string_view command) {
  static const RE2 next_word(
      R"(^(?:\.exe)?["'\]\s,\\]*["'\s,\[]+(?:--?\w[^\s,]*["'\s,]+(?:[^\s,]*[^-\w\s,"'][^\s,]*["'\s,]+|\w+,["'\s]+)?)*([\w-]+))",
      RE2::Latin1);
  constexpr std::size_t kLongest = 300;
  const std::string_view near = text.substr(program.end, kLongest);
  re2::StringPiece rest(near.data(), near.size());
  for (const std::string_view name : split(command.substr(program.size() + 1), ' ')) {
    std::string word;
    if (!RE2::Consume(&rest, next_word, &word) || word != name) return {};
  }
  return {program.begin, program.end + near.size() - rest.size()};
}

/// Whether the finding before says the same: it is at this word, or of this rule on this line.
bool repeats(const Diagnostic& before, const Rule* rule, Span word) {
  constexpr std::size_t kLongestLine = 2000;
  if (before.where.span.end > word.begin) return true;
  const std::string_view between =
      Span(before.where.span.end, word.begin).of(before.where.source->text());
  return before.rule == rule && between.size() < kLongestLine && !contains(between, "\n");
}

void report_mentions(const IndexedFile& file, const std::vector<Mention>& mentions,
                     const WordSet& words, std::vector<Span>& explained,
                     std::vector<Diagnostic>& out) {
  const std::string_view text = file.source.text();
  join_overlapping(explained);
  std::optional<ParseFailures> failures;
  for (WordSet::Match match : words.find_all(text)) {
    const Mention& mention = mentions[match.word];
    const bool is_command = match.span.size() < mention.word.size();
    if (is_command) match.span = command_at(text, match.span, mention.word);
    if (match.span.empty() || overlaps_any(explained, match.span) ||
        !is_whole_word(text, match.span) ||
        (!is_command && mention.confirm && !mention.confirm(text, match.span))) {
      continue;
    }
    // A skipped file is listed for any mention, a changelog's sentences included.
    if (file.skip_reason.empty() && is_prose(file.source, match.span.begin)) continue;
    if (!out.empty() && repeats(out.back(), mention.rule, match.span)) continue;

    if (!failures) failures.emplace(file.source);
    const std::string_view failure = failures->around(match.span);
    out.push_back(
        {mention.rule,
         Level::Manual,
         {&file.source, match.span},
         fmt::format("{} is mentioned here, but {}",
                     is_command ? mention.word : match.span.of(text),
                     failure.empty() ? "not in a form that can be migrated safely" : failure)});
  }
}

void report_unreadable(const Source& source, const Rule& rule, std::vector<Diagnostic>& out) {
  if (!source.file().problem.empty())
    out.push_back({&rule, Level::Manual, {&source}, source.file().problem});
  for (const Region& region : source.regions()) {
    if (!region.error || !region.error->past_limit) continue;
    const std::size_t at = std::min(region.error->offset, region.text.size());
    out.push_back({&rule, Level::Manual, locate(region, {at, at}), region.error->what()});
  }
}

/// A rule of these shapes goes by a name alone, so any other rule knows more about the same place.
bool is_bare_word(const Diagnostic& diagnostic) {
  return diagnostic.level == Level::Manual && one_of(diagnostic.rule->shape, {"word", "go-use"});
}

Location place_edited_by(const Edit& edit) {
  if (edit.op == Edit::Op::Remove) return locate_entry(*edit.node);
  return edit.op == Edit::Op::Set ? locate_value(*edit.node) : locate(*edit.node);
}

/// One cause is one finding: drops a bare word that another rule edits or has reported.
void drop_second_findings(PendingResults& pending) {
  std::map<const Source*, std::vector<Span>> taken;
  for (const Diagnostic& diagnostic : pending.diagnostics) {
    if (is_bare_word(diagnostic)) taken.try_emplace(diagnostic.where.source);
  }
  if (taken.empty()) return;
  const auto take = [&](const Diagnostic& diagnostic) {
    if (diagnostic.level != Level::Note && !is_bare_word(diagnostic) &&
        taken.contains(diagnostic.where.source))
      taken[diagnostic.where.source].push_back(diagnostic.where.span);
  };
  std::ranges::for_each(pending.diagnostics, take);
  for (const Fix& fix : pending.fixes) {
    if (fix.rule != nullptr && fix.rule->shape == kGoUpgradeShape)
      std::ranges::for_each(fix.diagnostics, take);
    for (const Edit& edit : fix.edits) {
      const Source* source = edit.node->region->source;
      if (edit.node->inserted || !taken.contains(source) || edit.op == Edit::Op::Splice) continue;
      taken[source].push_back(place_edited_by(edit).span);
    }
  }
  for (auto& [source, spans] : taken) join_overlapping(spans);
  std::set<std::pair<const Source*, Span>> said;
  std::erase_if(pending.diagnostics, [&](const Diagnostic& diagnostic) {
    const auto [source, span] = diagnostic.where;
    return is_bare_word(diagnostic) &&
           (overlaps_any(taken[source], span) || !said.emplace(source, span).second);
  });
}

}  // namespace

void report_unexplained(PendingResults& pending, const Selection& selection,
                        const std::vector<Mention>& mentions) {
  drop_second_findings(pending);
  const std::vector<IndexedFile*>& files = pending.index->files();
  std::vector<std::vector<Span>> explained(files.size());
  const auto explain = [&](Location where) {
    explained[where.source->number].push_back(where.span);
  };
  std::ranges::for_each(pending.understood_places, explain);
  for (const Diagnostic& diagnostic : pending.diagnostics) explain(diagnostic.where);
  for (const Fix& fix : pending.fixes) {
    for (const Diagnostic& diagnostic : fix.diagnostics) explain(diagnostic.where);
  }

  std::vector<std::string> words;
  words.reserve(mentions.size());
  for (const Mention& mention : mentions)
    words.push_back(mention.word.substr(0, mention.word.find(' ')));
  const WordSet word_set(std::move(words));
  const Rule& unreadable = *selection.catalog().find("karmada-migrate-unreadable");
  const bool reports_unreadable = selection.runs(unreadable);
  std::vector<std::vector<Diagnostic>> found(files.size());
  parallel_for(files.size(), [&](std::size_t i) {
    if (!files[i]->source.file().selected) return;
    report_mentions(*files[i], mentions, word_set, explained[i], found[i]);
    if (reports_unreadable) report_unreadable(files[i]->source, unreadable, found[i]);
  });
  for (std::vector<Diagnostic>& diagnostics : found) {
    move_all(diagnostics, pending.diagnostics);
  }
}

}  // namespace migrate
