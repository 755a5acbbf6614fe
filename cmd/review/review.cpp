#include "cmd/review/review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <stdexcept>
#include <utility>

#include "cmd/output/patch.hpp"
#include "cmd/output/report.hpp"
#include "cmd/review/answers.hpp"
#include "cmd/terminal/text.hpp"
#include "transforms/core/text.hpp"
#include "transforms/diff/unified.hpp"

namespace migrate::cli {
namespace {

using Decision = Answers::Decision;
using Reach = Answers::Reach;

struct Choice {
  std::string_view letter;
  Decision decision;
  Reach reach;
  std::string_view help;
};

constexpr std::array<Choice, 6> kChoices{{
    {"y", Decision::Accepted, Reach::None, "apply this change"},
    {"n", Decision::Declined, Reach::None, "leave it"},
    {"a", Decision::Accepted, Reach::SameRule, "apply this change and the rest of its rule"},
    {"d", Decision::Declined, Reach::SameRule, "leave this change and the rest of its rule"},
    {"f", Decision::Accepted, Reach::SameFile, "apply this change and the rest of this file"},
    {"i", Decision::Ignored, Reach::None,
     "leave it for good: acknowledge it with an ignore in .karmada-migrate.yaml"},
}};

constexpr std::string_view kOtherAnswers = R"(u - undo the last answer
q - stop here, and write what was accepted
? - show this help
Nothing is written until the end. Ctrl-C writes nothing.
)";

class Review {
 public:
  Review(const Outcome& outcome, const Screen& screen)
      : outcome_(&outcome),
        screen_(&screen),
        answers_(*outcome.migration),
        choices_(kChoices.begin(), kChoices.end()) {
    // A branch leaves the work tree alone, and so the configuration.
    if (outcome.setup->arguments().has("branch")) choices_.pop_back();
  }

  Reviewed run() {
    while (const std::optional<std::size_t> number = answers_.current()) {
      screen_->print(describe(*number));
      if (!take_answer()) break;
    }
    return {answers_.changes(Decision::Accepted), answers_.changes(Decision::Ignored)};
  }

 private:
  std::string describe(std::size_t number) {
    const Migration& migration = *outcome_->migration;
    const Question& question = answers_.questions()[number];
    const Rule& rule = *question.rule;
    const std::string title =
        fmt::format("({}/{}) {}", number + 1, answers_.questions().size(), rule.title);
    std::string text = '\n' + screen_->paint(Ink::Bold, title) + '\n';
    if (std::exchange(explained_, &rule) != &rule) text += wrap(rule.why, "");
    text += findings_of(question);
    const bool is_one = question.changes.size() == 1;
    for (const Rewrite& rewrite :
         is_one ? migration.preview(question.changes[0]) : migration.rewrites(question.changes)) {
      diff::HunkWriter& writer =
          writers_.try_emplace(rewrite.path, rewrite.before, outcome_->setup->masking())
              .first->second;
      text += screen_->paint(Ink::Bold, "--- " + outcome_->name(rewrite.path)) + '\n';
      text += painted_hunks(*screen_, writer.hunks(rewrite.edits));
    }
    if (question.risk.empty()) return text;
    const std::string warning = fmt::format("warning: this fix is unsafe: {}", question.risk);
    return text + screen_->paint(Ink::Yellow, warning) + '\n';
  }

  /// Each message once, since the diff shows every place.
  std::string findings_of(const Question& question) const {
    const Migration& migration = *outcome_->migration;
    std::set<Interned> said;
    std::string lines;
    for (const std::size_t change : question.changes) {
      for (const std::size_t at : migration.changes()[change].findings) {
        const Finding& finding = migration.findings()[at];
        if (said.insert(finding.message).second) {
          lines += finding_line(*outcome_, finding, *screen_);
        }
      }
    }
    return lines;
  }

  std::string ask() const {
    std::string prompt = "Apply this change [";
    for (const Choice& choice : choices_) prompt.append(choice.letter) += ',';
    screen_->print(screen_->paint(Ink::Cyan, prompt + "u,q,?]?") + ' ');
    const std::optional<std::string> line = read_input_line();
    // A terminal has echoed the answer; a pipe has not.
    if (!line || !is_terminal(Stream::In)) screen_->print(printable(line.value_or("")) + '\n');
    if (!line) throw std::runtime_error("the input ended during the review; nothing was written");
    const std::string answer = lowercase(trim(*line));
    return one_of(answer, {"yes", "no", "quit"}) ? answer.substr(0, 1) : answer;
  }

  std::string help() const {
    std::string lines;
    for (const Choice& choice : choices_) {
      lines += fmt::format("{} - {}\n", choice.letter, choice.help);
    }
    return lines.append(kOtherAnswers);
  }

  /// False when the user stops.
  bool take_answer() {
    while (true) {
      const std::string answer = ask();
      if (answer == "q") return false;
      const auto choice = std::ranges::find(choices_, answer, &Choice::letter);
      if (choice != choices_.end()) {
        answers_.decide(choice->decision, choice->reach);
        return true;
      }
      if (answer == "u" && answers_.undo()) return true;
      screen_->print(answer == "u" ? "There is no answer to undo.\n" : help());
    }
  }

  const Outcome* outcome_;
  const Screen* screen_;
  Answers answers_;
  std::vector<Choice> choices_;
  /// The rule whose reason was given last.
  const Rule* explained_ = nullptr;
  std::map<std::string_view, diff::HunkWriter> writers_;
};

}  // namespace

Reviewed review(const Outcome& outcome, const Screen& screen) {
  return Review(outcome, screen).run();
}

}  // namespace migrate::cli
