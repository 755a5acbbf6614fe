#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "transforms/core/move_all.hpp"
#include "transforms/model/field_path.hpp"
#include "transforms/passes/conversion/stage.hpp"
#include "transforms/passes/fields/field_finder.hpp"
#include "transforms/passes/fields/step_run.hpp"

// A path is translated by building the smallest object that has it, running the kind's steps on
// that, and looking where its end went. So patches need no table of their own.

namespace migrate {
namespace {

/// What a conversion makes of one operation.
struct Translation {
  FieldPath path;
  /// Within its value.
  Edits edits;
  /// Why it has to be rewritten by hand, or "".
  std::string problem;
};

class Translator {
 public:
  Translator(const Operation& operation, Draft draft)
      : operation_(operation),
        draft_(std::move(draft)),
        old_(FieldPath::parse(draft_.text(*operation.path))) {}

  Translation translate(const Conversion* conversion, const Stage& at, std::size_t position) && {
    const std::size_t stage = at.number;
    if (conversion == nullptr || conversion->steps.empty() || old_.keys.empty()) return {old_};
    build_object(stage);
    StepRun run(*conversion->rule,
                {.subject = StepRun::Subject::Operation,
                 .stage = static_cast<std::uint8_t>(stage),
                 .placeholder = operation_.value == nullptr ? end_ : nullptr,
                 .is_placeholder_filled = operation_.has_unseen_value,
                 .base_lacked = at.targets_lack(position, &Stage::draft_before)},
                draft_);
    for (const Steps& steps : conversion->steps) run.run(steps, *root_);
    for (const Diagnostic& diagnostic : run.diagnostics()) {
      if (diagnostic.level == Level::Manual) return {.problem = std::string(diagnostic.message)};
    }
    if (!is_below(*end_, *root_)) return {.problem = "its field is gone, or split among several"};
    Translation translation{path_to_end()};
    for (const Edit& edit : run.edits()) {
      if (has(spine_, edit.node) && (edit.op != Edit::Op::Set || edit.node->inserted)) continue;
      if (edit.op == Edit::Op::Place && !is_below(*edit.parent, *end_)) {
        if (!edit.node->inserted)
          return {.problem = "the fields of its value now lie in different places"};
      } else if (!edit.node->inserted || is_below(*edit.node, *end_)) {
        translation.edits.push_back(edit);
      }
    }
    return translation;
  }

 private:
  void build_object(std::size_t stage) {
    const Node& anchor = *operation_.path;
    Source& source = *anchor.region->source;
    root_ = &source.inserted_node(anchor, std::to_string(stage), Kind::Map);
    spine_ = {root_};
    for (std::size_t i = 0; i < old_.keys.size(); ++i) {
      const bool is_last = i + 1 == old_.keys.size();
      const Kind kind = !is_last && picks_items(old_.keys[i + 1]) ? Kind::List : Kind::Map;
      const Node& parent = *spine_.back();
      // The slash tells the node from a new parent of the same name, as when `a` moves to `a.b`.
      end_ = is_last && operation_.value != nullptr
                 ? operation_.value
                 : &source.inserted_node(parent, "/" + old_.keys[i], kind);
      draft_.apply({.op = Edit::Op::Place, .node = end_, .parent = &parent, .text = old_.keys[i]});
      spine_.push_back(end_);
    }
  }

  bool is_below(const Node& node, const Node& ancestor) const {
    for (const Node* outer = &node; outer != &ancestor; outer = draft_.parent(*outer)) {
      const Draft::State* state = outer == nullptr ? nullptr : draft_.state(*outer);
      if (outer == nullptr || (state != nullptr && state->removed)) return false;
    }
    return true;
  }

  FieldPath path_to_end() const {
    FieldPath path = old_;
    path.keys.clear();
    for (const Node* node = end_; node != root_; node = draft_.parent(*node)) {
      const auto known = std::find(spine_.begin(), spine_.end(), node);
      const bool is_item = draft_.key(*node).empty() && known != spine_.end();
      path.keys.insert(path.keys.begin(),
                       is_item ? old_.keys[static_cast<std::size_t>(known - spine_.begin()) - 1]
                               : std::string(draft_.key(*node)));
    }
    return path;
  }

  const Operation& operation_;
  Draft draft_;
  FieldPath old_;
  /// The nodes of the path, from the root to its end.
  std::vector<const Node*> spine_;
  const Node* root_ = nullptr;
  const Node* end_ = nullptr;
};

/// The conversions of all that an aim reaches. Null stands for kinds that stay as they are.
std::set<const Conversion*> conversions_reached(const Stage& stage, std::size_t position,
                                                const std::vector<std::size_t>& targets) {
  std::set<const Conversion*> reached;
  const auto add = [&](const ConversionItem& item) {
    const Conversion* conversion = stage.table->find(item.api, item.kind, stage.number);
    reached.insert(conversion != nullptr && conversion->converts() ? conversion : nullptr);
  };
  for (const std::size_t target : targets) add((*stage.items)[target]);
  for (const std::size_t link : (*stage.items)[position].links) {
    const ConversionItem& item = (*stage.items)[link];
    if (item.role == ConversionItem::Role::Selector &&
        (targets.empty() || stage.targets_of(link).empty()))
      add(item);
  }
  return reached;
}

bool exists(const FieldPath& path, const Node& object, const Draft& draft) {
  return static_cast<bool>(FieldFinder{&draft}.first(object, path));
}

/// An `add` fails when its parent is missing. One that an earlier patch makes moves along with it.
bool loses_parent(const Stage& stage, const FieldPath& before, const FieldPath& after,
                  const Conversion& conversion, const std::vector<std::size_t>& targets) {
  // Where the last key stays under a renamed parent, that parent was there to be renamed.
  const bool is_new_parent =
      after.keys.size() != before.keys.size() ||
      (before.keys.back() != after.keys.back() && before.parent().keys != after.parent().keys);
  if (targets.empty()) {
    FieldPath parent = after.parent();
    parent.separator = '.';
    parent.is_rooted = false;
    return is_new_parent && !has(conversion.always_has, parent.text());
  }
  return std::any_of(targets.begin(), targets.end(), [&](std::size_t target) {
    const Node& object = *(*stage.items)[target].node;
    if (exists(after.parent(), object, stage.draft_after(target))) return false;
    return is_new_parent || exists(before.parent(), object, stage.draft_before(target));
  });
}

}  // namespace

StageResult attempt_paths(const Stage& stage, std::size_t position) {
  const ConversionItem& paths_item = (*stage.items)[position];
  const std::vector<std::size_t> targets = stage.targets_of(position);
  const std::set<const Conversion*> reached = conversions_reached(stage, position, targets);
  StageResult attempt;
  for (const Conversion* conversion : reached) {
    if (conversion != nullptr &&
        (attempt.conversion == nullptr || conversion->rule->id < attempt.conversion->rule->id)) {
      attempt.conversion = conversion;
    }
  }
  if (attempt.conversion == nullptr) return attempt;
  Fix& fix = attempt.fix;
  fix.rule = attempt.conversion->rule;
  const Draft draft = stage.draft_before(position);
  for (const Operation& operation : paths_item.operations) {
    const FieldPath before = FieldPath::parse(draft.text(*operation.path));
    Translation agreed =
        Translator(operation, draft).translate(attempt.conversion, stage, position);
    for (const Conversion* other : reached) {
      if (other == attempt.conversion || !agreed.problem.empty()) continue;
      const Translation result = Translator(operation, draft).translate(other, stage, position);
      agreed.problem = result.problem;
      if (result.problem.empty() &&
          (result.path.keys != agreed.path.keys || result.edits != agreed.edits)) {
        agreed.problem = "it is shared by kinds that need different paths; give each its own";
      }
    }
    if (agreed.problem.empty() && operation.adds && !before.keys.empty() &&
        loses_parent(stage, before, agreed.path, *attempt.conversion, targets)) {
      agreed.problem =
          fmt::format("it would add to {}, which its target will not have; add that whole instead",
                      agreed.path.parent().text());
    }
    const Location where = locate_value(*operation.path);
    if (!agreed.problem.empty()) {
      attempt.problems.push_back(
          {fix.rule, Level::Manual, where, "this path cannot follow its field: " + agreed.problem});
      continue;
    }
    if (agreed.path.keys != before.keys) {
      agreed.edits.set(*operation.path, agreed.path.text());
      agreed.edits.back().stage = static_cast<std::uint8_t>(stage.number);
    }
    if (!agreed.edits.empty())
      fix.detail(where, "this follows its fields to " + agreed.path.text());
    move_all(agreed.edits, fix.edits);
  }
  return attempt;
}

}  // namespace migrate
