// Findings for a person to read.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cmd/output/report.hpp"
#include "cmd/terminal/text.hpp"
#include "transforms/core/text.hpp"
#include "transforms/diff/blocks.hpp"
#include "transforms/diff/secrets.hpp"
#include "transforms/views/index.hpp"

namespace migrate::cli {
namespace {

/// Of one finding's places or one rule's files, this many are named. The JSON has all.
constexpr std::size_t kPlacesListed = 20;

Ink ink_of(Level level) {
  if (level == Level::Fix) return Ink::Green;
  return level == Level::Manual ? Ink::Red : Ink::Cyan;
}

std::string headed_line(const Outcome& outcome, const Finding& finding, const Screen& screen,
                        std::string_view message) {
  return fmt::format("{}: {}: {} {}\n", screen.paint(Ink::Bold, outcome.place(finding)),
                     screen.paint(ink_of(finding.level), level_name(finding.level)),
                     printable(message),
                     screen.paint(Ink::Dim, fmt::format("[{}]", finding.rule->id)));
}

std::size_t width_of(std::string_view shown) { return LineIndex(shown).position(npos).column - 1; }

class TextWriter {
 public:
  TextWriter(const Outcome& outcome, const Screen& screen)
      : outcome_(&outcome), screen_(&screen), secrets_(outcome.setup->masking()) {}

  /// Each with its source line. A rule's reason and action follow its last finding.
  void write_manual() {
    const std::vector<Outcome::Group> groups = outcome_->groups(Level::Manual);
    for (auto group = groups.begin(); group != groups.end(); ++group) {
      const Finding& first = *group->front();
      start_paragraph();
      add(finding_line(*outcome_, first, *screen_) + source_line(first) + other_places(*group));
      if (group + 1 != groups.end() && (group + 1)->front()->rule == first.rule) continue;
      add(wrap_labelled("  why: ", first.rule->why) + wrap_labelled("  do:  ", first.rule->action));
    }
  }

  /// One line for each rule and file.
  void write_fixes() {
    const std::vector<Outcome::RuleCount> counts = outcome_->fixes_by_rule();
    if (!counts.empty()) start_paragraph();
    for (const Outcome::RuleCount& count : counts) {
      std::size_t files = 0;
      for (auto fix = count.fixes.begin(); fix != count.fixes.end();) {
        const Finding& first = **fix;
        const auto end = std::find_if(
            fix, count.fixes.end(), [&](const Finding* each) { return each->path != first.path; });
        const auto more = end - std::exchange(fix, end) - 1;
        if (++files > kPlacesListed) continue;
        add(headed_line(*outcome_, first, *screen_,
                        more == 0 ? std::string(first.message)
                                  : fmt::format("{} (and {} more here)", first.message, more)));
      }
      if (files > kPlacesListed) {
        add(fmt::format("  and fixes of this rule in {}\n",
                        counted(files - kPlacesListed, "more file")));
      }
    }
  }

  /// A note's message is its reason. The rule's is about the rule's other findings.
  void write_notes() {
    const std::vector<Outcome::Group> groups = outcome_->groups(Level::Note);
    if (!groups.empty()) start_paragraph();
    for (const Outcome::Group& group : groups) {
      add(finding_line(*outcome_, *group.front(), *screen_) + other_places(group));
    }
  }

  void finish() const { screen_->print(text_); }

 private:
  void start_paragraph() {
    if (std::exchange(has_started_, true)) text_ += '\n';
  }

  void add(const std::string& lines) {
    text_ += lines;
    screen_->spill(text_);
  }

  std::string other_places(const Outcome::Group& group) const {
    return wrap_labelled("  also: ", first_few(outcome_->other_places(group), kPlacesListed));
  }

  /// The finding's line, with carets under its words.
  std::string source_line(const Finding& finding) {
    const IndexedFile* file = outcome_->migration->index().find(finding.path);
    if (file == nullptr || !outcome_->has_positions || finding.span.end == 0) return "";
    const std::string_view text = file->source.text();
    const diff::Secrets& secrets = secrets_.of(text);
    const Span line = diff::line_around(text, finding.span.begin);
    const auto shown_up_to = [&](std::size_t end) {
      const Span part(line.begin, std::min<std::size_t>(end, line.end));
      return replace_all(printable(secrets.masked(part)), "\t", " ");
    };
    const std::string whole = shown_up_to(line.end);
    std::size_t begin = width_of(shown_up_to(finding.span.begin));
    const std::size_t end = width_of(shown_up_to(finding.span.end));
    // Inside a mask, both offsets are at its end.
    if (begin == end && secrets.overlap(finding.span)) begin -= std::min<std::size_t>(begin, 3);
    const std::string number = fmt::format("{:>4}", finding.begin.line);
    return fmt::format(
        "{} {}\n{} {}{}\n", screen_->paint(Ink::Dim, number + " |"), whole,
        screen_->paint(Ink::Dim, std::string(number.size(), ' ') + " |"), std::string(begin, ' '),
        screen_->paint(Ink::Red, std::string(std::max(end, begin + 1) - begin, '^')));
  }

  const Outcome* outcome_;
  const Screen* screen_;
  std::string text_;
  bool has_started_ = false;
  diff::SecretsCache secrets_;
};

}  // namespace

std::string finding_line(const Outcome& outcome, const Finding& finding, const Screen& screen) {
  return headed_line(outcome, finding, screen, finding.message);
}

void print_text_findings(const Outcome& outcome, const Screen& screen, bool with_fixes) {
  TextWriter writer(outcome, screen);
  writer.write_manual();
  if (with_fixes) writer.write_fixes();
  writer.write_notes();
  writer.finish();
}

}  // namespace migrate::cli
