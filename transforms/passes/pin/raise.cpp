#include "transforms/passes/pin/raise.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/core/version_range.hpp"
#include "transforms/passes/pin/obstacles.hpp"
#include "transforms/passes/pin/scalars.hpp"
#include "transforms/syntax/prose.hpp"
#include "transforms/views/index.hpp"
#include "transforms/views/pins/upgrades.hpp"

namespace migrate {
namespace {

/// A version as it is written, less any `v` or `=`: `1.18.0`, `1.18.0-rc.1`. Empty when it has
/// another suffix, which marks someone's own build.
std::string written_number(const Pin& pin) {
  static const RE2 kVersion(R"([=v ]*([0-9.]+(?:-(?:alpha|beta|rc|preview)[0-9.]*)?))");
  std::string number;
  return RE2::FullMatch(pin.text, kVersion, &number) ? number : "";
}

/// Raises the pins of one product in one file.
class FilePins {
 public:
  FilePins(const Rule& rule, std::span<const std::string_view> names, const Source& source,
           DiagnosticSink& report)
      : rule_(&rule), source_(&source), obstacles_(source, names), report_(&report) {}

  /// `blocker` is an obstacle that lies outside the file.
  void raise(std::span<const Pin* const> pins, Version release, std::string_view blocker) {
    const Pin& pin = *pins.front();
    const std::string number = written_number(pin);
    SharedPin shared{pins};
    const std::vector<Span> places = places_to_edit(shared, number);
    if (!places.empty() && raised_.contains(places.front().begin)) return;

    Fix& fix = report_->fix(*rule_, pin.where,
                            fmt::format("{} goes from {} to {}{}", pin.what, pin.text,
                                        contains(pin.text, "v") ? "v" : "", release.number()));
    fix.blocker = blocker.empty() ? obstacles_.find(shared) : std::string(blocker);
    if (fix.blocker.empty() && number.empty()) fix.blocker = "its suffix marks a build of your own";
    if (fix.blocker.empty() && places.empty()) fix.blocker = "it is put together from parts";
    for (const Span place : places) {
      raised_.insert(place.begin);
      if (fix.blocker.empty()) add_edits(fix, place, release.number(), shared.uses());
    }
  }

 private:
  /// The pin's number, and its repeats in the variable's other definitions and in the name of the
  /// file that it downloads. Fills in the variable of `shared`.
  std::vector<Span> places_to_edit(SharedPin& shared, const std::string& number) {
    const std::string_view text = source_->text();
    const Location where = shared.pins.front()->where;
    std::vector<Span> parts{where.span};
    if (const Variables::Variable* variable = variables_.defined_at(where)) {
      shared.variable = variable->name;
      shared.variable_uses = variables_.uses_of(*source_, variable->name);
      if (!shared.variable_uses.empty()) parts = variable->values;
    }
    if (shared.has_form(Pin::Form::Download) && !number.empty()) {
      const std::size_t url_end =
          std::min(text.find_first_of(" \t\r\n\"'`,;)|?", where.span.end), text.size());
      const std::string_view file_name = base_name(Span(where.span.end, url_end).of(text));
      if (contains(file_name, number))
        std::ranges::copy(find_word(text, file_name), std::back_inserter(parts));
    }
    std::vector<Span> places;
    for (const Span part : number.empty() ? std::vector<Span>{} : parts) {
      const std::string_view written = part.of(text);
      for (std::size_t at = written.find(number); at != npos; at = written.find(number, at + 1)) {
        const Span place = Span(at, at + number.size()).shifted(part.begin);
        if (!is_digit(char_at(text, place.begin - 1)) && !is_digit(char_at(text, place.end)) &&
            !is_prose(*source_, place.begin))
          places.push_back(place);
      }
    }
    return places;
  }

  /// The engine edits an anchored value only if it is given the edit once for each route to it.
  void add_edits(Fix& fix, Span place, std::string_view new_number, std::size_t uses) {
    const std::string_view number = place.of(source_->text());
    const auto [scalars, is_new] = scalars_.try_emplace(number);
    if (is_new) scalars->second = find_in_scalars(*source_, number);
    const auto found = scalars->second.find(place.begin);
    if (found == scalars->second.end()) {
      fix.blocker = "the text around it cannot be edited safely";
      return;
    }
    const auto& [scalar, part, routes] = found->second;
    // Text that says what it pins means the same wherever an alias repeats it.
    const bool is_self_contained = obstacles_.names_product(scalar->text());
    for (std::size_t i = 0; i < (is_self_contained ? routes : std::min(routes, uses)); ++i)
      fix.edits.splice(*scalar, part, new_number);
  }

  const Rule* rule_;
  const Source* source_;
  PinObstacles obstacles_;
  DiagnosticSink* report_;
  Variables variables_;
  std::map<std::string_view, std::map<std::size_t, ScalarPart>> scalars_;
  std::set<std::size_t> raised_;
};

/// The Go rules raise a module themselves where they change the code that uses it.
bool is_raised_by_another_rule(const Pin& pin, const DiagnosticSink& report) {
  const std::string_view text = pin.where.source->text();
  const Span line(line_start(text, pin.where.span.begin), pin.where.span.end);
  const auto is_on_line = [&](const Diagnostic& diagnostic) {
    return diagnostic.where.source == pin.where.source && diagnostic.where.span.overlaps(line);
  };
  return pin.form == Pin::Form::Module && std::ranges::any_of(report.fixes, [&](const Fix& fix) {
           return std::ranges::any_of(fix.diagnostics, is_on_line);
         });
}

/// Reports the product's pins that are not exact, and returns the exact ones below `release`.
std::vector<const Pin*> pins_to_raise(const Rule& rule, const std::vector<Pin>& pins,
                                      Version release, DiagnosticSink& report) {
  std::vector<const Pin*> older;
  for (const Pin& pin : pins) {
    if (pin.product != rule.product || pin.form == Pin::Form::Copy) continue;
    if (is_templated(pin.text)) {
      report.note_once(rule, pin.where,
                       fmt::format("{} is not defined in this file; see that it becomes v{}",
                                   variable_named(pin.text), release.number()));
    }
    if (!pin.lowest || *pin.lowest >= release || is_raised_by_another_rule(pin, report)) continue;
    if (pin.version) {
      older.push_back(&pin);
    } else if (!VersionRange::parse(pin.text)->reaches(release)) {
      report.manual(rule, pin.where,
                    fmt::format("the range {} of {} does not allow v{}", pin.text, pin.what,
                                release.number()));
    }
  }
  return older;
}

}  // namespace

RaisePinsPass::RaisePinsPass(const Rules& rules, const Selection& selection)
    : selection_(&selection) {
  for (const Rule* rule : rules) {
    PinRule read{rule, Params(*rule->with, {"names"}).texts("names")};
    if (selection.options().pins) rules_.push_back(std::move(read));
  }
}

void RaisePinsPass::load_dependencies(Index& index) {
  if (rules_.empty()) return;
  for (const Pin& pin : index.pins().pins) {
    const std::string& path = pin.where.source->path();
    const std::string_view name = base_name(path);
    if (!one_of(name, {"Chart.yaml", "requirements.yaml", "helmfile.yaml"}) ||
        !pin.what.starts_with("chart "))
      continue;
    const std::string folder = path.substr(0, path.size() - name.size());
    const std::string archive = fmt::format("{}charts/{}-{}.tgz", folder,
                                            pin.what.substr(pin.what.find(' ') + 1), pin.text);
    const std::string lock = path.substr(0, path.rfind('.')) + ".lock";
    if (index.repository().read(lock) || index.repository().read(archive)) locked_.insert(path);
  }
}

void RaisePinsPass::finish(const Index& index, DiagnosticSink& report) {
  for (const auto& [rule, names] : rules_) {
    const Version target = selection_->to(rule->product).value_or(Version{});
    const std::optional<Version> known =
        Upgrades(index.catalog(), rule->product).newest_patch(target);
    const Version release = known.value_or(target);
    const std::vector<const Pin*> pins = pins_to_raise(*rule, index.pins().pins, release, report);
    std::optional<FilePins> file;
    for (auto first = pins.begin(), end = first; first != pins.end(); first = end) {
      const Location where = (*first)->where;
      if (first == pins.begin() || first[-1]->where.source != where.source)
        file.emplace(*rule, names, *where.source, report);
      end = std::find_if(first, pins.end(), [&](const Pin* pin) {
        return pin->where.source != where.source || !pin->where.span.overlaps(where.span);
      });
      std::string blocker;
      if (locked_.contains(where.source->path()))
        blocker =
            "a lock file or a downloaded archive records the version too, and only Helm can update "
            "that";
      if (!known) blocker = fmt::format("no release of {} is known yet", target.text());
      file->raise({first, end}, release, blocker);
    }
  }
}

}  // namespace migrate
