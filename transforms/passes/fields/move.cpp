#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/edit/yaml/branches.hpp"
#include "transforms/passes/fields/step_run.hpp"
#include "transforms/passes/templates/chart_fixes.hpp"

namespace migrate {
namespace {

std::size_t shared_keys(const FieldPath& a, const FieldPath& b) {
  const auto ends = std::mismatch(a.keys.begin(), a.keys.end(), b.keys.begin(), b.keys.end());
  return static_cast<std::size_t>(ends.first - a.keys.begin());
}

/// The child of `parent` that is `field` or holds it, if there is one.
const Node* child_with(const Node& field, const Node& parent, const Draft& draft) {
  const Node* child = &field;
  while (child != nullptr && draft.parent(*child) != &parent.resolved())
    child = draft.parent(*child);
  return child;
}

/// Of the entries with one key, the one that renders whenever `field` does, or else the last one
/// that can render together with it.
const Node* entry_for(const std::vector<const Node*>& present, const Node* field,
                      const Draft& draft) {
  const Node* chosen = nullptr;
  for (const Node* entry : present) {
    const bool is_comparable =
        field != nullptr && !entry->inserted && entry->region == field->region;
    if (is_comparable && are_exclusive(branch_in(draft, *entry), branch_in(draft, *field)))
      continue;
    const bool is_around_field = chosen != nullptr && is_comparable &&
                                 chosen->region == field->region &&
                                 branch_in(draft, *chosen) != branch_in(draft, *entry) &&
                                 encloses(branch_in(draft, *chosen), branch_in(draft, *field));
    if (!is_around_field) chosen = entry;
  }
  // A field may move below its own name.
  return chosen == field ? nullptr : chosen;
}

/// `map` or the named template in it that holds `field`. Without a field, the first that is a map.
const Node& part_with(const Node* field, const Node& map, const FieldFinder& finder) {
  if (field == nullptr ? finder.draft->kind(map) == Kind::Map : &map.root() == &field->root())
    return map;
  for (const Node* body : finder.included_in(map)) {
    const Node& part = part_with(field, *body, finder);
    if (field == nullptr || &part.root() == &field->root()) return part;
  }
  return map;
}

}  // namespace

/// In the order of the text, so that a new parent appears where the first of its keys stood.
void StepRun::move_all(const Step& step, const Node& scope) {
  std::vector<std::pair<const Node*, const Step::Move*>> moves;
  for (const Step::Move& paths : step.moves) {
    // A field that moves below its own name has done so already if that place is filled.
    const bool goes_deeper = paths.to.keys.size() > paths.from.keys.size() &&
                             shared_keys(paths.from, paths.to) == paths.from.keys.size();
    if (goes_deeper && !finder_.find(scope, paths.to).empty()) continue;
    for (const Node* field : find(step, scope, paths.from)) {
      // Only the new version has anything to read below such a field.
      if (!goes_deeper || !settings_.is_read_only || field == settings_.placeholder)
        moves.emplace_back(field, &paths);
    }
    if (settings_.placeholder == nullptr || settings_.is_read_only) continue;
    FieldFinder finder = finder_;
    finder.on_the_way = [&](const Node& node, std::size_t depth, bool) {
      if (&node == settings_.placeholder && depth > shared_keys(paths.from, paths.to)) {
        block(node, "the fields under this path now lie in different places");
      }
    };
    finder.find(scope, paths.from);
  }
  std::stable_sort(moves.begin(), moves.end(), [](const auto& a, const auto& b) {
    return a.first->span.begin < b.first->span.begin;
  });
  for (const auto& [field, paths] : moves) move(step, *paths, scope, *field);
}

void StepRun::move(const Step& step, const Step::Move& paths, const Node& scope,
                   const Node& field) {
  const bool stays = paths.from.keys == paths.to.keys;
  fixed(step, field,
        stays ? paths.from.text() + " has a new form"
              : fmt::format("{} becomes {}", paths.from.text(), paths.to.text()));
  const Node* old_parent = draft_->parent(field);
  const Node* after = nullptr;
  const Node* parent = stays ? old_parent : parent_for(scope, paths.to, &field, after);
  if (parent == nullptr) return;
  const std::string& key = paths.to.keys.back();
  if (is_in_chart(field) && &parent->root() != &field.root()) {
    if (is_blocked_) return;
    return block(field,
                 fmt::format("{} has to move to {}, which another template writes; write "
                             "both in one template, or {}",
                             paths.from.text(), paths.to.text(), post_renderer_advice(*rule_)));
  }
  if (step.verb == Step::Verb::Copy) {
    if (settings_.subject == Subject::Operation)
      return block(field, "this field now lies in several places");
    const std::optional<std::string> text = reshaped_text(field, step.as);
    if (text && finder_.entries(*parent, key).empty()) {
      const Node& copy = edits_.insert(
          *parent, key, *text, step.as == Reshape::Seconds ? ValueType::Bare : ValueType::String);
      if (!field.inserted && !field.region->actions.empty())
        edits_.inherit(copy, field.key_span.begin);
      leave_out_if_unset(copy, field);
    }
    commit();
    return;
  }
  if (step.as != Reshape::None) once(nullptr, field, [&] { reshape(field, step.as); });
  // An entry that a merge key brings in is renamed where it is written.
  const bool is_rename = paths.from.keys.size() == paths.to.keys.size() &&
                         shared_keys(paths.from, paths.to) + 1 >= paths.to.keys.size();
  if (!stays)
    place(field, is_rename && finder_.entries(*parent, key).empty() ? *old_parent : *parent, key,
          after);
  const bool is_emptied = old_parent != &scope.resolved() && is_empty_value(*old_parent, *draft_);
  if (is_emptied && !old_parent->aliased) remove(*old_parent, true);
}

const Node* StepRun::parent_for(const Node& scope, const FieldPath& path, const Node* field,
                                const Node*& after) {
  const Node* parent = &scope;
  for (std::size_t i = 0;; ++i) {
    const std::vector<const Node*> present = finder_.entries(*parent, path.keys[i]);
    const bool is_filled = parent->resolved().template_filled && has_unseen_lines(*parent);
    parent = &part_with(nullptr, part_with(field, *parent, finder_), finder_);
    const bool is_map = draft_->kind(*parent) == Kind::Map || parent->is_null();
    if (!is_map || (is_filled && present.empty())) {
      block_on_template(
          *parent,
          fmt::format("{} cannot be added to what a template or a plain value fills", path.text()));
      return nullptr;
    }
    after = field == nullptr ? nullptr : child_with(*field, *parent, *draft_);
    if (i + 1 == path.keys.size()) return parent;
    const Node* existing = entry_for(present, field, *draft_);
    parent =
        existing != nullptr ? existing : &edits_.insert(*parent, path.keys[i], Kind::Map, after);
    commit();
  }
}

void StepRun::place(const Node& field, const Node& parent, std::string_view key,
                    const Node* after) {
  const std::vector<const Node*> present = finder_.entries(parent, key);
  const bool is_sibling = draft_->parent(field) == &parent.resolved();
  const Node* taken = present.empty() || present.back() == after ? nullptr : present.back();
  // The branches of a template may each have the key.
  if (taken != nullptr && taken->region == field.region &&
      ((taken->parent == field.parent && taken->key() == field.key() && !taken->inserted) ||
       are_exclusive(branch_in(*draft_, *taken), branch_in(*draft_, field))))
    taken = nullptr;
  if (taken == nullptr) {
    if (is_sibling) {
      edits_.rename(field, key);
    } else {
      edits_.move(field, parent, key, after);
      // It takes the place of the map that held it.
      if (has(present, after)) edits_.remove(*after);
    }
    commit();
  } else if (field.kind == Kind::Map && draft_->kind(*taken) == Kind::Map &&
             !field.template_filled && &taken->root() == &field.root()) {
    for (const Node* entry : draft_->children(field))
      place(*entry, *taken, std::string(draft_->key(*entry)), nullptr);
    remove(field, false);
  } else {
    block(field, fmt::format("{} is there already, beside the field that would become it", key));
  }
}

}  // namespace migrate
