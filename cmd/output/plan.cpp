// The plan for people. Its wording is written once, against a Page that is text or Markdown.
#include "cmd/output/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cmd/terminal/text.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

/// Of one rule's places, this many are named. The JSON has all.
constexpr std::size_t kPlacesNamed = 10;

class Page {
 public:
  /// Markdown when there is no screen.
  explicit Page(const Screen* screen) : screen_(screen) {}

  std::string text() const { return replace_all(trim(text_), "\n\n\n", "\n\n") + '\n'; }

  /// Level 0 is a product, 1 a stop and 2 a step.
  void heading(std::size_t level, std::string_view title) {
    indent_ = std::string(2 * level, ' ');
    text_ += screen_ == nullptr
                 ? fmt::format("\n{} {}\n\n", std::string(level + 2, '#'), markdown_text(title))
                 : fmt::format("\n{}{}\n", indent_, screen_->paint(Ink::Bold, title));
    indent_ += "  ";
  }

  void paragraph(std::string_view sentences) {
    text_ += screen_ == nullptr ? markdown_text(sentences) + "\n\n" : wrap(sentences, indent_);
  }

  void task(const Rule& rule, bool with_action) {
    if (screen_ == nullptr) {
      text_ += fmt::format("- [ ] {} ({}).{}\n", markdown_text(rule.title), markdown_code(rule.id),
                           with_action ? " " + markdown_text(rule.action) : "");
      return;
    }
    text_ += fmt::format("{}{} {}\n", indent_, printable(rule.title),
                         screen_->paint(Ink::Dim, fmt::format("[{}]", rule.id)));
    if (with_action) text_ += wrap(rule.action, indent_ + "  ");
  }

  void item(std::string_view place, std::string_view remark, bool is_nested) {
    const std::string_view nesting = is_nested ? "  " : "";
    text_ += screen_ == nullptr
                 ? fmt::format("{}- {}: {}\n", nesting, markdown_code(place), markdown_text(remark))
                 : fmt::format("{}{}{}: {}\n", indent_, nesting, screen_->paint(Ink::Cyan, place),
                               printable(remark));
  }

  void command(std::string_view line) {
    text_ += screen_ == nullptr
                 ? "\n" + markdown_fence("sh", printable(line) + "\n")
                 : fmt::format("{}$ {}\n", indent_, screen_->paint(Ink::Green, line));
  }

 private:
  const Screen* screen_;
  std::string indent_;
  std::string text_;
};

class PlanWriter {
 public:
  PlanWriter(const Setup& setup, const Screen* screen) : setup_(&setup), page_(screen) {}

  std::string write(const std::vector<ProductPlan>& plans) {
    for (const ProductPlan& plan : plans) write_product(plan);
    if (plans.empty()) page_.paragraph("No pinned version and nothing to migrate was found.");
    return page_.text();
  }

 private:
  std::string name(const Place& place) const {
    return fmt::format("{}:{}", setup_->scope().display(place.path), place.line);
  }

  static std::string origin(const ProductPlan& plan) {
    if (!plan.from) {
      return fmt::format(
          "No pin tells which release is running. Pass --from {}=RELEASE to get every "
          "stop, and the rules that keep an old default.",
          plan.product->name);
    }
    const auto disagreeing =
        static_cast<std::size_t>(std::ranges::count(plan.pins, true, &PlannedPin::disagrees));
    std::string start =
        plan.is_from_given
            ? fmt::format("The running release is {}, as --from says.", plan.from->text())
            : fmt::format(
                  "The plan starts at the oldest pin, {}. If another release is running, pass "
                  "--from {}=RELEASE.",
                  plan.from->text(), plan.product->name);
    if (disagreeing == 0) return start;
    return fmt::format("{} {} {} with it.", start, counted(disagreeing, "pin"),
                       disagreeing == 1 ? "disagrees" : "disagree");
  }

  void write_product(const ProductPlan& plan) {
    plan_ = &plan;
    const bool is_there = !plan.stops.front().is_upgrade();
    page_.heading(0, is_there ? fmt::format("{} {}: no upgrade is needed for the target",
                                            plan.product->title, plan.from->text())
                              : fmt::format("{} {}to {}: {}", plan.product->title,
                                            plan.from ? plan.from->text() + " " : "",
                                            plan.to.text(), counted(plan.stops.size(), "stop")));
    page_.paragraph(origin(plan));
    const Product::Target* target = plan.product->target_at(plan.to);
    if (target != nullptr && !target->caveat.empty())
      page_.paragraph(fmt::format("{}.", target->caveat));

    if (!plan.pins.empty()) page_.heading(1, "Pins, which are yours to raise at each stop");
    for (const PlannedPin& pin : plan.pins) {
      page_.item(name(pin.place),
                 fmt::format("{} {}{}", pin.what, pin.text.empty() ? "without a version" : pin.text,
                             pin.disagrees ? " (disagrees)" : ""),
                 false);
    }
    std::size_t number = 0;
    for (const Stop& stop : plan.stops) write_stop(stop, ++number);
  }

  void write_stop(const Stop& stop, std::size_t number) {
    const bool is_upgrade = stop.is_upgrade();
    page_.heading(1, is_upgrade ? fmt::format("Stop {}: upgrade to {}", number, stop.install.text())
                                : "What is left");
    for (const std::string_view remark : stop.remarks) page_.paragraph(remark);
    if (stop.before.empty() && stop.after.empty() && stop.person.empty())
      page_.paragraph("No file has to change.");
    write_step(is_upgrade ? "Merge before the upgrade" : "Merge now", stop.before, &stop);
    write_step("Needs a person", stop.person, nullptr);
    write_step(stop.must_follow_at_once() ? "Merge with the upgrade or right after it, not before"
                                          : "Merge after the upgrade",
               stop.after, &stop);
    write_step("Worth knowing", stop.notes, nullptr);
  }

  /// Tasks that are fixes come with their stop.
  void write_step(std::string_view title, const Tasks& tasks, const Stop* stop) {
    if (tasks.empty()) return;
    page_.heading(2, title);
    for (const Task& task : tasks) {
      page_.task(*task.rule, stop == nullptr);
      const std::size_t named = std::min(task.items.size(), kPlacesNamed);
      for (std::size_t i = 0; i < named; ++i)
        page_.item(name(task.items[i].place), task.items[i].message, true);
      if (named < task.items.size()) {
        page_.item("...", fmt::format("{} more, which -o json lists", task.items.size() - named),
                   true);
      }
    }
    if (stop != nullptr) page_.command(rewrite_command_for(tasks, *plan_, *stop, *setup_));
  }

  const Setup* setup_;
  const ProductPlan* plan_ = nullptr;
  Page page_;
};

}  // namespace

std::string rewrite_command_for(const Tasks& fixes, const ProductPlan& plan, const Stop& stop,
                                const Setup& setup) {
  const std::string_view product = plan.product->name;
  std::string words = "rewrite";
  if (plan.start()) words += fmt::format(" --from {}={}", product, plan.start()->text());
  words += fmt::format(" --to {}={}", product, stop.to.text());
  for (const Task& task : fixes) words += " --only " + shell_quoted(task.rule->id);
  return setup.command_line(words, {"from", "to", "only", "skip"});
}

std::string plan_as_text(const std::vector<ProductPlan>& plans, const Setup& setup,
                         const Screen& screen) {
  return PlanWriter(setup, &screen).write(plans);
}

std::string plan_as_markdown(const std::vector<ProductPlan>& plans, const Setup& setup) {
  return PlanWriter(setup, nullptr).write(plans);
}

}  // namespace migrate::cli
