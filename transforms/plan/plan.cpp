#include "transforms/plan/plan.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "transforms/core/version_range.hpp"
#include "transforms/engine/migration.hpp"
#include "transforms/plan/working_copy.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

/// The first stop at which each rule reported each place.
using FirstStopByFinding = std::map<std::pair<const Rule*, Place>, Stop*>;

struct FindingKey {
  const Rule* rule;
  Level level;
  Place place;

  friend auto operator<=>(const FindingKey&, const FindingKey&) = default;
};

/// What the upgrade finds in one jump. It is copied out so that the jump's trees can be freed.
struct FullRun {
  struct Leftover : FindingKey {
    Interned message;
  };

  FullRun(const Selection& whole, Repository& repository) {
    const Migration migration(whole, repository);
    for (const Finding& finding : migration.findings()) {
      products.insert(finding.rule->product);
      unmet.push_back({finding.rule, finding.level, {finding.path, finding.begin.line}});
      if (finding.level != Level::Fix) leftovers.push_back({unmet.back(), finding.message});
    }
  }

  std::set<std::string_view> products;
  std::vector<Leftover> leftovers;
  /// The findings that no stop has come across yet.
  std::vector<FindingKey> unmet;
};

void add_item(Tasks& tasks, const Rule* rule, Place place, Interned message) {
  auto task = std::ranges::find(tasks, rule, &Task::rule);
  if (task == tasks.end()) task = tasks.insert(task, {rule, {}});
  task->items.push_back({place, message});
}

bool disagrees(const Pin& pin, Version from) {
  const std::optional<VersionRange> range = VersionRange::parse(pin.text);
  if (!pin.lowest || !range) return false;
  return pin.lowest->series() > from.series() || !range->reaches(from.series());
}

/// Everything but what happens at each stop.
ProductPlan outline(const Selection& selection, const Product& product, Version to,
                    const std::vector<Pin>& all_pins) {
  std::vector<Pin> pins;
  std::ranges::copy_if(all_pins, std::back_inserter(pins),
                       [&](const Pin& pin) { return pin.product == product.name; });
  ProductPlan plan{&product, selection.from(product.name), selection.from(product.name).has_value(),
                   to};
  // A range only says where the running release may be, so it counts when nothing else does.
  const bool has_exact =
      std::ranges::any_of(pins, [](const Pin& pin) { return pin.version.has_value(); });
  for (const Pin& pin : pins) {
    if (plan.is_from_given || !pin.lowest) continue;
    const bool is_open =
        VersionRange::parse(pin.text)->reaches({pin.lowest->major, pin.lowest->minor + 1});
    if (!is_open || !has_exact) plan.from = std::min(plan.from.value_or(*pin.lowest), *pin.lowest);
  }

  const Source* source = nullptr;
  LineIndex lines("");
  for (const Pin& pin : pins) {
    if (std::exchange(source, pin.where.source) != pin.where.source)
      lines = LineIndex(source->text());
    plan.pins.push_back({pin.what,
                         pin.text,
                         {source->path(), lines.position(pin.where.span.begin).line},
                         plan.from && disagrees(pin, *plan.from)});
  }
  for (Hop& hop : find_route(selection.catalog(), product.name, plan.from, to, pins)) {
    plan.stops.push_back({std::move(hop)});
  }
  return plan;
}

std::vector<ProductPlan> outline_all(const Selection& selection, Repository& repository) {
  const Catalog& catalog = selection.catalog();
  const auto [words, names] = pin_vocabulary(catalog);
  const Index index(catalog, repository, {WordSet(words), names});
  const std::vector<Pin> pins = find_pins(index);
  std::vector<ProductPlan> plans;
  for (const Product& product : catalog.products()) {
    if (const auto to = selection.to(product.name))
      plans.push_back(outline(selection, product, *to, pins));
  }
  return plans;
}

/// Only rules that the whole upgrade runs take part in a stop: any other would write something that
/// a later stop has no use for.
Selection selection_at(const Stop& stop, std::string_view product, const Selection& whole) {
  Options options = whole.options();
  options.to[std::string(product)] = stop.to;
  for (const Rule& rule : whole.catalog().rules()) {
    if (rule.product != product || !whole.runs(rule)) options.skip.emplace_back(rule.id);
  }
  return {whole.catalog(), std::move(options)};
}

/// Makes the stop's changes in `copy`, and returns its findings, sorted.
std::vector<FindingKey> run_stop(const Selection& selection, Stop& stop, WorkingCopy& copy,
                                 FirstStopByFinding& sightings) {
  const Migration migration(selection, copy);
  std::vector<FindingKey> met;
  met.reserve(migration.findings().size());
  for (const Finding& finding : migration.findings()) {
    const Place place{finding.path, copy.original_line(finding.path, finding.begin.line)};
    met.push_back({finding.rule, finding.level, place});
    if (finding.level != Level::Fix) {
      sightings.emplace(std::pair(finding.rule, place), &stop);
      continue;
    }
    const std::optional<Version>& since = finding.rule->since;
    const bool must_wait = since && stop.is_upgrade() && stop.from < since;
    add_item(must_wait ? stop.after : stop.before, finding.rule, place, finding.message);
  }
  for (const Rewrite& rewrite : migration.rewrites()) copy.apply(rewrite);
  std::sort(met.begin(), met.end());
  return met;
}

/// A stop costs a whole migration, so one whose rules have nothing left to find is not run.
FirstStopByFinding run_stops(const Selection& whole, FullRun& jump, WorkingCopy& copy,
                             ProductPlan& plan) {
  FirstStopByFinding sightings;
  for (Stop& stop : plan.stops) {
    const Selection selection = selection_at(stop, plan.product->name, whole);
    const auto is_due = [&](const FindingKey& spot) { return selection.runs(*spot.rule); };
    if (std::none_of(jump.unmet.begin(), jump.unmet.end(), is_due)) continue;
    const std::vector<FindingKey> met = run_stop(selection, stop, copy, sightings);
    std::erase_if(jump.unmet, [&](const FindingKey& spot) {
      return std::binary_search(met.begin(), met.end(), spot);
    });
  }
  return sightings;
}

/// What is left to a person is taken from the upgrade as a whole, which knows where it starts.
void share_out(const FullRun& jump, const FirstStopByFinding& sightings, ProductPlan& plan) {
  for (const FullRun::Leftover& left : jump.leftovers) {
    if (left.rule->product != plan.product->name) continue;
    const auto seen = sightings.find({left.rule, left.place});
    const auto breaking =
        std::find_if(plan.stops.begin(), plan.stops.end() - 1,
                     [&](const Stop& stop) { return left.rule->breaks.series() <= stop.to; });
    Stop& stop = seen == sightings.end() ? *breaking : *seen->second;
    add_item(left.level == Level::Manual ? stop.person : stop.notes, left.rule, left.place,
             left.message);
  }
}

}  // namespace

bool Stop::must_follow_at_once() const {
  return std::ranges::any_of(after,
                             [&](const Task& task) { return task.rule->breaks.series() <= to; });
}

std::vector<ProductPlan> make_plan(const Selection& selection, Repository& repository) {
  std::vector<ProductPlan> plans = outline_all(selection, repository);
  Options options = selection.options();
  for (const ProductPlan& plan : plans) {
    if (const auto start = plan.start()) options.from[std::string(plan.product->name)] = *start;
  }
  const Selection whole(selection.catalog(), std::move(options));
  FullRun jump(whole, repository);
  std::erase_if(plans, [&](const ProductPlan& plan) {
    return !plan.from && plan.pins.empty() && !jump.products.contains(plan.product->name);
  });

  WorkingCopy copy(repository);
  for (ProductPlan& plan : plans) share_out(jump, run_stops(whole, jump, copy, plan), plan);
  return plans;
}

}  // namespace migrate
