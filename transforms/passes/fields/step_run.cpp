#include "transforms/passes/fields/step_run.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/move_all.hpp"
#include "transforms/core/text.hpp"
#include "transforms/edit/yaml/branches.hpp"
#include "transforms/syntax/tree/yaml_scalar.hpp"

namespace migrate {
namespace {

/// Catalog values are typed as YAML reads them.
ValueType type_of_literal(const Node& value) {
  const bool is_bare = value.resolved().style == Style::Plain && reads_as_non_string(value.text());
  return is_bare ? ValueType::Bare : ValueType::String;
}

bool is_shared(const Node& node) {
  if (node.region->aliases.empty()) return false;
  const Node* outer = &node;
  while (outer != nullptr && !outer->aliased) outer = outer->parent;
  return outer != nullptr;
}

}  // namespace

StepRun::StepRun(const Rule& rule, Settings settings, Draft& draft)
    : rule_(&rule),
      settings_(std::move(settings)),
      draft_(&draft),
      finder_{
          .draft = &draft,
          .any_case = settings_.any_case,
          .follows_includes = settings_.subject == Subject::Whole && !settings_.trusts_templates} {}

void StepRun::run(const Steps& steps, const Node& root) {
  root_ = &root.resolved();
  for (const Step& step : *steps) run_step(step, root);
}

void StepRun::submit(DiagnosticSink& report) && {
  Fix fix{.rule = rule_,
          .edits = std::move(edits_),
          .risk = std::string(risk_),
          .required = std::move(evidence_)};
  for (const Diagnostic& diagnostic : diagnostics_) {
    (diagnostic.level == Level::Manual ? report.diagnostics : fix.diagnostics)
        .push_back(diagnostic);
  }
  migrate::move_all(warnings_, report.diagnostics);
  if (is_blocked_ || fix.edits.empty()) return;
  fix.diagnostics.front().is_detail = false;
  report.add(std::move(fix));
}

void StepRun::run_step(const Step& step, const Node& scope) {
  const auto try_at = [&](const Node& place) {
    const bool may_hide =
        place.resolved().template_filled || place.resolved().maybe_template_filled;
    if (settings_.trusts_templates && may_hide && step.when.asks_for_absence()) return;
    if (step.verb == Step::Verb::Default && hides_default(step, place)) return;
    if (holds(step.when, place) && (step.unless.empty() || !holds(step.unless, place))) {
      act(step, place);
    } else if (!place.region->actions.empty() && !step.unless.empty() && holds(step.when, place) &&
               !holds(step.unless, place, true)) {
      block(*step.unless.subjects(place, finder_).front(),
            "a template's condition decides whether this field has to change; change it by hand");
    } else if (is_in_chart(place) && step.verb != Step::Verb::Warn) {
      // What the chart hides may pass the test that the visible fields fail.
      for (const FieldPath& path : step.paths) find(step, place, path);
      remove_when_empty(step, place);
    }
  };
  if (step.at.empty()) try_at(scope);
  for (const FieldPath& path : step.at) {
    for (const Node* place : find(step, scope, path)) once(&step, *place, [&] { try_at(*place); });
  }
}

bool StepRun::holds(const Condition& condition, const Node& scope, bool in_every_branch) const {
  const auto base_may_have = [this, &scope](const FieldPath& path) {
    const std::optional<FieldPath> whole = path_in_base(scope, path);
    return whole && !(settings_.base_lacked && settings_.base_lacked(*whole));
  };
  return condition.holds(
      scope, finder_,
      {settings_.relatives, base_may_have,
       settings_.is_placeholder_filled ? settings_.placeholder : nullptr, in_every_branch});
}

void StepRun::once(const Step* step, const Node& node, const std::function<void()>& change) {
  // A scalar's alias is an entry of its own, which a step may remove.
  const bool is_included = is_in_chart(node) && &node.root() != &root_->root();
  if ((!is_shared(node.resolved()) && !is_included) || (step != nullptr && node.is_scalar())) {
    change();
    return;
  }
  const std::pair key(step, &node.resolved());
  if (const auto known = shared_.find(key); known != shared_.end()) {
    for (std::size_t i = known->second.first; i < known->second.second; ++i)
      edits_.push_back(Edit(edits_[i]));
    commit();
    return;
  }
  const std::size_t first = edits_.size();
  change();
  shared_[key] = {first, edits_.size()};
}

void StepRun::act(const Step& step, const Node& scope) {
  using Verb = Step::Verb;
  if (step.steps != nullptr) {
    for (const Step& inner : *step.steps) run_step(inner, scope);
  }
  if (!step.moves.empty()) move_all(step, scope);
  if (step.verb == Verb::Wrap) return wrap(step, scope);
  if (step.verb == Verb::Join) return join(step, scope);
  for (const FieldPath& path : step.paths) {
    if (step.verb == Verb::Set || step.verb == Verb::Default) {
      write(step, scope, path);
    } else if (step.verb == Verb::Require) {
      require(step, scope, path);
    } else {
      for (const Node* field : find(step, scope, path)) {
        if (step.verb == Verb::Remove || step.verb == Verb::Map)
          check_evidence(step, scope, *field);
        act_on(step, path, *field);
      }
    }
  }
}

void StepRun::act_on(const Step& step, const FieldPath& path, const Node& field) {
  using Verb = Step::Verb;
  const std::string name = path.keys.empty() ? "this entry" : path.text();
  if (step.verb == Verb::Remove) {
    fixed(step, field, name + " no longer exists");
    remove(field, step.prune, step.keep);
  } else if (step.verb == Verb::Map) {
    const Node& mapped = (*step.value)[draft_->text(field)];
    if (!mapped || !field.is_scalar()) return check_printed_scalar(step, field);
    fixed(step, field, fmt::format("{}: {} becomes {}", name, mapped.key(), mapped.text()));
    edits_.set(field, mapped.text(), type_of_literal(mapped));
    commit();
  } else if (step.verb == Verb::Refuse) {
    block(field, worded(step.message, field));
  } else if (step.verb == Verb::DropEmpty) {
    std::vector<std::string_view> keys(path.keys.begin(), path.keys.end());
    drop_empty(step, field, keys);
    const Draft::State* state = draft_->state(field);
    if (!is_in_chart(field) || keys.empty() || (state != nullptr && state->removed)) return;
    EmptyScan scan{std::move(keys)};
    guard_empty(step, field, scan);
  } else {
    const bool is_report = step.verb == Verb::Report;
    (is_report ? diagnostics_ : warnings_)
        .push_back({rule_, is_report ? Level::Manual : Level::Note, locate(field),
                    worded(step.message, field)});
  }
}

void StepRun::write(const Step& step, const Node& scope, const FieldPath& path) {
  const std::vector<const Node*> present = finder_.find(scope, path);
  const bool may_be_there =
      scope.resolved().template_filled || scope.resolved().maybe_template_filled;
  if (step.verb == Step::Verb::Default && settings_.trusts_templates && may_be_there) return;
  const std::vector<const Node*> causes = step.when.subjects(scope, finder_);
  const auto lacks_it = [&](const Node* cause) {
    return std::ranges::none_of(present, [&](const Node* field) {
      return field->region != cause->region ||
             encloses(branch_in(*draft_, *field), branch_in(*draft_, *cause));
    });
  };
  if (step.verb == Step::Verb::Default && !present.empty() && !settings_.trusts_templates &&
      std::ranges::any_of(causes, lacks_it)) {
    block(*present.front(), path.text() + " is now required; write it outside its condition");
  }
  for (const Node* field : present) {
    if (step.verb == Step::Verb::Default || draft_->text(*field) == step.value->text()) continue;
    check_evidence(step, scope, *field);
    fixed(step, *field, fmt::format("{} becomes {}", path.text(), step.value->text()));
    edits_.set(*field, step.value->text(), type_of_literal(*step.value));
  }
  if (present.empty() && (step.verb == Step::Verb::Set || needs_default(scope, path))) {
    if (is_outside_operation(scope, path.text() + " has to be written beside it")) return;
    if ((!step.unless.empty() || step.verb == Step::Verb::Set) && may_render_empty(scope))
      return block(
          scope,
          fmt::format(
              "a template's condition decides whether {} has to be written here; write it by hand",
              path.text()));
    const Node* after = nullptr;
    if (const Node* parent = parent_for(scope, path, nullptr, after)) {
      fixed(step, scope, path.text() + " has to be written out");
      const Node& written = write_value(*parent, path.keys.back(), *step.value);
      // It is needed only where the field that calls for it renders.
      if (causes.size() == 1 && &causes.front()->root() == &written.root() &&
          !causes.front()->inserted && !written.region->actions.empty())
        edits_.inherit(written, causes.front()->key_span.begin);
    }
  }
  commit();
}

std::optional<FieldPath> StepRun::path_in_base(const Node& scope, FieldPath path) const {
  if (settings_.subject == Subject::Whole) return {};
  const bool is_operation = settings_.subject == Subject::Operation;
  for (const Node* node = &scope; node != root_ && node != nullptr; node = draft_->parent(*node)) {
    const std::string_view key = draft_->key(*node);
    if (is_operation ? !node->inserted : key.empty()) return {};
    path.keys.emplace(path.keys.begin(), key.empty() ? kEachItem : key);
  }
  return path;
}

bool StepRun::needs_default(const Node& scope, const FieldPath& path) const {
  const std::optional<FieldPath> whole = path_in_base(scope, path);
  return !whole || (settings_.base_lacks && settings_.base_lacks(*whole));
}

bool StepRun::is_outside_operation(const Node& scope, const std::string& what) {
  if (settings_.subject != Subject::Operation || !path_in_base(scope, {})) return false;
  block(scope, settings_.is_read_only
                   ? what
                   : what + ", which one operation cannot do; write the new fields by hand");
  return true;
}

bool StepRun::hides_default(const Step& step, const Node& scope) {
  const Node* hidden = is_in_chart(scope) ? hidden_part(scope) : nullptr;
  if (hidden == nullptr || !settings_.is_strict) return false;
  const std::vector<const Node*> values = printed_values(*hidden);
  for (const FieldPath& path : step.paths) {
    const auto has_it = [&](const Node* value) { return !finder_.find(*value, path).empty(); };
    // Helm merges users' values over the defaults, which come first.
    if (!has_it(&scope) && (values.empty() || !has_it(values.front())))
      block_on_template(*hidden, "",
                        fmt::format("may lack {}, which is now required", path.text()));
  }
  return true;
}

const Node& StepRun::write_value(const Node& parent, std::string_view key, const Node& value) {
  if (value.is_scalar()) return edits_.insert(parent, key, value.text(), type_of_literal(value));
  const Node& collection = edits_.insert(parent, key, value.resolved().kind);
  for (const Node& child : value) {
    write_value(collection,
                child.is_scalar() || value.is_map() ? child.key() : std::to_string(child.index()),
                child);
  }
  return collection;
}

bool StepRun::renders_one_of(const std::vector<const Node*>& fields, const Node& scope) const {
  if (scope.region->actions.empty()) return !fields.empty();
  const Branch base = branch_in(*draft_, scope);
  std::vector<ContentPart> parts;
  parts.reserve(fields.size());
  for (const Node* field : fields)
    parts.push_back(
        {field->region == scope.region ? branch_in(*draft_, *field) : base, Content::sure()});
  return content_of_parts(*scope.region, base, parts).is_sure;
}

bool StepRun::may_render_empty(const Node& collection) const {
  if (collection.region->actions.empty() || collection.template_filled) return false;
  const std::vector<const Node*> entries = draft_->children(collection);
  return !entries.empty() && !renders_one_of(entries, collection);
}

void StepRun::require(const Step& step, const Node& scope, const FieldPath& path) {
  if (settings_.subject != Subject::Whole) return;
  bool may_be_hidden = false;
  const Node* last = &scope;
  FieldFinder finder = finder_;
  finder.on_the_way = [&](const Node& node, std::size_t, bool) {
    may_be_hidden |= is_hidden(node);
    last = &node;
  };
  const std::vector<const Node*> found = finder.find(scope, path);
  std::vector<const Node*> filled = found;
  std::erase_if(filled, [&](const Node* field) {
    const Draft::State* state = draft_->state(*field);
    return is_empty_value(*field, *draft_) || may_render_empty(*field) ||
           (state != nullptr && !state->enclosures.empty());
  });
  required_.insert(required_.end(), found.begin(), found.end());
  if (may_be_hidden || renders_one_of(filled, scope)) return;
  const Node& place = last == root_ && (*root_)["kind"] ? (*root_)["kind"] : *last;
  diagnostics_.push_back(
      {rule_, Level::Manual, locate(found.empty() ? place : *found.front()), step.message});
}

void StepRun::fixed(const Step& step, const Node& field, std::string_view what) {
  const Location where = locate(field);
  diagnostics_.push_back({.rule = rule_,
                          .where = where,
                          .message = worded(step.message.empty() ? what : step.message, field),
                          .is_detail = true});
  if (!step.note.empty())
    diagnostics_.push_back({rule_, Level::Note, where, worded(step.note, field)});
  if (!step.risk.empty()) risk_ = step.risk;
}

std::string StepRun::worded(std::string_view text, const Node& field) const {
  return replace_all(text, "{key}", draft_->key(field));
}

void StepRun::block(const Node& field, Interned why) {
  is_blocked_ = true;
  diagnostics_.push_back({rule_, Level::Manual, locate(field), why});
}

void StepRun::commit() {
  for (; committed_ < edits_.size(); ++committed_) {
    edits_[committed_].stage = settings_.stage;
    draft_->apply(edits_[committed_]);
  }
}

/// In a merge patch an emptied parent would stand for null, which deletes the base's value.
void StepRun::remove(const Node& field, bool prune, const std::vector<FieldPath>& keep) {
  const Node* parent = draft_->parent(field);
  edits_.remove(field);
  commit();
  const auto names_parent = [&](const FieldPath& path) {
    return !path.keys.empty() && path.keys.back() == draft_->key(*parent);
  };
  if (settings_.subject == Subject::Whole && std::any_of(keep.begin(), keep.end(), names_parent))
    return;
  if (prune && parent != root_ && !parent->aliased && !draft_->key(*parent).empty() &&
      is_empty_value(*parent, *draft_)) {
    remove(*parent, true, keep);
  }
}

}  // namespace migrate
