#include "transforms/views/builds/accumulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "transforms/core/text.hpp"
#include "transforms/model/field_path.hpp"
#include "transforms/views/builds/patch_reader.hpp"

namespace migrate {
namespace {

/// An object on its way through one build.
struct Resource {
  Identity identity;
  Application* last = nullptr;
};

struct Resources {
  std::vector<Resource> seen;
  bool has_unseen = false;
  /// The last patch of each object that is not in the repository, by the selector that names it.
  std::map<std::string, Application*> unseen;
};

void set_tags(Identity& identity, std::string_view group, const Node& map) {
  for_each_entry(map, [&](const Node& tag) {
    identity.tags.push_back({group, tag.key(), tag.is_null() ? nullptr : &tag});
  });
  identity.may_be_retagged |= map.is_null() || map["$patch"];
}

void follow_operation(Identity& identity, const Operation& operation, bool is_certain) {
  const std::vector<std::string> keys = FieldPath::parse(operation.path->text()).keys;
  const bool is_plain =
      is_certain && (operation.verb == Operation::Verb::Remove || operation.value != nullptr);
  if (operation.verb == Operation::Verb::Test || keys.empty() ||
      !one_of(keys[0], {"metadata", "apiVersion"}))
    return;
  if (keys.size() == 1) {
    identity.may_be_renamed = true;
    identity.may_be_retagged |= keys[0] == "metadata";
  } else if (keys[1] == "name" || keys[1] == "namespace") {
    identity.may_be_renamed |= !is_plain;
    if (is_plain)
      (keys[1] == "name" ? identity.names : identity.namespaces)
          .emplace_back(operation.value == nullptr ? "" : operation.value->text());
  } else if (keys[1] == "labels" || keys[1] == "annotations") {
    identity.may_be_retagged |= !is_plain || keys.size() == 2;
    identity.tags.push_back(
        {keys[1] == "labels" ? "labels" : "annotations", keys.back(), operation.value});
  }
}

/// Gives the object the names and tags that a patch gives it.
void follow_patch(Identity& identity, const Patch& patch, bool is_certain) {
  // Of the paths that are no patch, only those of a replacement's target are written to.
  if (patch.is_json() ||
      (patch.type == Patch::Type::Paths && equal_ignoring_case(patch.selector->key(), "select"))) {
    for (const Operation& operation : patch.operations)
      follow_operation(identity, operation, is_certain);
  }
  if (!patch.is_merge()) return;
  const Node& metadata = (*patch.body)["metadata"];
  for (const std::string_view group : {"labels", "annotations"}) {
    set_tags(identity, group, metadata[group]);
    identity.may_be_retagged |= !is_certain && metadata[group];
  }
  if (patch.holder->in_any_case("options").in_any_case("allowNameChange").text() != "true") return;
  identity.names.emplace_back(metadata["name"].text());
  identity.may_be_renamed |= !is_certain;
}

/// The namespace, prefix, suffix, labels and annotations that a kustomization gives all its
/// objects.
void follow_layer(Identity& identity, const Kustomization& layer) {
  const auto last_text = [&](std::string_view key) {
    const std::vector<const Node*> fields = layer.fields(key);
    return fields.empty() ? "" : fields.back()->text();
  };
  for (const std::string_view name : {last_text("namespace"), last_text("targetNamespace")}) {
    if (!name.empty()) identity.namespaces.emplace_back(name);
  }
  if (const std::string_view prefix = last_text("namePrefix"), suffix = last_text("nameSuffix");
      !prefix.empty() || !suffix.empty()) {
    identity.names.emplace_back(
        fmt::format("{}{}{}", prefix, identity.names.back().view(), suffix));
  }
  for (const Node* entry : layer.items("labels"))
    set_tags(identity, "labels", entry->in_any_case("pairs"));
  for (const Node* map : layer.fields("commonLabels")) set_tags(identity, "labels", *map);
  for (const Node* map : layer.fields("commonAnnotations")) set_tags(identity, "annotations", *map);
}

/// Whether the patch reaches each resource, its version aside.
std::vector<Answer> select(const Patch& patch, const Selector& selector,
                           const std::vector<Resource>& resources) {
  const bool is_header = patch.selector == nullptr;
  const auto answers_to = [&](const Selector& asked) {
    std::vector<Answer> answers;
    answers.reserve(resources.size());
    for (const Resource& resource : resources)
      answers.push_back(
          asked.selects(resource.identity, !is_header && patch.type != Patch::Type::Paths));
    return answers;
  };
  Selector exact = selector;
  if (is_header && patch.is_merge() && selector.name_space.text().empty())
    exact.name_space = FieldPattern("default");
  std::vector<Answer> answers = answers_to(exact);
  if (is_header && !has(answers, Answer::Yes)) {
    // A header that matches nothing fails the build, and is still meant for the object of that
    // name.
    exact.name_space = FieldPattern();
    answers = answers_to(exact);
  }
  const bool names_one = !selector.name.text().empty() && !is_pattern(selector.name.text());
  if (names_one && has(answers, Answer::Yes))
    std::ranges::replace(answers, Answer::Maybe, Answer::No);
  for (std::size_t i = 0; i < answers.size(); ++i) {
    if (patch.type != Patch::Type::Paths || !equal_ignoring_case(patch.selector->key(), "select"))
      break;
    for (const Node& rejected : patch.selector->parent->in_any_case("reject")) {
      const Answer is_rejected = Selector(rejected).selects(resources[i].identity, false);
      if (is_rejected != Answer::No)
        answers[i] = std::min(answers[i], is_rejected == Answer::Yes ? Answer::No : Answer::Maybe);
    }
  }
  return answers;
}

class Accumulator {
 public:
  explicit Accumulator(FileSet& files) : files_(files) {}

  void build(const Kustomization& layer) {
    for (const Resource& resource : resources_of(layer).seen)
      result_.identities[resource.identity.object].push_back(resource.identity);
  }

  Accumulation take() && { return std::move(result_); }

 private:
  const Resources& resources_of(const Kustomization& layer) {
    if (const auto known = built_.find(&layer); known != built_.end()) return known->second;
    Resources resources;
    std::set<const Kustomization*> applied;
    add_layer(layer, layer, resources, applied);
    return built_[&layer] = std::move(resources);
  }

  void add_files(const Kustomization& layer, Resources& resources) const {
    for (const std::string& path : layer.resources) {
      const IndexedFile* file = files_.find(path);
      resources.has_unseen |=
          file == nullptr || !file->source.file().problem.empty() || file->region().error;
      for (const Object& object : file == nullptr ? std::span<const Object>{} : file->objects) {
        if (!object.is_reference && object.holder == nullptr &&
            object.node->region == &file->region())
          resources.seen.push_back({Identity(object)});
      }
    }
  }

  /// Bases that are included many times over would make the list grow without bound.
  static void drop_repeats(std::vector<Resource>& resources) {
    constexpr std::size_t kMostCopies = 1000;
    std::unordered_map<const Object*, std::size_t> copies;
    std::erase_if(resources, [&](const Resource& resource) {
      return ++copies[resource.identity.object] > kMostCopies;
    });
    for (Resource& resource : resources) {
      if (copies[resource.identity.object] > kMostCopies)
        resource.identity.may_be_renamed = resource.identity.may_be_retagged = true;
    }
  }

  /// In kustomize's order. `scope` is the layer itself or, for a component, what includes it.
  void add_layer(const Kustomization& layer, const Kustomization& scope, Resources& resources,
                 std::set<const Kustomization*>& applied) {
    if (!applied.insert(&layer).second) return;
    resources.has_unseen |= layer.has_unseen_resources;
    add_files(layer, resources);
    for (const Kustomization* base : layer.bases) {
      const Resources& inner = resources_of(*base);
      resources.seen.insert(resources.seen.end(), inner.seen.begin(), inner.seen.end());
      resources.unseen.insert(inner.unseen.begin(), inner.unseen.end());
      resources.has_unseen |= inner.has_unseen;
    }
    if (layer.bases.size() > 1) drop_repeats(resources.seen);
    for (const Kustomization* component : layer.components)
      add_layer(*component, scope, resources, applied);

    const auto apply_all = [&](std::vector<Patch> patches) {
      for (Patch& patch : patches) {
        patch.scope = &scope;
        apply(result_.patches.emplace_back(std::move(patch)), resources);
      }
    };
    for (const std::string_view key : {"patchesStrategicMerge", "patches"})
      apply_all(read_patches(files_, layer, key));
    for (Resource& resource : resources.seen) follow_layer(resource.identity, layer);
    for (const std::string_view key : {"patchesJson6902", "replacements", "vars", "configurations"})
      apply_all(read_patches(files_, layer, key));
    for (const Node* transformer : layer.transformers) {
      apply_all(read_transformer(files_, layer, *transformer));
      const std::string_view kind = (*transformer)["kind"].text();
      const bool is_builtin = (*transformer)["apiVersion"].text() == "builtin";
      for (Resource& resource : resources.seen) {
        resource.identity.may_be_renamed |=
            !is_builtin || contains(kind, "fix") || contains(kind, "Namespace");
        resource.identity.may_be_retagged |=
            !is_builtin || contains(kind, "Label") || contains(kind, "Annotation");
      }
    }
  }

  void record(Application*& last, const Object* object, const Patch& patch, bool is_certain) {
    if (last != nullptr) last->is_last = false;
    last = &result_.applications.emplace_back(Application{object, &patch, is_certain, last});
  }

  void apply(Patch& patch, Resources& resources) {
    const Selector selector(patch.selector != nullptr ? *patch.selector
                            : patch.is_merge()        ? *patch.body
                                                      : Node::missing());
    // Kustomize refuses a JSON patch without a target.
    if (patch.is_json() && patch.selector == nullptr) return;
    const std::vector<Answer> answers = select(patch, selector, resources.seen);
    for (std::size_t i = 0; i < answers.size(); ++i) {
      if (answers[i] != Answer::No)
        apply_to(resources.seen[i], patch, answers[i],
                 patch.selector == nullptr ? Answer::Yes
                                           : selector.selects_version(resources.seen[i].identity));
    }
    for (auto* objects :
         {&patch.targets, &patch.possible_targets, &patch.targets_at_other_version}) {
      std::set<const Object*> listed;
      std::erase_if(*objects, [&](const Object* object) { return !listed.insert(object).second; });
    }
    if (patch.is_merge() && (*patch.body)["$patch"].text() == "delete") {
      std::erase_if(resources.seen, [&](const Resource& resource) {
        return resource.last != nullptr && resource.last->patch == &patch &&
               resource.last->is_certain;
      });
    }

    const bool names_one = !selector.name.text().empty() && !is_pattern(selector.name.text());
    patch.may_reach_unseen = resources.has_unseen && (patch.targets.empty() || !names_one);
    if (patch.is_json() && (patch.may_reach_unseen || !has(answers, Answer::Yes))) {
      const std::string key = fmt::format("{} {} {}", selector.kind.text(), selector.name.text(),
                                          patch.selector->in_any_case("labelSelector").text());
      record(resources.unseen[key], nullptr, patch, true);
    }
  }

  void apply_to(Resource& resource, Patch& patch, Answer by_name, Answer by_version) {
    const Object* object = resource.identity.object;
    if (by_version == Answer::No) {
      patch.targets_at_other_version.push_back(object);
      return;
    }
    // Of a patch that does not parse and has no target, only the words tell what it is aimed at.
    const bool is_aimless = patch.type == Patch::Type::Unreadable && patch.selector == nullptr;
    if (is_aimless && !patch.text.empty() && !contains_word(patch.text, object->kind)) return;
    const bool is_certain = !is_aimless && std::min(by_name, by_version) == Answer::Yes;
    (is_certain ? patch.targets : patch.possible_targets).push_back(object);
    record(resource.last, object, patch, is_certain);
    follow_patch(resource.identity, patch, is_certain);
  }

  FileSet& files_;
  std::unordered_map<const Kustomization*, Resources> built_;
  Accumulation result_;
};

}  // namespace

std::vector<const Node*> Application::layers() const {
  std::vector<const Node*> layers;
  for (const Application* step = this; step != nullptr; step = step->before) {
    if (step->patch->is_json() || step->patch->is_merge()) layers.push_back(step->patch->body);
  }
  if (object != nullptr) layers.push_back(object->node);
  std::ranges::reverse(layers);
  return layers;
}

Accumulation accumulate(FileSet& files, const std::vector<const Kustomization*>& kustomizations) {
  Accumulator accumulator(files);
  for (const Kustomization* kustomization : kustomizations) accumulator.build(*kustomization);
  return std::move(accumulator).take();
}

}  // namespace migrate
