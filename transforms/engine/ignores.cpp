#include "transforms/engine/ignores.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

#include "transforms/core/glob_index.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/core/text.hpp"
#include "transforms/engine/fingerprints.hpp"
#include "transforms/syntax/prose.hpp"

namespace migrate {
namespace {

struct IgnoreComment {
  /// A glob over rule ids.
  std::string_view rule;
  Span scope;
  bool used = false;
};

/// The comments of one file. Scopes of one sort never nest, so each list can be searched.
struct IgnoreComments {
  std::vector<IgnoreComment> on_lines;
  std::vector<IgnoreComment> on_documents;
};

std::string_view line_at(std::string_view text, std::size_t offset) {
  return trim(Span(line_start(text, offset), line_end(text, offset)).of(text));
}

bool is_comment_or_blank(std::string_view line) { return line.empty() || starts_comment(line); }

/// A line with those that continue it: after a backslash, or as the text of a block scalar.
std::size_t statement_end(std::string_view text, std::size_t line) {
  while (line_at(text, line).ends_with('\\') && next_line(text, line) < text.size()) {
    line = next_line(text, line);
  }
  const std::string_view content = line_at(text, line);
  const std::string_view code = trim(content.substr(0, content.find(" #")));
  const std::size_t indentation = skip_blanks(text, line) - line;
  std::size_t end = next_line(text, line);
  if (!one_of(code.substr(code.rfind(' ') + 1), {"|", "|-", "|+", ">", ">-", ">+"})) return end;
  while (end < text.size() &&
         (line_at(text, end).empty() || skip_blanks(text, end) - end > indentation)) {
    end = next_line(text, end);
  }
  return end;
}

bool is_at_top_of_document(std::string_view text, std::size_t line) {
  while (line > 0 && is_comment_or_blank(line_at(text, line))) line = line_start(text, line - 1);
  return is_comment_or_blank(line_at(text, line)) || text.substr(line).starts_with("---");
}

/// The YAML documents of a file. A heredoc or a code block may hold some too.
class Documents {
 public:
  explicit Documents(const Source& source) : source_(&source) {
    if (is_yaml()) return;
    for (const Region& region : source.regions()) {
      if (region.language != Language::Yaml) continue;
      for (const Node* root : region.roots) {
        const Span span = locate(region, root->span).span;
        ends_[line_start(source.text(), span.begin)] = span.end;
      }
    }
  }

  /// The end of the document whose content starts on this line, or npos if none does.
  std::size_t end_of(std::size_t line) const {
    if (is_yaml()) return document_end(source_->text(), line);
    const auto found = ends_.find(line);
    return found == ends_.end() ? npos : found->second;
  }

 private:
  bool is_yaml() const { return source_->regions().front().language == Language::Yaml; }

  const Source* source_;
  std::map<std::size_t, std::size_t> ends_;
};

/// `ignore a, b  -- a reason` names a and b. A comment that names none gives one empty name.
std::vector<std::string_view> named_rules(std::string_view rest) {
  std::vector<std::string_view> rules;
  for (const std::string_view piece : split(rest, ',')) {
    const std::string_view word = trim(piece).substr(0, trim(piece).find_first_of(" \t"));
    if (word.starts_with('-') || !is_blank(char_at(rest, 0))) break;
    if (!word.empty()) rules.push_back(word);
    if (word.size() < trim(piece).size()) break;
  }
  if (rules.empty()) rules.push_back(rest.substr(0, 0));
  return rules;
}

/// What the comments on the lines above a statement or a document cover.
struct Subject {
  std::size_t begin = 0;
  std::size_t end = 0;
  bool is_document = false;
};

Subject subject_below(std::string_view text, std::size_t comment, const Documents& documents) {
  std::size_t first = comment;
  while (first < text.size() &&
         (is_comment_or_blank(line_at(text, first)) || text.substr(first).starts_with("---"))) {
    first = next_line(text, first);
  }
  const std::size_t end = is_at_top_of_document(text, comment) ? documents.end_of(first) : npos;
  return {first, end == npos ? statement_end(text, first) : end, end != npos};
}

IgnoreComments find_ignore_comments(const Source& source) {
  const std::string_view text = source.text();
  std::size_t at = text.find(kIgnoreMark);
  if (at == npos) return {};
  const Documents documents(source);
  IgnoreComments found;
  Subject below;
  for (; at != npos; at = text.find(kIgnoreMark, next_line(text, at))) {
    const std::size_t line = line_start(text, at);
    const std::string_view before = trim(Span(line, at).of(text));
    if (!before.ends_with('#') && !before.ends_with("//") && !before.ends_with("<!--")) continue;
    const bool is_alone = is_comment_or_blank(before) || before.starts_with("---");
    if (is_alone && line >= below.begin) below = subject_below(text, line, documents);
    const Subject subject = is_alone ? below : Subject{line, statement_end(text, line)};
    for (const std::string_view rule :
         named_rules(Span(at + kIgnoreMark.size(), line_end(text, at)).of(text))) {
      (subject.is_document ? found.on_documents : found.on_lines)
          .push_back({rule, {line, subject.end}});
    }
  }
  return found;
}

bool any_covers(std::vector<IgnoreComment>& comments, const Diagnostic& diagnostic) {
  const std::size_t offset = diagnostic.where.span.begin;
  auto comment =
      std::partition_point(comments.begin(), comments.end(),
                           [&](const IgnoreComment& c) { return c.scope.end <= offset; });
  bool covered = false;
  for (; comment != comments.end() && comment->scope.begin <= offset; ++comment) {
    if (glob_match(comment->rule, diagnostic.rule->id)) covered = comment->used = true;
  }
  return covered;
}

/// An ignore for a rule that did not run has had no chance to match.
bool could_have_matched(std::string_view pattern, const Selection& selection) {
  const auto& rules = selection.catalog().rules();
  const auto matches = [&](const Rule& rule) { return glob_match(pattern, rule.id); };
  return std::none_of(rules.begin(), rules.end(), matches) ||
         std::any_of(rules.begin(), rules.end(),
                     [&](const Rule& r) { return matches(r) && selection.runs(r); });
}

/// The ignores of the configuration, looked up so that their number adds to the time of a run
/// instead of multiplying it.
class IgnoreEntries {
 public:
  IgnoreEntries(const Index& index, const std::vector<IgnoreEntry>& entries)
      : index_(index), entries_(entries), used_(entries.size()) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (entries[i].covers && entries[i].paths.empty()) by_path_.add("*", i);
      for (const std::string& path : entries[i].paths) by_path_.add(path, i);
    }
  }

  bool covers(const Diagnostic& diagnostic) {
    if (entries_.empty()) return false;
    const Source& source = *diagnostic.where.source;
    const Coverage& in_file = coverage(&source, *diagnostic.rule);
    if (coverage(nullptr, *diagnostic.rule).is_whole || in_file.is_whole) return true;
    if (in_file.fixes.empty() || diagnostic.level != Level::Fix) return false;
    const Fingerprints& fingerprints =
        fingerprints_.try_emplace(&source, index_.file_of(source)).first->second;
    const auto [first, end] =
        in_file.fixes.equal_range(fingerprints.at(diagnostic.where.span.begin));
    for (auto fix = first; fix != end; ++fix) used_[fix->second] = true;
    return first != end;
  }

  /// An entry for a file that was not checked has had no chance to match.
  std::vector<const IgnoreEntry*> unused(const Selection& selection) {
    bool is_all_checked = true;
    for (const IndexedFile* file : index_.files()) {
      if (file->source.file().selected) continue;
      is_all_checked = false;
      for (const std::size_t i : by_path_.candidates(file->path())) {
        used_[i] = used_[i] || entries_[i].covers(file->path());
      }
    }
    std::vector<const IgnoreEntry*> unused;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (used_[i] || (!entries_[i].covers && !is_all_checked)) continue;
      if (could_have_matched(entries_[i].rule, selection)) unused.push_back(&entries_[i]);
    }
    return unused;
  }

 private:
  struct Coverage {
    bool is_whole = false;
    /// The entries for single fixes, by their fingerprints.
    std::multimap<std::string_view, std::size_t> fixes;
  };

  /// What the entries with a path say about a rule in one file, or without a file, the others.
  const Coverage& coverage(const Source* source, const Rule& rule) {
    const auto [known, is_new] = coverage_.try_emplace({source, &rule});
    Coverage& found = known->second;
    if (!is_new) return found;
    std::vector<std::size_t> candidates(source == nullptr ? entries_.size() : 0);
    std::iota(candidates.begin(), candidates.end(), std::size_t{0});
    if (source != nullptr) candidates = by_path_.candidates(source->path());
    for (const std::size_t i : candidates) {
      const IgnoreEntry& entry = entries_[i];
      if ((found.is_whole && used_[i]) || !glob_match(entry.rule, rule.id)) continue;
      if (entry.covers && (source == nullptr || !entry.covers(source->path()))) continue;
      if (entry.fingerprint.empty()) {
        used_[i] = found.is_whole = true;
      } else {
        found.fixes.emplace(entry.fingerprint, i);
      }
    }
    return found;
  }

  const Index& index_;
  const std::vector<IgnoreEntry>& entries_;
  std::vector<bool> used_;
  GlobIndex by_path_;
  std::map<std::pair<const Source*, const Rule*>, Coverage> coverage_;
  std::map<const Source*, Fingerprints> fingerprints_;
};

void note_unused_comments(const IgnoreComments& all, const Source& source,
                          const Selection& selection, DiagnosticSink& report) {
  for (const auto* comments : {&all.on_lines, &all.on_documents}) {
    for (const IgnoreComment& comment : *comments) {
      if (comment.used || !could_have_matched(comment.rule, selection)) continue;
      report.note(*unused_ignore_rule(selection), {&source, span_of(comment.rule, source.text())},
                  unused_ignore_message(comment.rule, selection.catalog()));
    }
  }
}

}  // namespace

std::string unused_ignore_message(std::string_view pattern, const Catalog& catalog) {
  if (pattern.empty()) {
    return fmt::format(
        "this ignore names no rule, so it does nothing; write \"{} RULE\", with the "
        "id that the finding has in brackets",
        kIgnoreMark);
  }
  try {
    const std::string meant = read_rule_pattern(catalog, pattern);
    if (meant != pattern) return fmt::format("this ignore needs the rule's whole id, {}", meant);
  } catch (const OptionError& error) {
    return fmt::format("this ignore does nothing: {}", error.what());
  }
  return fmt::format("this ignore of {} matches no finding", pattern);
}

const Rule* unused_ignore_rule(const Selection& selection) {
  const Rule* rule = selection.catalog().find("karmada-migrate-unused-ignore");
  return selection.runs(*rule) ? rule : nullptr;
}

std::vector<const IgnoreEntry*> apply_ignores(PendingResults& pending, const Selection& selection) {
  const std::vector<IndexedFile*>& files = pending.index->files();
  std::vector<IgnoreComments> comments(files.size());
  parallel_for(files.size(),
               [&](std::size_t i) { comments[i] = find_ignore_comments(files[i]->source); });
  const auto is_empty = [](const IgnoreComments& own) {
    return own.on_lines.empty() && own.on_documents.empty();
  };
  if (selection.options().ignores.empty() && std::ranges::all_of(comments, is_empty)) return {};
  IgnoreEntries entries(*pending.index, selection.options().ignores);
  // Every ignore is asked, so that each one that matches counts as used.
  const auto is_ignored = [&](const Diagnostic& diagnostic) {
    IgnoreComments& own = comments[diagnostic.where.source->number];
    const std::array answers{any_covers(own.on_lines, diagnostic),
                             any_covers(own.on_documents, diagnostic), entries.covers(diagnostic)};
    return has(answers, true);
  };
  for (const std::vector<Fix*>& change : pending.changes()) {
    for (Fix* fix : change) {
      std::erase_if(fix->diagnostics, [&](const Diagnostic& diagnostic) {
        const bool covered = is_ignored(diagnostic);
        if (covered && diagnostic.level == Level::Fix) PendingResults::drop(change);
        return covered;
      });
    }
  }
  std::erase_if(pending.diagnostics, is_ignored);
  if (unused_ignore_rule(selection) == nullptr) return {};
  for (std::size_t i = 0; i < files.size(); ++i) {
    note_unused_comments(comments[i], files[i]->source, selection, pending);
  }
  return entries.unused(selection);
}

}  // namespace migrate
