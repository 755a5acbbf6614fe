#include <algorithm>
#include <iterator>

#include "cmd/output/json.hpp"
#include "cmd/output/plan.hpp"
#include "cmd/output/releases.hpp"

namespace migrate::cli {
namespace {

Json release_json(const std::optional<Version>& release) {
  return release ? Json(release->text()) : Json();
}

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

Json tasks_json(const Tasks& tasks, const Setup& setup) {
  Json findings = Json::array();
  for (const Task& task : tasks) {
    for (const auto& [place, message] : task.items) {
      findings.push_back({{"rule", task.rule->id},
                          {"file", setup.scope().display(place.path)},
                          {"line", place.line},
                          {"message", message},
                          {"action", task.rule->action}});
    }
  }
  return findings;
}

Json step_json(const Tasks& fixes, const ProductPlan& plan, Slot slot, const Setup& setup) {
  return {{"command", text_or_null(rewrite_command_for(fixes, plan, slot, setup))},
          {"findings", tasks_json(fixes, setup)}};
}

/// A program that knows only `before` and `after` raises the pins itself, and still needs the
/// fixes that land with the upgrade.
Json after_json(const ProductPlan& plan, std::size_t stop, const Setup& setup) {
  Tasks fixes;
  std::ranges::copy_if(plan.tasks({stop, Phase::Upgrade}, Level::Fix), std::back_inserter(fixes),
                       [](const Task& task) { return !task.rule->with_pins; });
  const bool is_with_upgrade = !fixes.empty();
  std::ranges::copy(plan.tasks({stop, Phase::After}, Level::Fix), std::back_inserter(fixes));
  Json after = step_json(fixes, plan, {stop, Phase::After}, setup);
  after["withUpgrade"] = is_with_upgrade;
  return after;
}

Json timed_json(const ProductPlan& plan, std::size_t stop, Level level, const Setup& setup) {
  Json findings = Json::array();
  for (const auto& [phase, name] :
       {std::pair{Phase::Before, "before"}, {Phase::Upgrade, "upgrade"}, {Phase::After, "after"}}) {
    for (Json& finding : tasks_json(plan.tasks({stop, phase}, level), setup)) {
      finding["when"] = name;
      findings.push_back(std::move(finding));
    }
  }
  return findings;
}

Json stop_json(const ProductPlan& plan, std::size_t number, const Setup& setup) {
  const Stop& stop = plan.stops[number];
  const auto step = [&](Phase phase) {
    return step_json(plan.tasks({number, phase}, Level::Fix), plan, {number, phase}, setup);
  };
  Json upgrade = step(Phase::Upgrade);
  upgrade["order"] = plan.upgrades.order;
  return {{"from", release_json(stop.from)},
          {"to", stop.to.text()},
          {"install", stop.is_upgrade() ? Json(stop.install.text()) : Json()},
          {"remarks", stop.remarks},
          {"before", step(Phase::Before)},
          {"upgrade", upgrade},
          {"after", after_json(plan, number, setup)},
          {"manual", timed_json(plan, number, Level::Manual, setup)},
          {"notes", timed_json(plan, number, Level::Note, setup)}};
}

Json product_json(const ProductPlan& plan, const Setup& setup) {
  Json pins = Json::array();
  for (const PlannedPin& pin : plan.pins) {
    pins.push_back({{"what", pin.what},
                    {"version", text_or_null(pin.text)},
                    {"file", setup.scope().display(pin.place.path)},
                    {"line", pin.place.line},
                    {"disagrees", pin.disagrees_with(plan.from)},
                    {"byHand", text_or_null(pin.obstacle)}});
  }
  Json stops = Json::array();
  for (std::size_t i = 0; i < plan.stops.size(); ++i) stops.push_back(stop_json(plan, i, setup));
  return {{"product", plan.product->name},
          {"from", release_json(plan.from)},
          {"fromGiven", plan.is_from_given},
          {"to", plan.to.text()},
          {"pins", pins},
          {"stops", stops}};
}

}  // namespace

std::string plan_as_json(const Plan& plan, const Setup& setup) {
  Json products = Json::array();
  for (const ProductPlan& product : plan.products) products.push_back(product_json(product, setup));
  return json_text(
      {{"version", 1}, {"targets", target_names(setup.selection())}, {"products", products}});
}

}  // namespace migrate::cli
