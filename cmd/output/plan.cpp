// The plan for people, worded as a runbook.
#include "cmd/output/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "cmd/output/plan_page.hpp"
#include "cmd/output/releases.hpp"
#include "cmd/terminal/text.hpp"

namespace migrate::cli {
namespace {

/// Of one rule's places, this many are named. The JSON has all.
constexpr std::size_t kPlacesNamed = 10;
constexpr std::size_t kPinsNamedAtStop = 3;

class ProductWriter {
 public:
  ProductWriter(const ProductPlan& plan, const Setup& setup, PlanPage& page)
      : plan_(&plan), setup_(&setup), page_(&page) {}

  void write() {
    const std::string_view title = plan_->product->title;
    const std::string start = plan_->from ? " " + plan_->from->text() : "";
    page_->heading(0, plan_->stops.front().is_upgrade()
                          ? fmt::format("{}{} to {}: {}", title, start, plan_->to.text(),
                                        counted(plan_->stops.size(), "stop"))
                          : fmt::format("{}{}: no upgrade is needed for the target", title, start));
    page_->paragraph(origin());
    const Product::Target* target = plan_->product->target_at(plan_->to);
    if (target != nullptr && !target->caveat.empty())
      page_->paragraph(fmt::format("{}.", target->caveat));
    write_pins();
    for (std::size_t first = 0, end = 0; first < plan_->stops.size(); first = end) {
      for (++end; end < plan_->stops.size() && is_empty(first) && is_empty(end);) ++end;
      write_stops(first, end);
    }
  }

 private:
  std::string name(const Place& place) const {
    return fmt::format("{}:{}", setup_->scope().display(place.path), place.line);
  }

  std::string origin() const {
    const std::string flag = "--from " + release_argument(plan_->product->name, "RELEASE");
    if (!plan_->from) {
      return fmt::format(
          "No pin tells which release is running. Pass {} to get every stop, and "
          "the rules that keep an old default.",
          flag);
    }
    if (plan_->is_from_given)
      return fmt::format("The running release is {}, as --from says.", plan_->from->text());
    return fmt::format(
        "The plan starts at the oldest pin, {}. If another release is running, pass {}.",
        plan_->from->text(), flag);
  }

  void write_pins() {
    if (!plan_->pins.empty()) page_->heading(1, "Pins");
    for (const PlannedPin& pin : plan_->pins) {
      std::string text =
          fmt::format("{} {}", pin.what, pin.text.empty() ? "without a version" : pin.text);
      if (pin.disagrees_with(plan_->from))
        text += pin.is_behind(plan_->from.value_or(Version{})) ? " (behind)" : " (ahead)";
      page_->item(name(pin.place), text, false);
      if (!pin.obstacle.empty()) page_->item("by hand", pin.obstacle, true);
    }
  }

  /// Whether nothing but the pins changes at the stop.
  bool is_empty(std::size_t stop) const {
    const auto is_here = [&](const auto& tasks) { return tasks.first.first.stop == stop; };
    return plan_->stops[stop].remarks.empty() && std::ranges::none_of(plan_->all_tasks, is_here);
  }

  /// One stop, or several empty ones.
  void write_stops(std::size_t first, std::size_t end) {
    const Stop& stop = plan_->stops[first];
    if (!stop.is_upgrade()) {
      page_->heading(1, "What is left");
      if (is_empty(first)) page_->paragraph("No file has to change.");
    } else if (end == first + 1) {
      page_->heading(1, fmt::format("Stop {}: upgrade to {}", end, stop.install.text()));
    } else {
      std::vector<std::string> releases;
      for (std::size_t i = first; i < end; ++i) releases.push_back(plan_->stops[i].install.text());
      page_->heading(1, fmt::format("Stops {} to {}: upgrade to {}", first + 1, end,
                                    fmt::join(releases, ", then ")));
      page_->paragraph("Only the pins change. Deploy and check each release before the next.");
    }
    for (const std::string_view remark : stop.remarks) page_->paragraph(remark);
    write_phase({first, Phase::Before}, stop.is_upgrade() ? "before the upgrade" : "now");
    write_upgrade(first, end);
    write_phase({first, Phase::After}, "after the upgrade");
    Tasks notes;
    for (const Phase phase : {Phase::Before, Phase::Upgrade, Phase::After})
      std::ranges::copy(plan_->tasks({first, phase}, Level::Note), std::back_inserter(notes));
    write_tasks("Worth knowing", notes, true);
  }

  void write_phase(Slot slot, std::string_view when) {
    write_tasks(fmt::format("Merge {}", when), plan_->tasks(slot, Level::Fix), false);
    write_command(slot);
    write_tasks(fmt::format("Needs a person {}", when), plan_->tasks(slot, Level::Manual), true);
  }

  void write_upgrade(std::size_t first, std::size_t end) {
    const Slot slot{first, Phase::Upgrade};
    const Stop& last = plan_->stops[end - 1];
    const Tasks& fixes = plan_->tasks(slot, Level::Fix);
    write_tasks("Needs a person, to be merged with the upgrade", plan_->tasks(slot, Level::Manual),
                true);
    if (!last.is_upgrade() && fixes.empty() && !plan_->raises_pins_at(last)) return;

    page_->heading(2, last.is_upgrade() ? "Upgrade now"
                                        : "Upgrade to the newest patch, " + last.install.text());
    if (!fixes.empty()) page_->paragraph("These fixes are merged together with the new version:");
    for (const Task& task : fixes) write_task(task, false);
    for (std::size_t stop = first; stop < end; ++stop) write_command({stop, Phase::Upgrade});
    write_some_pins("Raise by hand:", [&](const PlannedPin& pin) {
      return !pin.obstacle.empty() && pin.is_behind(last.install);
    });
    write_some_pins("These pins are there already, and stay:", [&](const PlannedPin& pin) {
      return last.running && pin.is_ahead_of(*last.running) && !pin.is_behind(last.install);
    });
    write_recurring_tasks(first);
    const Upgrades& upgrades = plan_->upgrades;
    if (!upgrades.order.empty()) page_->paragraph("Deploy in this order:");
    for (std::size_t i = 0; i < upgrades.order.size(); ++i)
      page_->numbered(i + 1, upgrades.order[i]);
    if (!upgrades.check.empty()) page_->paragraph(fmt::format("Go on when {}.", upgrades.check));
  }

  /// What has to match the pinned release, such as a copy of the CRDs, comes up at every upgrade.
  void write_recurring_tasks(std::size_t stop) {
    std::vector<std::string> rules;
    for (const Task& task : plan_->tasks({0, Phase::Upgrade}, Level::Manual)) {
      if (task.rule->with_pins) rules.emplace_back(task.rule->id);
    }
    if (stop > 0 && !rules.empty()) {
      page_->paragraph(fmt::format("As at stop 1, merge with the upgrade what these ask for: {}.",
                                   fmt::join(rules, ", ")));
    }
  }

  template <typename Test>
  void write_some_pins(std::string_view label, Test is_named) {
    std::vector<std::string> places;
    for (const PlannedPin& pin : plan_->pins) {
      if (is_named(pin)) places.push_back(name(pin.place));
    }
    if (!places.empty())
      page_->paragraph(fmt::format("{} {}.", label, first_few(places, kPinsNamedAtStop)));
  }

  void write_command(Slot slot) {
    const std::string line =
        rewrite_command_for(plan_->tasks(slot, Level::Fix), *plan_, slot, *setup_);
    if (!line.empty()) page_->command(line);
  }

  void write_tasks(std::string_view title, const Tasks& tasks, bool with_actions) {
    if (!tasks.empty()) page_->heading(2, title);
    for (const Task& task : tasks) write_task(task, with_actions);
  }

  void write_task(const Task& task, bool with_action) {
    page_->task(*task.rule, with_action);
    const std::size_t named = std::min(task.items.size(), kPlacesNamed);
    for (std::size_t i = 0; i < named; ++i)
      page_->item(name(task.items[i].place), task.items[i].message, true);
    if (named < task.items.size())
      page_->item("...", fmt::format("{} more, which -o json lists", task.items.size() - named),
                  true);
  }

  const ProductPlan* plan_;
  const Setup* setup_;
  PlanPage* page_;
};

std::string write_plan(const Plan& plan, const Setup& setup, const Screen* screen) {
  PlanPage page(screen);
  for (const ProductPlan& product : plan.products) ProductWriter(product, setup, page).write();
  const auto has_upgrade = [](const ProductPlan& product) {
    return product.stops.front().is_upgrade();
  };
  if (plan.products.empty()) {
    page.paragraph("No pinned version and nothing to migrate was found.");
  } else if (setup.scope().in_git() && std::ranges::any_of(plan.products, has_upgrade)) {
    page.heading(0, "All steps at once");
    page.paragraph("This commits each step to a new branch, to be merged one commit at a time:");
    page.command(setup.command_line("rewrite --branch upgrade --stepwise", {"pins"}));
  }
  return page.text();
}

}  // namespace

std::string rewrite_command_for(const Tasks& fixes, const ProductPlan& plan, Slot slot,
                                const Setup& setup) {
  const Stop& stop = plan.stops[slot.stop];
  std::string rules;
  if (slot.phase == Phase::Upgrade && plan.raises_pins_at(stop))
    rules = " --only " + shell_quoted(plan.pins_rule->id);
  for (const Task& task : fixes) rules += " --only " + shell_quoted(task.rule->id);
  if (rules.empty()) return {};

  const std::string_view product = plan.product->name;
  std::string words = slot.phase == Phase::Upgrade ? "rewrite --pins" : "rewrite";
  if (plan.from) {
    // A start past the target would be refused.
    const Version start = plan.from->series() > plan.to ? plan.to : *plan.from;
    words += " --from " + release_argument(product, start.text());
  }
  words += " --to " + release_argument(product, stop.to.text());
  return setup.command_line(words + rules, {"from", "to", "only", "skip", "pins"});
}

std::string plan_as_text(const Plan& plan, const Setup& setup, const Screen& screen) {
  return write_plan(plan, setup, &screen);
}

std::string plan_as_markdown(const Plan& plan, const Setup& setup) {
  return write_plan(plan, setup, nullptr);
}

}  // namespace migrate::cli
