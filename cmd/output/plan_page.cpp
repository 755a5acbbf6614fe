#include "cmd/output/plan_page.hpp"

#include <fmt/format.h>

#include "cmd/terminal/text.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {

std::string PlanPage::text() const {
  return replace_all(replace_all(trim(text_), "\n\n\n", "\n\n"), "\n\n\n", "\n\n") + '\n';
}

void PlanPage::heading(std::size_t level, std::string_view title) {
  indent_ = std::string(2 * level, ' ');
  text_ += screen_ == nullptr
               ? fmt::format("\n{} {}\n\n", std::string(level + 2, '#'), markdown_text(title))
               : fmt::format("\n{}{}\n", indent_, screen_->paint(Ink::Bold, title));
  indent_ += "  ";
}

void PlanPage::paragraph(std::string_view sentences) {
  text_ += screen_ == nullptr ? '\n' + markdown_text(sentences) + "\n\n" : wrap(sentences, indent_);
}

void PlanPage::numbered(std::size_t number, std::string_view text) {
  text_ += screen_ == nullptr ? fmt::format("{}. [ ] {}\n", number, markdown_text(text))
                              : wrap_labelled(fmt::format("{}  {}. ", indent_, number), text);
}

void PlanPage::task(const Rule& rule, bool with_action) {
  if (screen_ == nullptr) {
    text_ += fmt::format("- [ ] {} ({}).{}\n", markdown_text(rule.title), markdown_code(rule.id),
                         with_action ? " " + markdown_text(rule.action) : "");
    return;
  }
  text_ += fmt::format("{}{} {}\n", indent_, printable(rule.title),
                       screen_->paint(Ink::Dim, fmt::format("[{}]", rule.id)));
  if (with_action) text_ += wrap(rule.action, indent_ + "  ");
}

void PlanPage::item(std::string_view place, std::string_view remark, bool is_nested) {
  const std::string_view nesting = is_nested ? "  " : "";
  text_ += screen_ == nullptr
               ? fmt::format("{}- {}: {}\n", nesting, markdown_code(place), markdown_text(remark))
               : fmt::format("{}{}{}: {}\n", indent_, nesting, screen_->paint(Ink::Cyan, place),
                             printable(remark));
}

void PlanPage::command(std::string_view line) {
  text_ += screen_ == nullptr ? "\n" + markdown_fence("sh", printable(line) + "\n")
                              : fmt::format("{}$ {}\n", indent_, screen_->paint(Ink::Green, line));
}

}  // namespace migrate::cli
