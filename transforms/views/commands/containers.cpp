#include <algorithm>
#include <map>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/model/field_path.hpp"
#include "transforms/views/builds/late_patches.hpp"
#include "transforms/views/commands/places.hpp"
#include "transforms/views/commands/resolved_program.hpp"

namespace migrate {
namespace {

using Extent = CommandLine::Extent;
using Place = CommandLine::Place;

/// The object whose pod has this list of containers.
const Node& workload_around(const Node& containers) {
  const Node* holder = containers.parent;
  while (holder->parent != nullptr && one_of(holder->key(), {"spec", "template", "jobTemplate"})) {
    holder = holder->parent;
  }
  return *holder;
}

/// A JSON pointer that leads to containers: `.../containers[/POSITION[/KEY[/ITEM]]]`.
struct ContainerPath {
  bool is_init = false;
  /// The keys after the list of containers.
  std::vector<std::string> steps;

  static std::optional<ContainerPath> parse(std::string_view pointer) {
    const std::vector<std::string> keys = FieldPath::parse(pointer).keys;
    const auto list = std::ranges::find_if(keys, [](const std::string& key) {
      return one_of(key, {"containers", "initContainers"});
    });
    if (list == keys.end()) return std::nullopt;
    return ContainerPath{*list == "initContainers", {std::next(list), keys.end()}};
  }

  /// Whether it leads to `command` or `args`, or into one of them.
  bool is_flags() const { return steps.size() >= 2 && one_of(steps[1], {"command", "args"}); }
};

/// The program that a selector names, by the workload's name or by a label's value.
ProgramRef program_selected_by(const Node& selector, const Programs& programs) {
  if (ProgramRef program = programs.by_workload(selector["name"].text())) return program;
  for (const std::string_view label : split(selector["labelSelector"].text(), ',')) {
    if (contains(label, "!")) continue;
    if (ProgramRef program = programs.by_workload(label.substr(label.rfind('=') + 1)))
      return program;
  }
  return nullptr;
}

ProgramRef program_in(const ContainerUse& use, const Programs& programs) {
  const ResolvedProgram by_command = resolve_program(programs, words_of(*use.command), "");
  if (by_command.by_executable && !by_command.program->is_stock) return by_command.program;
  if (use.workload != nullptr)
    return resolve_container(programs, *use.container, *use.workload->node).program;
  // Of a workload outside the repository, the first container is taken to run what its name says.
  const bool is_first = contains((*use.user)["path"].text(), "/containers/0/");
  return is_first ? program_selected_by(*use.patch->selector, programs) : nullptr;
}

/// What a workload means for the containers in it.
struct WorkloadContext {
  const Node* workload = nullptr;
  Place place = Place::Manifest;
  bool is_helper = false;
};

bool is_rendered(const Node& workload) {
  const Region& region = *workload.region;
  const std::string_view text = workload.span.of(region.text);
  return contains(text, "{{") || contains(text, "{%") || contains(text, "${") ||
         !region.actions.empty();
}

WorkloadContext context_of(const Node& containers, const Builds& builds) {
  const Node& workload = workload_around(containers);
  const bool is_helper = containers.key() == "initContainers" ||
                         one_of(workload["kind"].text(), {"Job", "CronJob"}) ||
                         workload.at("metadata.annotations")["helm.sh/hook"];
  if (!workload["kind"] || builds.is_merge_patch(workload)) {
    return {&workload, Place::Patch, is_helper};
  }
  return {&workload, is_rendered(workload) ? Place::Template : Place::Manifest, is_helper};
}

/// What a patch's operation or container reaches.
Reached reached_by_node(const LineSearch& search, const Node& node) {
  const auto found = search.reached.find(&node);
  return found == search.reached.end() ? Reached{} : found->second;
}

/// A line for flags that a patch hands to the programs. Null if none of them is known.
CommandLine* add_line(LineSearch& search, const Reached& reached, Words words, const Node* last,
                      bool is_helper) {
  const std::vector<ProgramRef>& programs = reached.programs;
  const auto known = std::ranges::find_if(programs, [](const auto& p) { return p != nullptr; });
  if (known == programs.end()) return nullptr;
  CommandLine& line = search.lines.emplace_back(line_of_words(*known, std::move(words), last));
  std::ranges::remove_copy(programs, std::back_inserter(line.shared_with), *known);
  line.place = Place::Patch;
  line.is_helper = is_helper;
  return &line;
}

void add_patch_line(LineSearch& search, const Reached& reached, Words words, const Node* last,
                    bool is_helper) {
  if (words.empty()) return;
  // A patch's `args` replace those of its base, so what they lack is missing from the build.
  const Node& list = *words.front()->parent;
  const bool is_args =
      list.key() == "args" || (list.is_list() && (*list.parent)["path"].text().ends_with("/args"));
  const bool is_whole = is_args && reached.are_seen && !is_rendered(list);
  CommandLine* line = add_line(search, reached, std::move(words), last, is_helper);
  if (line == nullptr) return;
  if (!is_whole || only_informs(*line)) line->extent = Extent::Layer;
  if (last == nullptr && !is_whole) line->add = nullptr;
}

/// A patch that empties or deletes `args` at `place` leaves the program with its defaults.
void add_emptied_args(LineSearch& search, const Reached& reached, const Node& place,
                      bool is_helper) {
  if (!place || place.size() > 0 || !reached.are_seen || place.template_filled) return;
  if (CommandLine* line = add_line(search, reached, {}, &place, is_helper)) line->add = nullptr;
}

/// Whether the container runs a script, whose commands are lines of their own.
bool runs_script(const ResolvedProgram& resolved) {
  return resolved.is_wrapped && std::ranges::any_of(resolved.arguments, [](const Node* word) {
           const Region* inner = word->region->source->region_in(word->resolved());
           return inner != nullptr && is_script(inner->language);
         });
}

Place place_of(const ResolvedProgram& resolved, const Node& container,
               const WorkloadContext& around) {
  // Without an image it can only be a patch, whether or not a kustomization says so.
  if (!container["image"] || around.place == Place::Patch) return Place::Patch;
  const std::size_t words = container["command"].size() + container["args"].size();
  const bool is_behind_launcher = resolved.by_executable && words > resolved.arguments.size() + 1;
  return is_behind_launcher ? Place::Script : around.place;
}

Extent extent_of(const ResolvedProgram& resolved, const Node& container, Place place) {
  if (place == Place::Patch && !resolved.by_executable) return Extent::Layer;
  if (!resolved.by_executable && resolved.arguments.empty()) return Extent::Layer;
  const auto hides_words = [&](std::string_view key) {
    const Node& list = container[key];
    return list.template_filled || list.maybe_template_filled ||
           (list.is_scalar() && !list.is_null());
  };
  const bool is_open = resolved.is_wrapped || hides_words("command") || hides_words("args");
  return is_open ? Extent::Open : Extent::Whole;
}

/// Whether a manual has left something out of the container, and says so with three dots.
bool is_excerpt(const Node& container) {
  const Region& region = *container.region;
  if (region.host == nullptr || region.host->region->language != Language::Markdown) return false;
  const Span lines(container.span.begin,
                   next_line(region.text, next_line(region.text, container.span.end)));
  return contains(lines.of(region.text), "...");
}

void add_container(LineSearch& search, const Node& container, const WorkloadContext& around) {
  ResolvedProgram resolved = resolve_container(search.programs, container, *around.workload);
  if (runs_script(resolved)) return;
  const Words command = words_of(container["command"]);
  const Node* last = command.empty() ? nullptr : command.back();
  const Reached reached = reached_by_node(search, container);
  // A patch's own executable or image outranks its base, and its name does not.
  const bool names_itself =
      resolved.program &&
      (resolved.by_executable ||
       (container["image"] && reached.programs == std::vector<ProgramRef>{nullptr}));
  if (!reached.programs.empty() && !names_itself) {
    if (resolved.arguments.empty())
      add_emptied_args(search, reached, container["args"], around.is_helper);
    add_patch_line(search, reached, std::move(resolved.arguments), last, around.is_helper);

    return;
  }
  std::vector<ProgramRef> others = programs_in_branches(search.programs, container);
  if (!resolved.program) return;
  std::erase(others, resolved.program);

  const Place place = place_of(resolved, container, around);
  const Extent extent = extent_of(resolved, container, place);
  CommandLine line = line_of_words(resolved.program, std::move(resolved.arguments), last);
  line.shared_with = std::move(others);
  line.place = place;
  line.extent =
      only_informs(line) || is_excerpt(container) ? Extent::Layer : std::max(line.extent, extent);
  line.is_helper = around.is_helper;
  line.container = &container;
  line.origin = container["command"] ? &container["command"] : &container;
  search.lines.push_back(std::move(line));
}

void add_containers(LineSearch& search, const Node& list, const WorkloadContext& around) {
  for (const Node* container : words_of(list)) add_container(search, *container, around);
}

/// An operation that writes all of `command` or `args`.
void add_whole_list(LineSearch& search, const Node& list, const Reached& reached, bool is_helper) {
  ResolvedProgram resolved = resolve_program(search.programs, words_of(list), "");
  const bool names_program = resolved.program && !resolved.program->is_stock;
  const Node* last = resolved.arguments.empty() ? nullptr : resolved.arguments.back();
  add_patch_line(search, names_program ? Reached{{resolved.program}} : reached,
                 std::move(resolved.arguments), last, is_helper);
}

template <typename ReachedBy>
void add_operations(LineSearch& search, const Node& operations, ReachedBy reached_by) {
  // The words that the patch adds to each list, one operation at a time.
  std::map<std::string_view, Words> added;
  for (const Node& operation : operations) {
    const std::string_view pointer = operation["path"].text();
    const std::optional<ContainerPath> path = ContainerPath::parse(pointer);
    const Node& value = operation["value"];
    if (path && path->steps.size() == 2 && path->steps[1] == "args" &&
        one_of(operation["op"].text(), {"add", "replace", "remove"}))
      add_emptied_args(search, reached_by(operation), value ? value : operation["path"],
                       path->is_init);
    if (!path || !value || !one_of(operation["op"].text(), {"add", "replace"})) continue;
    const WorkloadContext around{&operation, Place::Patch, path->is_init};
    if (path->steps.empty()) {
      add_containers(search, value, around);
    } else if (path->steps.size() == 1) {
      add_container(search, value, around);
    } else if (path->is_flags() && path->steps.size() == 2) {
      add_whole_list(search, value, reached_by(operation), around.is_helper);

    } else if (path->is_flags()) {
      added[pointer.substr(0, pointer.rfind('/'))].push_back(&value);
    }
  }
  for (auto& [list, words] : added) {
    const Reached reached = reached_by(*words.front()->parent);
    add_patch_line(search, reached, std::move(words), nullptr, contains(list, "initContainers"));
  }
}

bool is_json_patch(const Node& node) {
  return node.is_list() && node.item(0)["op"] && node.item(0)["path"];
}

/// The program that an overrider's container runs, by its name.
void add_overrider(LineSearch& search, const Node& overrider) {
  const ProgramRef program = search.programs.by_workload(overrider["containerName"].text());
  const Words words = words_of(overrider["value"]);
  if (!program || words.empty()) return;
  add_patch_line(search, {{program}}, words, words.back(), false);
  if (overrider["operator"].text() == "remove") search.lines.back().place = Place::Inert;
}

}  // namespace

ProgramsReached programs_reached(const PatchTrace& trace, const Programs& programs) {
  ProgramsReached reached;
  for (const ContainerUse& use : trace.container_uses) {
    if (!use.patch->is_json() && !use.patch->is_merge()) continue;
    const ProgramRef program = program_in(use, programs);
    Reached& by_user = reached[use.user];
    by_user.are_seen = (by_user.programs.empty() || by_user.are_seen) && use.workload != nullptr;
    if (!has(by_user.programs, program)) by_user.programs.push_back(program);
  }
  return reached;
}

void find_in_containers(LineSearch& search, const Node& root) {
  walk(root, [&](const Node& node) {
    if (node.is_list() && one_of(node.key(), {"containers", "initContainers"})) {
      add_containers(search, node, context_of(node, search.builds));
    } else if (is_json_patch(node)) {
      add_operations(search, node,
                     [&](const Node& operation) { return reached_by_node(search, operation); });
    }
  });
}

void find_in_workload_patch(LineSearch& search, const Node& operations, const ProgramRef& program) {
  // Positions count in a list that cannot be seen, so only a patch that just appends is taken up.
  const bool only_appends = std::ranges::all_of(operations, [](const Node& operation) {
    const std::optional<ContainerPath> path = ContainerPath::parse(operation["path"].text());
    if (!path || !path->is_flags()) return !path || path->steps.size() > 1;
    return path->steps.size() == 3 && path->steps[0] == "0" && path->steps[2] == "-";
  });
  if (only_appends) {
    add_operations(search, operations, [&](const Node&) { return Reached{{program}}; });
  }
}

void find_in_overriders(LineSearch& search, const Object& policy) {
  if (!is_override_policy(policy)) return;
  walk((*policy.node)["spec"], [&](const Node& node) {
    if (!one_of(node.key(), {"commandOverrider", "argsOverrider"})) return;
    for (const Node& overrider : node) add_overrider(search, overrider);
  });
}

}  // namespace migrate
