#include "transforms/engine/ignores.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/parallel.hpp"
#include "transforms/core/text.hpp"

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

bool is_comment_or_blank(std::string_view line) {
  return line.empty() || line.starts_with('#') || line.starts_with("//") ||
         line.starts_with("<!--");
}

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

/// `ignore a, b  -- a reason` names a and b.
std::vector<std::string_view> named_rules(std::string_view rest) {
  std::vector<std::string_view> rules;
  for (const std::string_view piece : split(rest, ',')) {
    const std::string_view word = trim(piece).substr(0, trim(piece).find_first_of(" \t"));
    if (!word.empty()) rules.push_back(word);
    if (word.size() < trim(piece).size()) break;
  }
  return rules;
}

IgnoreComments find_ignore_comments(std::string_view text) {
  IgnoreComments found;
  for (std::size_t at = text.find(kIgnoreMark); at != npos;
       at = text.find(kIgnoreMark, next_line(text, at))) {
    const std::size_t line = line_start(text, at);
    const std::string_view before = trim(Span(line, at).of(text));
    if (!before.ends_with('#') && !before.ends_with("//") && !before.ends_with("<!--")) continue;
    const bool is_alone = is_comment_or_blank(before) || before.starts_with("---");
    const bool is_on_document = is_alone && is_at_top_of_document(text, line);
    std::size_t first = line;
    while (is_alone && first < text.size() &&
           (is_comment_or_blank(line_at(text, first)) || text.substr(first).starts_with("---"))) {
      first = next_line(text, first);
    }
    const std::size_t end = is_on_document ? std::min(text.find("\n---", first), text.size())
                                           : statement_end(text, first);
    for (const std::string_view rule :
         named_rules(Span(at + kIgnoreMark.size(), line_end(text, at)).of(text))) {
      (is_on_document ? found.on_documents : found.on_lines).push_back({rule, {line, end}});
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

class Ignores {
 public:
  Ignores(const Index& index, const Selection& selection)
      : index_(index),
        selection_(selection),
        entries_(selection.options().ignores),
        entry_used_(entries_.size()),
        comments_(index.files().size()) {
    parallel_for(comments_.size(), [&](std::size_t i) {
      comments_[i] = find_ignore_comments(index.files()[i]->source.text());
    });
  }

  bool covers(const Diagnostic& diagnostic) {
    IgnoreComments& comments = comments_[diagnostic.where.source->number];
    bool covered = any_covers(comments.on_lines, diagnostic);
    covered |= any_covers(comments.on_documents, diagnostic);
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      const IgnoreEntry& entry = entries_[i];
      if (glob_match(entry.rule, diagnostic.rule->id) &&
          (!entry.covers || entry.covers(diagnostic.where.source->path()))) {
        entry_used_[i] = covered = true;
      }
    }
    return covered;
  }

  void note_unused_comments(const Rule& rule, PendingResults& pending) const {
    for (const IndexedFile* file : index_.files()) {
      const IgnoreComments& all = comments_[file->source.number];
      for (const auto* comments : {&all.on_lines, &all.on_documents}) {
        for (const IgnoreComment& comment : *comments) {
          if (comment.used || !could_have_matched(comment.rule, selection_)) continue;
          pending.diagnostics.push_back(
              {&rule,
               Level::Note,
               {&file->source, span_of(comment.rule, file->source.text())},
               fmt::format("this ignore of {} matches no finding", comment.rule)});
        }
      }
    }
  }

  std::vector<const IgnoreEntry*> unused_entries() const {
    std::vector<const IgnoreEntry*> unused;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      const auto is_unchecked = [&](const IndexedFile* file) {
        return !file->source.file().selected &&
               (!entries_[i].covers || entries_[i].covers(file->path()));
      };
      if (!entry_used_[i] && could_have_matched(entries_[i].rule, selection_) &&
          std::none_of(index_.files().begin(), index_.files().end(), is_unchecked)) {
        unused.push_back(&entries_[i]);
      }
    }
    return unused;
  }

 private:
  const Index& index_;
  const Selection& selection_;
  const std::vector<IgnoreEntry>& entries_;
  std::vector<bool> entry_used_;
  std::vector<IgnoreComments> comments_;
};

}  // namespace

const Rule* unused_ignore_rule(const Selection& selection) {
  const Rule* rule = selection.catalog().find("karmada-migrate-unused-ignore");
  return selection.runs(*rule) ? rule : nullptr;
}

std::vector<const IgnoreEntry*> apply_ignores(PendingResults& pending, const Selection& selection) {
  Ignores ignores(*pending.index, selection);
  for (const std::vector<Fix*>& change : pending.changes()) {
    for (Fix* fix : change) {
      std::erase_if(fix->diagnostics, [&](const Diagnostic& diagnostic) {
        const bool covered = ignores.covers(diagnostic);
        if (covered && diagnostic.level == Level::Fix) PendingResults::drop(change);
        return covered;
      });
    }
  }
  std::erase_if(pending.diagnostics,
                [&](const Diagnostic& diagnostic) { return ignores.covers(diagnostic); });
  const Rule* rule = unused_ignore_rule(selection);
  if (rule == nullptr) return {};
  ignores.note_unused_comments(*rule, pending);
  return ignores.unused_entries();
}

}  // namespace migrate
