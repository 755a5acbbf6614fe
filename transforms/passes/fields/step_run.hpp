#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "transforms/model/diagnostics.hpp"
#include "transforms/passes/fields/step.hpp"
#include "transforms/passes/templates/content.hpp"

namespace migrate {

/// Carries steps out on one tree. Each step sees what the earlier ones did.
class StepRun {
 public:
  /// A patch lacks fields on purpose, and an operation's value has no place for new kinds of value.
  enum class Subject : std::uint8_t { Whole, MergePatch, Operation };

  struct Settings {
    Subject subject = Subject::Whole;
    bool any_case = false;
    /// What a template writes is taken to need nothing, since no old version gives cause for doubt.
    bool trusts_templates = false;
    /// Template output of unknown indentation is taken to hide any field above it.
    bool is_strict = false;
    std::uint8_t stage = 0;
    Relatives relatives;
    /// A node that stands for a value that is not at hand, as at the end of a patch's path.
    const Node* placeholder = nullptr;
    /// The placeholder has content, which cannot be seen.
    bool is_placeholder_filled = false;
    /// The path is only read, so it keeps its meaning when fields below its end move.
    bool is_read_only = false;
    /// Whether the objects that a merge patch is laid over are known to lack a field.
    std::function<bool(const FieldPath&)> base_lacks;
    /// Whether the objects that a patch is laid over are known to have lacked a field before their
    /// own steps ran.
    std::function<bool(const FieldPath&)> base_lacked;
    /// The caller adds the base's items to each list that a map of this merge patch becomes.
    bool is_completed = false;
    /// For an operation: told when a node of its path, rather than of its value, gets a new form.
    std::function<void(const Node&, Reshape)> on_path_reshaped;
    /// The variable that supplies seconds in place of this one, if the caller can rename it.
    std::function<std::optional<std::string>(std::string_view)> seconds_variable;
  };

  /// `draft` holds what earlier runs did to the tree, and gets this run's edits.
  StepRun(const Rule& rule, Settings settings, Draft& draft);

  void run(const Steps& steps, const Node& root);

  Edits& edits() { return edits_; }
  /// Fixes, notes that belong to them, and manual findings.
  std::vector<Diagnostic>& diagnostics() { return diagnostics_; }
  /// Notes that hold whether or not anything is edited.
  std::vector<Diagnostic>& warnings() { return warnings_; }
  std::string_view risk() const { return risk_; }
  const std::vector<const Node*>& required() const { return required_; }

  /// Hands everything to `report`: the edits as one fix, unless the run is blocked.
  void submit(DiagnosticSink& report) &&;

 private:
  // step_run.cpp
  void run_step(const Step& step, const Node& scope);
  void act(const Step& step, const Node& scope);
  void act_on(const Step& step, const FieldPath& path, const Node& field);
  void write(const Step& step, const Node& scope, const FieldPath& path);
  bool holds(const Condition& condition, const Node& scope, bool in_every_branch = false) const;
  /// The path from the root to a field that a patch's base can supply. There is none in a whole
  /// object, or inside what a patch replaces whole: a list's item, or an operation's value.
  std::optional<FieldPath> path_in_base(const Node& scope, FieldPath path) const;
  bool needs_default(const Node& scope, const FieldPath& path) const;
  /// Blocks the run if `scope` lies on an operation's path, where nothing can be added or
  /// regrouped.
  bool is_outside_operation(const Node& scope, const std::string& what);
  /// Whether a template hides what a default depends on. Blocks the run unless values supply it.
  bool hides_default(const Step& step, const Node& scope);
  const Node& write_value(const Node& parent, std::string_view key, const Node& value);
  /// Whether one of the fields renders whenever `scope`, which they lie in, does.
  bool renders_one_of(const std::vector<const Node*>& fields, const Node& scope) const;
  /// Whether a template's conditions can leave out all its entries.
  bool may_render_empty(const Node& collection) const;
  void require(const Step& step, const Node& scope, const FieldPath& path);
  void fixed(const Step& step, const Node& field, std::string_view what);
  /// A step's text, with `{key}` replaced by the field's key.
  std::string worded(std::string_view text, const Node& field) const;
  void block(const Node& field, Interned why);
  /// Applies the edits that were added since the last call to the draft.
  void commit();
  /// Pruning leaves the parents that `keep` names, empty.
  void remove(const Node& field, bool prune, const std::vector<FieldPath>& keep = {});
  /// Runs `change` on a node's first visit. When an alias or an `include` leads there again the
  /// same edits are asked for again, because a shared value is edited only if every route to it
  /// asks.
  void once(const Step* step, const Node& node, const std::function<void()>& change);

  // unseen_fields.cpp
  /// Also says when a template hides part of the way.
  std::vector<const Node*> find(const Step& step, const Node& scope, const FieldPath& path);
  /// Whether edits may write Helm's functions there, and follow its named templates.
  bool is_in_chart(const Node& node) const;
  /// Whether a template writes entries into this very node that cannot be followed.
  bool has_unseen_lines(const Node& node) const;
  /// The node, or a named template in it, whose entries are not all known. Null if there is none.
  const Node* hidden_part(const Node& node) const;
  bool is_hidden(const Node& node) const { return hidden_part(node) != nullptr; }
  /// Whether the key is written out beside each unseen output, which so cannot hold it too.
  bool is_overridden(const Node& node, std::string_view key) const;
  /// What `toYaml`, `toJson` or a `range` over a map prints into the node, in the chart's values
  /// files.
  static std::vector<const Node*> printed_values(const Node& node);
  /// Whether what a chart prints into `hidden` may hold a field that the step removes or reports.
  /// `depth` keys of `path`, which is one of the step's own, lead to `hidden`.
  bool may_print_old_field(const Step& step, const Node& hidden, const FieldPath& path,
                           std::size_t depth) const;
  /// Blocks the run if a chart's values, or a default in the action, give `field` a value that the
  /// step maps.
  void check_printed_scalar(const Step& step, const Node& field);
  /// Whether the step, or one nested in it, removes or reports a field when it runs at `place`.
  bool finds_old_field(const Step& step, const Node& place) const;
  /// Where a step removes an empty field, one that values may leave empty gets an `if`.
  void remove_when_empty(const Step& step, const Node& field);
  /// Blocks the run unless all that the step's `when` looks at renders whenever `field` does.
  void check_evidence(const Step& step, const Node& scope, const Node& field);
  /// In a chart all such causes make one finding. `elsewhere` is the message for other files.
  void block_on_template(const Node& node, std::string_view elsewhere,
                         std::string_view cause = "may hold fields that change");

  // move.cpp
  void move_all(const Step& step, const Node& scope);
  void move(const Step& step, const Step::Move& paths, const Node& scope, const Node& field);
  /// The map for the last key of `path`, made where it is missing. New maps follow `after`.
  const Node* parent_for(const Node& scope, const FieldPath& path, const Node* field,
                         const Node*& after);
  void place(const Node& field, const Node& parent, std::string_view key, const Node* after);

  // wrap.cpp
  void wrap(const Step& step, const Node& scope);
  void add_items(const Node& field, const Node& list, Reshape as);
  void join(const Step& step, const Node& scope);
  /// The fields at the step's paths, in the order of the paths. None if the run is blocked.
  std::vector<const Node*> parts_of(const Step& step, const Node& scope);

  // reshape.cpp
  void reshape(const Node& field, Reshape as);
  std::optional<std::string> reshaped_text(const Node& field, Reshape as);
  /// Gives `entry` a condition if a chart may render the value of `source` as nothing.
  void leave_out_if_unset(const Node& entry, const Node& source);
  void reshape_items(const Node& list, Reshape as);

  // map_to_list.cpp
  void map_to_list(const Node& map, Reshape as);
  void add_named_item(const Node& list, const Node& entry, Reshape as);
  /// Lets a chart make the list with `range`. False if the map has a form that this cannot convert.
  bool sort_when_rendered(const Node& map);
  bool collect_in_dict(const Node& map, const Node& item);

  // empty_guards.cpp
  struct EmptyScan {
    std::vector<std::string_view> path;
    /// Nothing at this path is guarded, but it counts towards the content of its parents.
    bool is_opaque = false;
    /// How many entries have been given a condition so far.
    std::size_t guards = 0;
  };
  Content guard_empty(const Step& step, const Node& field, EmptyScan& scan);
  /// A map that `must_stay` is written as `{}` when it has no content. Anything else is left out.
  Content add_guard(const Step& step, const Node& field, Content content, bool must_stay);
  Content content_of_collection(const Step& step, const Node& field, EmptyScan& scan);
  /// The content of a map before any edit.
  static Content content_as_written(const Node& map);
  void check_printed_values(const Step& step, const Node& field,
                            std::vector<std::string_view>& path);

  // empty_values.cpp
  void drop_empty(const Step& step, const Node& field, std::vector<std::string_view>& path);

  const Rule* rule_;
  Settings settings_;
  Draft* draft_;
  FieldFinder finder_;
  const Node* root_ = nullptr;
  Edits edits_;
  std::size_t committed_ = 0;
  /// The range of `edits_` that a step, or with null a reshaping, made at a shared node.
  std::map<std::pair<const Step*, const Node*>, std::pair<std::size_t, std::size_t>> shared_;
  /// The content of named templates, and of lists that a `range` now makes.
  std::map<const Node*, Content> rebuilt_;
  /// What the finding about a chart's unseen fields says so far, and its place in `diagnostics_`.
  struct {
    std::vector<const Node*> nodes;
    std::vector<std::string> causes;
    std::size_t diagnostic = 0;
  } unseen_;
  std::vector<Diagnostic> diagnostics_;
  std::vector<Diagnostic> warnings_;
  bool is_blocked_ = false;
  std::string_view risk_;
  std::vector<const Node*> required_;
  /// The fields that have called for an edit of another.
  std::vector<const Node*> evidence_;
};

/// Whether the keys end as one of the paths does.
bool ends_like_any(const std::vector<std::string_view>& path, const std::vector<FieldPath>& ends);

}  // namespace migrate
