#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/passes/go/plan.hpp"
#include "transforms/views/index.hpp"

namespace migrate::go {
namespace {

/// Empty for `v0.0.0-...`, which stands in for a folder or a commit and says nothing of its age.
std::optional<Version> release_in(std::string_view text) {
  const std::optional<Version> version = Version::parse(text);
  return version == Version{} ? std::nullopt : version;
}

bool is_below(std::string_view text, const Floor& floor) {
  const std::optional<Version> version = release_in(text);
  return version && version->series() < floor.version.series();
}

class ModulePlanner {
 public:
  explicit ModulePlanner(const Module& module)
      : says_(module.says), text_(module.file->source.text()) {}

  /// Modules that are released together must be equal, so those left behind go to the newest.
  void raise_family(const std::vector<Floor>& family) {
    Floor newest;
    for (const ModuleFile::Requirement& required : says_.requirements) {
      const std::optional<Version> version = release_in(required.version);
      if (!version || *version <= newest.version) continue;
      if (std::ranges::count(family, required.path, &Floor::module) == 0) continue;
      newest = {required.path, required.version, *version};
    }
    for (Floor floor : family) {
      if (newest.version > floor.version) floor.text = newest.text;
      raise(floor);
    }
  }

  void raise(const Floor& floor) {
    for (const ModuleFile::Requirement& required : says_.requirements) {
      if (required.path == floor.module) raise(required.version, floor);
    }
    for (const auto& [from, to] : says_.replacements) {
      if (from.path != floor.module) continue;
      if (to.path == floor.module) {
        raise_replacement(from.version, to.version, floor);
      } else if (is_below(to.version, floor)) {
        plan_.diagnostics.push_back({Level::Manual, span_of(to.version, text_),
                                     fmt::format("a fork replaces {}; it has to be based on {}",
                                                 floor.module, floor.text)});
      } else if (required_below(floor)) {
        plan_.changes.push_back(
            {Level::Note, span_of(to.path, text_),
             fmt::format("the replacement of {} has to be at {} too", floor.module, floor.text)});
      }
    }
  }

  void raise(std::string_view version, const Floor& floor) {
    if (!is_below(version, floor)) return;
    const Span span = span_of(version, text_);
    plan_.edits.push_back({span, std::string(floor.text)});
    plan_.changes.push_back(
        {Level::Fix, span,
         fmt::format("{} goes from {} to {}", floor.module, version, floor.text)});
  }

  /// Requires a module on a new line after that of `beside`.
  void require(const Floor& floor, std::string_view beside) {
    const auto path = &ModuleFile::Requirement::path;
    const auto anchor = std::ranges::find(says_.requirements, beside, path);
    if (anchor == says_.requirements.end()) return;
    if (std::ranges::count(says_.requirements, floor.module, path) > 0) return raise(floor);
    if (!is_below(anchor->version, floor)) return;
    const Span span = span_of(anchor->path, text_);
    const std::string_view lead = Span(line_start(text_, span.begin), span.begin).of(text_);
    const std::size_t end = line_end(text_, span.end);
    plan_.edits.push_back({{end, end},
                           fmt::format("{}{}{} {}", line_break_at(text_, span.end),
                                       lead.substr(0, lead.find('"')), floor.module, floor.text)});
    plan_.changes.push_back(
        {Level::Fix, span, fmt::format("{} {} is required too", floor.module, floor.text)});
  }

  Plan finish() && {
    if (plan_.edits.empty()) return std::move(plan_);
    plan_.changes.push_back({Level::Note, plan_.edits.front().span,
                             "run `go mod tidy`, then regenerate vendored and generated code"});
    return std::move(plan_);
  }

 private:
  bool required_below(const Floor& floor) const {
    return std::ranges::any_of(says_.requirements, [&](const ModuleFile::Requirement& required) {
      return required.path == floor.module && is_below(required.version, floor);
    });
  }

  /// A replacement of one version follows the requirement, or it would stop applying.
  void raise_replacement(std::string_view from, std::string_view to, const Floor& floor) {
    const bool applies =
        std::ranges::any_of(says_.requirements, [&](const ModuleFile::Requirement& required) {
          return required.path == floor.module && required.version == from;
        });
    if (!from.empty() && !applies) return;
    raise(from, floor);
    raise(to, floor);
  }

  const ModuleFile& says_;
  std::string_view text_;
  Plan plan_;
};

}  // namespace

bool depends_directly(const UpgradeTable& table, const Module& module) {
  return std::ranges::any_of(
      module.says.requirements, [&](const ModuleFile::Requirement& required) {
        return !required.indirect &&
               std::ranges::count(table.family, required.path, &Floor::module) > 0;
      });
}

bool is_behind(const UpgradeTable& table, const Module& module) {
  return std::ranges::any_of(module.says.requirements,
                             [&](const ModuleFile::Requirement& required) {
                               return required.path == table.module &&
                                      is_below(required.version, {.version = table.rule->breaks});
                             });
}

Plan plan_module(const UpgradeTable& table, const Module& module, PinScope reach) {
  ModulePlanner planner(module);
  if (reach == PinScope::Everything) {
    planner.raise_family(table.family);
    for (const Floor& floor : table.split_off) planner.require(floor, table.module);
    for (const Floor& floor : table.companions) planner.raise(floor);
    planner.raise(module.says.go_version, table.language);
  }
  for (const Floor& floor : table.tools) planner.raise(floor);
  return std::move(planner).finish();
}

}  // namespace migrate::go
