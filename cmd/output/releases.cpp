#include "cmd/output/releases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cmd/terminal/text.hpp"

namespace migrate::cli {
namespace {

constexpr std::size_t kPinsNamed = 10;

std::string target_name(const Product& product, Version release) {
  const Product::Target* target = product.target_at(release);
  return target != nullptr && target->release == release ? std::string(target->name)
                                                         : release.text();
}

std::string title_of(const Outcome& outcome, std::string_view product) {
  const Product* known = outcome.setup->catalog().product(product);
  return std::string(known == nullptr ? product : known->title);
}

void add_older_pins(const Outcome& outcome, const Releases& oldest,
                    std::vector<std::string>& remarks) {
  std::size_t older = 0;
  for (const Pin& pin : outcome.pins) {
    const auto needed = oldest.find(pin.product);
    if (!pin.version || needed == oldest.end() || *pin.version >= needed->second) continue;
    if (++older > kPinsNamed) continue;
    const Source& source = *pin.where.source;
    const std::size_t line = LineIndex(source.text()).position(pin.where.span.begin).line;
    remarks.push_back(fmt::format(
        "{}{} pins {} at {}, which is older: upgrade it first.", outcome.name(source.path()),
        outcome.has_positions ? fmt::format(":{}", line) : "", pin.what, pin.text));
  }
  if (older > kPinsNamed) {
    remarks.push_back(
        fmt::format("The plan command lists the other older pins ({}).", older - kPinsNamed));
  }
}

}  // namespace

std::map<std::string, std::string> target_names(const Selection& selection) {
  std::map<std::string, std::string> names;
  for (const auto& [product, release] : selection.options().to) {
    names[product] = target_name(*selection.catalog().product(product), release);
  }
  return names;
}

std::string describe_targets(const Outcome& outcome, bool changed_only) {
  const std::vector<Outcome::RuleCount> counts =
      changed_only ? outcome.fixes_by_rule() : std::vector<Outcome::RuleCount>{};
  std::vector<std::string> targets;
  for (const Product& product : outcome.setup->catalog().products()) {
    const std::optional<Version> release = outcome.setup->selection().to(product.name);
    const auto changes_it = [&](const auto& count) { return count.rule->product == product.name; };
    if (release && (counts.empty() || std::any_of(counts.begin(), counts.end(), changes_it))) {
      targets.push_back(fmt::format("{} {}", product.title, target_name(product, *release)));
    }
  }
  return fmt::format("{}", fmt::join(targets, " and "));
}

std::vector<std::string> release_remarks(const Outcome& outcome) {
  std::vector<std::string> remarks;
  const Releases oldest = oldest_releases(*outcome.migration, outcome.changes);
  std::vector<std::string> needs;
  for (const auto& [product, release] : oldest) {
    needs.push_back(fmt::format("{} {} or later", title_of(outcome, product), release.text()));
  }
  if (!needs.empty()) {
    remarks.push_back(fmt::format("The result runs on {}.", fmt::join(needs, " and ")));
    add_older_pins(outcome, oldest, remarks);
  } else if (!outcome.changes.empty()) {
    remarks.emplace_back("The result also runs on older releases.");
  }
  for (const auto& [product, release] : outcome.setup->selection().options().to) {
    const Product::Target* target = outcome.setup->catalog().product(product)->target_at(release);
    if (target != nullptr && !target->caveat.empty()) {
      remarks.push_back(fmt::format("{}.", target->caveat));
    }
  }
  return remarks;
}

std::vector<std::string> from_remarks(const Outcome& outcome) {
  const Selection& selection = outcome.setup->selection();
  std::vector<std::string> remarks;
  for (const Product& product : selection.catalog().products()) {
    if (selection.from(product.name) || !selection.to(product.name)) continue;
    const std::vector<const Rule*>& off = selection.waiting_for_from();
    const auto waiting = static_cast<std::size_t>(std::count_if(
        off.begin(), off.end(), [&](const Rule* rule) { return rule->product == product.name; }));
    if (waiting > 0) {
      remarks.push_back(
          fmt::format("Without --from {}=RELEASE, {} for changed defaults stayed off.",
                      product.name, counted(waiting, "rule")));
    }
    const std::optional<Version> running = agreed_release(outcome.pins, product.name);
    if (running && running->series() <= *selection.to(product.name)) {
      remarks.push_back(fmt::format("{0} pins {1} {2}; if that is what runs, add --from {3}={2}",
                                    outcome.subject, product.title, running->text(), product.name));
    }
  }
  return remarks;
}

}  // namespace migrate::cli
