#include "transforms/views/commands/patch_trace.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <string>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/views/commands/resolved_program.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

using Verb = ListStep::Verb;

std::optional<std::size_t> position_in(std::string_view step) {
  std::size_t position = 0;
  const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), position);
  if (error != std::errc{} || end != step.data() + step.size()) return std::nullopt;
  return position;
}

Verb verb_of(const Node& operation) {
  const std::string_view name = operation["op"].text();
  if (name == "add") return Verb::Add;
  if (name == "replace") return Verb::Replace;
  if (name == "remove") return Verb::Remove;
  return name == "test" ? Verb::Test : Verb::Unknown;
}

/// `digits` is a view into the text of `path`.
ListStep step_at(Verb verb, const Node& operation, const Node& path, std::string_view digits) {
  const std::optional<std::size_t> index = position_in(digits);
  const bool is_append = digits == "-" && verb == Verb::Add;
  return {index || is_append ? verb : Verb::Unknown, &operation, &path,
          span_of(digits, path.text()), index};
}

const Node& pod_spec_of(const Node& workload) {
  for (const std::string_view path :
       {"spec.template.spec", "spec.jobTemplate.spec.template.spec"}) {
    if (const Node& spec = workload.at(path)) return spec;
  }
  return workload["spec"];
}

/// One object on its way through the patches of one build.
class PatchPlayer {
 public:
  PatchPlayer(const Programs& programs, const Node& object, PatchTrace& trace)
      : programs_(&programs), object_(&object), trace_(&trace) {
    for (const std::string_view group : {"containers", "initContainers"}) {
      reset(group, pod_spec_of(object)[group]);
    }
  }

  /// For a base outside the repository, whose first container is taken to run `program`.
  void assume(ProgramRef program) {
    groups_["containers"].push_back({.name = {}, .program = std::move(program), .lists = {}});
  }

  void play(const Patch& patch) {
    if (patch.is_merge()) merge(*patch.body);
    if (patch.is_json()) {
      for (const Node& operation : *patch.body) play(operation);
    }
    for (const Node* path : patch.field_paths) reach(*path);
    for (const Node* pointer : patch.late_pointers) hold(*pointer);
    if (patch.unreadable != nullptr) play_unreadable(patch);
  }

 private:
  struct FlagList {
    const Node* node = nullptr;
    /// Its place in PatchTrace::lists, once a step has used it.
    std::optional<std::size_t> history;
  };
  struct Container {
    std::string_view name;
    ProgramRef program;
    std::map<std::string_view, FlagList> lists;
  };

  /// Lays what `node` says over the container.
  void update(Container& container, const Node& node) const {
    container.name = node["name"].text();
    const ResolvedProgram resolved = resolve_container(*programs_, node, *object_);
    if (resolved.by_executable || !container.program) container.program = resolved.program;
    for (const std::string_view key : {"command", "args"}) {
      if (node[key]) container.lists[key] = {&node[key].resolved(), {}};
    }
  }

  Container container_from(const Node& node) const {
    Container container;
    update(container, node);
    return container;
  }

  void reset(std::string_view group, const Node& list) {
    groups_[group].clear();
    for (const Node* node : words_of(list)) groups_[group].push_back(container_from(*node));
  }

  /// Kustomize merges containers by name, and puts those of the patch first.
  void merge(const Node& body) {
    for (auto& [group, containers] : groups_) {
      std::vector<Container> merged;
      for (const Node* node : words_of(pod_spec_of(body)[group])) {
        Container container;
        const auto old = std::ranges::find(containers, (*node)["name"].text(), &Container::name);
        if (old != containers.end()) {
          container = std::move(*old);
          containers.erase(old);
          reaches(*node, container.program);
        }
        update(container, *node);
        if ((*node)["$patch"].text() != "delete") merged.push_back(std::move(container));
      }
      containers.insert(containers.begin(), merged.begin(), merged.end());
    }
  }

  void play(const Node& operation) {
    const std::optional<ContainerPath> path = ContainerPath::parse(operation["path"].text());
    const Verb verb = verb_of(operation);
    if (!path) {
      play_elsewhere(operation);
    } else if (path->is_flags()) {
      play_on_flags(operation, *path);
    } else if (path->steps.empty() && verb != Verb::Test) {
      reset(path->group, operation["value"]);
    } else if (path->steps.size() == 1 && verb != Verb::Test) {
      play_on_container(operation, *path);
    }
  }

  void play_on_container(const Node& operation, const ContainerPath& path) {
    std::vector<Container>& containers = groups_[path.group];
    const std::size_t position =
        std::min(position_in(path.steps[0]).value_or(npos), containers.size());
    auto place = containers.begin() + static_cast<std::ptrdiff_t>(position);
    if (verb_of(operation) != Verb::Add && place != containers.end()) {
      place = containers.erase(place);
    }
    if (operation["value"]) containers.insert(place, container_from(operation["value"]));
  }

  void play_on_flags(const Node& operation, const ContainerPath& path) {
    Container* container = container_at(path);
    reaches(operation, container != nullptr ? container->program : nullptr);
    if (container == nullptr) return;
    FlagList& list = container->lists[path.steps[1]];
    const Verb verb = verb_of(operation);
    if (path.steps.size() > 2) {
      record(list, step_at(verb, operation, operation["path"], path.steps[2]));
    } else if (verb == Verb::Test || verb == Verb::Unknown) {
      record(list, step_at(Verb::Unknown, operation, operation["path"], path.steps[1]));
    } else {
      list = {&operation["value"].resolved(), {}};
      const ResolvedProgram resolved =
          resolve_program(*programs_, words_of(operation["value"]), "");
      if (resolved.by_executable) container->program = resolved.program;
    }
  }

  /// Follows the path through the object's maps, to an entry or to the first list.
  void play_elsewhere(const Node& operation) {
    const Node& path = operation["path"];
    const std::vector<std::string> keys = pointer_steps(path.text());
    const std::vector<std::string_view> written = split(path.text(), '/');
    if (written.size() != keys.size() + 1) return;
    const Node* node = object_;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      if (node->is_list()) {
        const Verb verb = i + 1 == keys.size() ? verb_of(operation) : Verb::Reach;
        FlagList& list = other_lists_[&node->resolved()];
        list.node = &node->resolved();
        record(list, step_at(verb, operation, path, written[i + 1]));
        return;
      }
      node = &(*node)[keys[i]];
    }
    if (*node) trace_->entry_uses.push_back({&operation, node});
  }

  /// A patch that does not parse may count in any list that its text names.
  void play_unreadable(const Patch& patch) {
    for (Container& container : groups_["containers"]) {
      for (auto& [key, list] : container.lists) {
        if (!contains(patch.unreadable_text, "/" + std::string(key) + "/")) continue;
        record(list, {.operation = patch.unreadable, .path = patch.unreadable});
      }
    }
  }

  void reach(const Node& field_path) {
    const std::optional<ContainerPath> path = ContainerPath::parse(field_path.text(), '.');
    if (!path || !path->is_flags() || path->steps.size() < 3) return;
    Container* container = container_at(*path);
    if (container == nullptr || !position_in(path->steps[2])) return;
    record(container->lists[path->steps[1]],
           step_at(Verb::Reach, field_path, field_path, path->steps[2]));
  }

  void hold(const Node& pointer) {
    const std::optional<ContainerPath> path = ContainerPath::parse(pointer.text());
    if (Container* container = path ? container_at(*path) : nullptr) {
      record(container->lists[path->steps[1]], {.operation = &pointer, .path = &pointer});
    }
  }

  /// The first step is a position or, in a field path, `[name=NAME]`.
  Container* container_at(const ContainerPath& path) {
    std::vector<Container>& containers = groups_[path.group];
    const std::size_t position = position_in(path.steps[0]).value_or(npos);
    if (position < containers.size()) return &containers[position];
    const auto named = std::ranges::find_if(containers, [&](const Container& container) {
      return path.steps[0] == "[name=" + std::string(container.name) + "]";
    });
    return named == containers.end() ? nullptr : &*named;
  }

  void record(FlagList& list, const ListStep& step) {
    if (!list.history) {
      list.history = trace_->lists.size();
      trace_->lists.push_back(
          {list.node != nullptr && list.node->is_list() ? list.node : nullptr, {}});
    }
    trace_->lists[*list.history].steps.push_back(step);
  }

  void reaches(const Node& node, const ProgramRef& program) {
    std::vector<ProgramRef>& programs = trace_->programs[&node];
    if (!has(programs, program)) programs.push_back(program);
  }

  const Programs* programs_;
  const Node* object_;
  PatchTrace* trace_;
  std::map<std::string_view, std::vector<Container>> groups_;
  std::map<const Node*, FlagList> other_lists_;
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

/// The patches aimed at one object, by the kustomization that holds them.
struct AimedPatches {
  const Node* object = nullptr;
  ProgramRef assumed;
  std::vector<const Node*> scopes;
  std::unordered_map<const Node*, std::vector<const Patch*>> by_scope;
};

std::vector<AimedPatches> aim_patches(const Index& index, const Programs& programs) {
  std::vector<AimedPatches> aimed;
  std::unordered_map<const void*, std::size_t> positions;
  const auto aim = [&](const Patch& patch, const Node& object, const ProgramRef& assumed) {
    const void* identity = assumed ? static_cast<const void*>(assumed.get()) : &object;
    const auto [position, is_new] = positions.try_emplace(identity, aimed.size());
    if (is_new) aimed.push_back({&object, assumed, {}, {}});
    AimedPatches& target = aimed[position->second];
    if (!target.by_scope.contains(patch.scope)) target.scopes.push_back(patch.scope);
    target.by_scope[patch.scope].push_back(&patch);
  };
  for (const Patch& patch : index.patches()) {
    for (const Object* target : patch.targets) aim(patch, *target->node, nullptr);
    if (!patch.targets.empty() || !patch.is_json() || patch.selector == nullptr) continue;
    if (const ProgramRef program = program_selected_by(*patch.selector, programs)) {
      aim(patch, Node::missing(), program);
    }
  }
  return aimed;
}

}  // namespace

std::optional<ContainerPath> ContainerPath::parse(std::string_view pointer, char separator) {
  const std::vector<std::string_view> steps = split(pointer, separator);
  const auto group = std::ranges::find_if(steps, [](std::string_view step) {
    return one_of(step, {"containers", "initContainers"});
  });
  if (group == steps.end()) return std::nullopt;
  return ContainerPath{*group, {std::next(group), steps.end()}};
}

bool ContainerPath::is_flags() const {
  return steps.size() >= 2 && one_of(steps[1], {"command", "args"});
}

PatchTrace trace_patches(const Index& index, const Programs& programs) {
  PatchTrace trace;
  for (const AimedPatches& target : aim_patches(index, programs)) {
    for (const Node* scope : target.scopes) {
      PatchPlayer player(programs, *target.object, trace);
      if (target.assumed) player.assume(target.assumed);
      const auto play = [&](const Node* kustomization) {
        const auto found = target.by_scope.find(kustomization);
        if (found == target.by_scope.end()) return;
        for (const Patch* patch : found->second) player.play(*patch);
      };
      if (const auto& bases = target.by_scope.at(scope).front()->bases) {
        std::ranges::for_each(*bases, play);
      }
      play(scope);
    }
  }
  return trace;
}

}  // namespace migrate
