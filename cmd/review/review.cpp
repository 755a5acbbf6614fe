#include "cmd/review/review.hpp"

#include <fmt/format.h>

#include <map>
#include <stdexcept>

#include "cmd/output/patch.hpp"
#include "cmd/output/report.hpp"
#include "cmd/review/answers.hpp"
#include "cmd/terminal/text.hpp"
#include "transforms/core/text.hpp"
#include "transforms/diff/unified.hpp"

namespace migrate::cli {
namespace {

constexpr std::string_view kAnswerHelp = R"(y - apply this change
n - leave it
a - apply this change and the rest of its rule
d - leave this change and the rest of its rule
u - undo the last answer
q - stop here, and write what was accepted
? - show this help
Nothing is written until the end. Ctrl-C writes nothing.
)";

class Review {
 public:
  Review(const Outcome& outcome, const Screen& screen)
      : outcome_(&outcome), screen_(&screen), answers_(outcome.migration->changes()) {}

  std::vector<std::size_t> run() {
    while (const std::optional<std::size_t> change = answers_.current()) {
      screen_->print(describe(*change));
      if (!take_answer()) break;
    }
    return answers_.accepted();
  }

 private:
  std::string describe(std::size_t number) {
    const Migration& migration = *outcome_->migration;
    const Change& change = migration.changes()[number];
    const std::string title =
        fmt::format("({}/{}) {}", number + 1, migration.changes().size(), change.rule->title);
    std::string text = '\n' + screen_->paint(Ink::Bold, title) + '\n' + wrap(change.rule->why, "");
    for (const std::size_t finding : change.findings) {
      text += finding_line(*outcome_, migration.findings()[finding], *screen_);
    }
    for (const Rewrite& rewrite : migration.preview(number)) {
      diff::HunkWriter& writer = writers_.try_emplace(rewrite.path, rewrite.before, outcome_->setup->masking()).first->second;
      text += screen_->paint(Ink::Bold, "--- " + outcome_->name(rewrite.path)) + '\n';
      text += painted_hunks(*screen_, writer.hunks(rewrite.edits));
    }
    if (change.risk.empty()) return text;
    return text +
           screen_->paint(Ink::Yellow, "warning: this fix is unsafe: " + std::string(change.risk)) +
           '\n';
  }

  std::string ask() const {
    screen_->print(screen_->paint(Ink::Cyan, "Apply this change [y,n,a,d,u,q,?]?") + ' ');
    const std::optional<std::string> line = read_input_line();
    // A terminal has echoed the answer; a pipe has not.
    if (!line || !is_terminal(Stream::In)) screen_->print(printable(line.value_or("")) + '\n');
    if (!line) throw std::runtime_error("the input ended during the review; nothing was written");
    return lowercase(trim(*line));
  }

  /// False when the user stops.
  bool take_answer() {
    while (true) {
      const std::string answer = ask();
      if (one_of(answer, {"q", "quit"})) return false;
      if (one_of(answer, {"y", "yes", "n", "no"})) {
        answers_.decide(answer[0] == 'y');
        return true;
      }
      if (one_of(answer, {"a", "d"})) {
        answers_.decide_rule(answer == "a");
        return true;
      }
      if (answer == "u" && answers_.undo()) return true;
      screen_->print(answer == "u" ? "There is no answer to undo.\n" : kAnswerHelp);
    }
  }

  const Outcome* outcome_;
  const Screen* screen_;
  Answers answers_;
  std::map<std::string_view, diff::HunkWriter> writers_;
};

}  // namespace

std::vector<std::size_t> review(const Outcome& outcome, const Screen& screen) {
  return Review(outcome, screen).run();
}

}  // namespace migrate::cli
