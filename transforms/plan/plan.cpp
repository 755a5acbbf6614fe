#include "transforms/plan/plan.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "transforms/diff/secrets.hpp"
#include "transforms/engine/migration.hpp"
#include "transforms/passes/pin/raise.hpp"

namespace migrate {
namespace {

std::vector<PlannedPin> plan_pins(const std::vector<Pin>& pins, Masking masking) {
  std::vector<PlannedPin> planned;
  diff::SecretsCache secrets(masking);
  const Source* source = nullptr;
  LineIndex lines("");
  for (const Pin& pin : pins) {
    if (std::exchange(source, pin.where.source) != pin.where.source)
      lines = LineIndex(source->text());
    planned.push_back({pin.what,
                       secrets.of(source->text()).masked_message(pin.text),
                       {source->path(), lines.position(pin.where.span.begin).line},
                       pin.lowest ? VersionRange::parse(pin.text) : std::nullopt,
                       pin.form == Pin::Form::Copy ? "the whole copy has to be replaced" : ""});
  }
  return planned;
}

void share_out(const std::vector<Finding>& findings, ProductPlan& plan) {
  std::map<Place, Interned> obstacles;
  for (const Finding& finding : findings) {
    const Rule& rule = *finding.rule;
    if (rule.product != plan.product->name) continue;
    const Place place{finding.path, finding.begin.line};
    if (&rule == plan.pins_rule) {
      if (finding.level == Level::Manual) obstacles.emplace(place, finding.message);
      continue;
    }
    Tasks& tasks = plan.all_tasks[{slot_of(rule, plan.stops), finding.level}];
    auto task = std::ranges::find(tasks, &rule, &Task::rule);
    if (task == tasks.end()) task = tasks.insert(task, {&rule, {}});
    task->items.push_back({place, finding.message});
  }
  for (PlannedPin& pin : plan.pins) {
    if (const auto found = obstacles.find(pin.place); found != obstacles.end())
      pin.obstacle = found->second;
  }
}

ProductPlan plan_product(const Migration& migration, const Product& product, Version to) {
  const Selection& whole = migration.selection();
  std::vector<Pin> pins;
  std::ranges::copy_if(migration.pins(), std::back_inserter(pins),
                       [&](const Pin& pin) { return pin.product == product.name; });
  ProductPlan plan{.product = &product,
                   .upgrades = Upgrades(whole.catalog(), product.name),
                   .from = whole.from(product.name),
                   .to = to,
                   .pins = plan_pins(pins, whole.options().masking)};
  plan.stops = find_route(plan.upgrades, plan.from, to, pins);
  for (const Rule* rule : whole.rules()) {
    if (rule->product == product.name && rule->shape == kPinsShape) plan.pins_rule = rule;
  }
  share_out(migration.findings(), plan);
  return plan;
}

}  // namespace

bool PlannedPin::is_ahead_of(Version release) const {
  return range && range->lowest().series() > release.series();
}

bool PlannedPin::is_behind(Version release) const { return range && !range->reaches(release); }

bool PlannedPin::disagrees_with(const std::optional<Version>& running) const {
  return running && (is_ahead_of(*running) || is_behind(running->series()));
}

const Tasks& ProductPlan::tasks(Slot slot, Level level) const {
  static const Tasks kNone;
  const auto found = all_tasks.find({slot, level});
  return found == all_tasks.end() ? kNone : found->second;
}

bool ProductPlan::raises_pins_at(const Stop& stop) const {
  return pins_rule != nullptr && std::ranges::any_of(pins, [&](const PlannedPin& pin) {
           return pin.obstacle.empty() && pin.is_behind(stop.install);
         });
}

Plan make_plan(const Selection& selection, Repository& repository) {
  const Migration migration(selection.for_plan(), repository);
  Plan plan{migration.selection(), {}};
  for (const Product& product : selection.catalog().products()) {
    const std::optional<Version> to = selection.to(product.name);
    if (!to) continue;
    ProductPlan own = plan_product(migration, product, *to);
    own.is_from_given = selection.from(product.name).has_value();
    if (own.from || !own.pins.empty() || !own.all_tasks.empty())
      plan.products.push_back(std::move(own));
  }
  return plan;
}

}  // namespace migrate
