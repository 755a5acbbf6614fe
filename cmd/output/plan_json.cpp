#include "cmd/output/json.hpp"
#include "cmd/output/plan.hpp"
#include "cmd/output/releases.hpp"

namespace migrate::cli {
namespace {

Json release_json(const std::optional<Version>& release) {
  return release ? Json(release->text()) : Json();
}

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

Json step_json(const Tasks& fixes, const ProductPlan& plan, const Stop& stop, const Setup& setup) {
  return {{"command", fixes.empty() ? Json() : Json(rewrite_command_for(fixes, plan, stop, setup))},
          {"findings", tasks_json(fixes, setup)}};
}

Json stop_json(const ProductPlan& plan, const Stop& stop, const Setup& setup) {
  Json after = step_json(stop.after, plan, stop, setup);
  after["withUpgrade"] = stop.must_follow_at_once();
  return {{"from", release_json(stop.from)},
          {"to", stop.to.text()},
          {"install", stop.is_upgrade() ? Json(stop.install.text()) : Json()},
          {"remarks", stop.remarks},
          {"before", step_json(stop.before, plan, stop, setup)},
          {"after", after},
          {"manual", tasks_json(stop.person, setup)},
          {"notes", tasks_json(stop.notes, setup)}};
}

Json product_json(const ProductPlan& plan, const Setup& setup) {
  Json pins = Json::array();
  for (const PlannedPin& pin : plan.pins) {
    pins.push_back({{"what", pin.what},
                    {"version", pin.text.empty() ? Json() : Json(pin.text)},
                    {"file", setup.scope().display(pin.place.path)},
                    {"line", pin.place.line},
                    {"disagrees", pin.disagrees}});
  }
  Json stops = Json::array();
  for (const Stop& stop : plan.stops) stops.push_back(stop_json(plan, stop, setup));
  return {{"product", plan.product->name},
          {"from", release_json(plan.from)},
          {"fromGiven", plan.is_from_given},
          {"to", plan.to.text()},
          {"pins", pins},
          {"stops", stops}};
}

}  // namespace

std::string plan_as_json(const std::vector<ProductPlan>& plans, const Setup& setup) {
  Json products = Json::array();
  for (const ProductPlan& plan : plans) products.push_back(product_json(plan, setup));
  return json_text(
      {{"version", 1}, {"targets", target_names(setup.selection())}, {"products", products}});
}

}  // namespace migrate::cli
