#include "transforms/views/builds/late_patches.hpp"

#include <algorithm>
#include <unordered_map>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"

namespace migrate {
namespace {

/// What the workspace only keeps from being written, as in a submodule, is still deployed.
bool is_deployed(const IndexedFile& file) {
  return file.skip_reason.empty() || !file.source.file().skip_reason.empty();
}

/// What a guide shows applies only to the objects that it shows or names.
bool is_example(const IndexedFile& file) { return file.region().language == Language::Markdown; }

class LatePatchFinder {
 public:
  LatePatchFinder(FileSet& files, const Accumulation& built) : files_(files), built_(built) {}

  std::vector<Patch> find() && {
    // A copy, since a script's patch file may be loaded.
    for (const IndexedFile* file : std::vector(files_.files())) {
      const File& stored = file->source.file();

      for (const Object& object : file->objects) {
        if (is_override_policy(object)) add_policy(*file, object);
        if (object.is("cluster.x-k8s.io", "ClusterClass")) add_class(*object.node);
      }
      for (const Invocation& command : file->invocations) {
        if (is_deployed(*file)) add_script(*file, command);
      }
      // Any YAML file that a partial clone lacks may be a Flux or Argo CD object with patches.
      const bool is_unseen_yaml =
          stored.is_unfetched && one_of(extension_of(file->path()), {"yaml", "yml"});
      if (is_unseen_yaml || has(kKustomizationNames, base_name(file->path())))
        add_if_unreadable(*file);
    }
    return std::move(patches_);
  }

 private:
  /// The manifests of one kind, or all of them for "".
  const std::vector<const Object*>& manifests(std::string_view kind) {
    if (!by_kind_.empty()) return by_kind_[kind];
    for (const IndexedFile* file : files_.files()) {
      for (const Object& object : file->objects) {
        if (object.is_reference || object.kind.empty() || !file->skip_reason.empty()) continue;
        by_kind_[object.kind].push_back(&object);
        by_kind_[""].push_back(&object);
      }
    }
    return by_kind_[kind];
  }

  bool may_select(const Object& policy, const Selector& selector, const Object& object) const {
    const auto may_be_beside = [&](const Identity& identity) {
      return std::ranges::any_of(final_identities(policy, built_), [&](const Identity& own) {
        return identity.namespaces.back().empty() ||
               FieldPattern(own.namespaces.back()).matches(identity.namespaces.back()) !=
                   Answer::No;
      });
    };
    return std::ranges::any_of(final_identities(object, built_), [&](Identity identity) {
      // `kubectl -n` gives a namespace to an object that has none.
      if (identity.namespaces.back().empty()) identity.namespaces = {selector.name_space.text()};
      return selector.selects(identity, false) != Answer::No &&
             (policy.kind.starts_with("Cluster") || may_be_beside(identity));
    });
  }

  void add_policy(const IndexedFile& file, const Object& policy) {
    const Node& spec = (*policy.node)["spec"];
    const Node& selectors = spec["resourceSelectors"];
    if (!spec) return;
    Patch& patch = patches_.emplace_back(
        Patch{Patch::Type::OverridePolicy, selectors ? &selectors : nullptr, &spec, policy.node});
    for (const Node& list : spec["overriders"]) read_operations(list, patch.operations);
    for (const Node& rule : spec["overrideRules"]) {
      for (const Node& list : rule["overriders"]) read_operations(list, patch.operations);
    }
    const auto add_selected = [&](const Node& map) {
      const Selector selector(map);
      for (const Object* object :
           manifests(is_templated(selector.kind.text()) ? "" : selector.kind.text())) {
        if (is_example(file) && object->node->region->source != &file.source) continue;
        const bool is_named_otherwise = !built_.identities.contains(object) &&
                                        selector.name.matches(object->name) == Answer::No;
        if (!is_named_otherwise && may_select(policy, selector, *object))
          patch.possible_targets.push_back(object);
      }
    };
    if (!is_deployed(file)) return;
    if (selectors.size() == 0) add_selected(Node::missing());
    std::ranges::for_each(selectors, add_selected);
  }

  /// These have no targets here: they reach the templates that the class refers to.
  void add_class(const Node& object) {
    for (const Node& patch : object.at("spec.patches")) {
      for (const Node& definition : patch["definitions"]) {
        if (!definition["selector"]) continue;
        patches_.push_back(
            {Patch::Type::ClusterClass, &definition["selector"], &definition, &object});
        read_operations(definition["jsonPatches"], patches_.back().operations);
      }
    }
  }

  /// The text that holds a command's patch: its patch file, the command, or what sets its
  /// variables.
  std::string_view patch_text(const IndexedFile& file, const Invocation& command,
                              std::string_view written) {
    for (const Setting& flag : find_flags(command.arguments, "patch-file")) {
      for (const std::string_view folder : {folder_of(file.path()), std::string_view()}) {
        if (const IndexedFile* body = files_.load(resolve_path(folder, flag.value())))
          return body->source.text();
      }
    }
    const bool is_elsewhere = is_templated(written) || contains(written, "<<");
    return is_elsewhere && counted_lists(written).empty() ? command.executable->region->text
                                                          : written;
  }

  void add_script(const IndexedFile& file, const Invocation& command) {
    const bool is_patch = std::ranges::any_of(
        command.arguments, [](const Node* word) { return word->text() == "patch"; });
    if (!one_of(command.program, {"yq", "jq"}) &&
        !(is_patch && one_of(command.program, {"kubectl", "k", "oc", "kustomize", "karmadactl"})))
      return;
    const std::string_view written =
        command.executable->parent->span.of(command.executable->region->text);
    Patch patch{Patch::Type::Script,
                nullptr,
                command.executable,
                nullptr,
                {},
                is_patch ? patch_text(file, command, written) : written};
    if (counted_lists(patch.text).empty()) return;
    const Words operands =
        positional_words(command.arguments, {"i", "inplace", "local", "r", "e", "P"});
    const bool names_its_object = !operands.empty() &&
                                  (is_patch || !contains(operands.back()->text(), "[")) &&
                                  find_flags(command.arguments, "l").empty() &&
                                  std::ranges::all_of(operands, [](const Node* word) {
                                    return word->is_literal() || contains(word->text(), "[");
                                  });
    for (const Object* object : manifests("")) {
      const bool is_named = (!object->name.empty() && contains(written, object->name)) ||
                            is_templated(object->name) ||
                            contains(written, base_name(object->node->region->source->path()));
      if (is_named || (!names_its_object && !is_example(file)))
        patch.possible_targets.push_back(object);
    }
    patches_.push_back(std::move(patch));
  }

  /// Its resources cannot be told, so it may patch any object of a kind that its text names.
  void add_if_unreadable(const IndexedFile& file) {
    if (file.source.file().problem.empty() && (!file.region().error || !file.skip_reason.empty()))
      return;
    Source& source = *file.region().source;
    Region& whole = source.add_region(Language::Text, nullptr, 0);
    Patch patch{Patch::Type::Unreadable,
                nullptr,
                &source.make_node(whole, Kind::Scalar, Style::Verbatim, {}),
                nullptr,
                {},
                whole.text};
    std::ranges::copy_if(manifests(""), std::back_inserter(patch.possible_targets),
                         [&](const Object* object) {
                           return patch.text.empty() || contains_word(patch.text, object->kind);
                         });
    patches_.push_back(std::move(patch));
  }

  FileSet& files_;
  const Accumulation& built_;
  std::unordered_map<std::string_view, std::vector<const Object*>> by_kind_;
  std::vector<Patch> patches_;
};

}  // namespace

bool is_override_policy(const Object& object) {
  return object.is("policy.karmada.io", "OverridePolicy") ||
         object.is("policy.karmada.io", "ClusterOverridePolicy");
}

std::vector<Identity> final_identities(const Object& object, const Accumulation& built) {
  const auto found = built.identities.find(&object);
  return found == built.identities.end() ? std::vector{Identity(object)} : found->second;
}

std::vector<Patch> find_late_patches(FileSet& files, const Accumulation& built) {
  return LatePatchFinder(files, built).find();
}

}  // namespace migrate
