#include "transforms/passes/conversion/translation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/syntax/parse.hpp"

namespace migrate {
namespace {

std::string_view form_of(Reshape as) {
  if (as == Reshape::NameValueList) return kArgumentList;
  if (as == Reshape::NamedList) return kNamedList;
  if (as == Reshape::Group) return "the API group without a version";
  if (as == Reshape::Seconds) return "a number of seconds";
  if (as == Reshape::Negated) return "the opposite value";
  return "another kind of value";
}

/// Builds the smallest object that has the path, runs the kind's steps on it, and looks where the
/// path's end went. So paths need no table of their own.
class Translator {
 public:
  Translator(const Operation& operation, Draft draft)
      : operation_(operation),
        draft_(std::move(draft)),
        old_(FieldPath::parse(draft_.text(*operation.path))) {}

  PathTranslation translate(const Conversion& conversion, StepRun::Settings settings) && {
    PathTranslation translation{old_};
    if (conversion.steps.empty() || old_.keys.empty()) return translation;
    build_object(settings.stage);
    settings.subject = StepRun::Subject::Operation;
    settings.placeholder = operation_.value == nullptr ? end_ : nullptr;
    settings.is_placeholder_filled = operation_.has_unseen_value || settings.is_read_only;
    if (settings.is_read_only) settings.base_lacked = [](const FieldPath&) { return true; };
    settings.on_path_reshaped = [&](const Node& node, Reshape as) {
      const bool makes_list = as == Reshape::NameValueList || as == Reshape::NamedList;
      // A path that counts the items of the new list has been converted already.
      if (!makes_list || node.kind != Kind::List) translation.new_form = form_of(as);
    };
    StepRun run(*conversion.rule, std::move(settings), draft_);
    for (const Steps& steps : conversion.steps) run.run(steps, *root_);
    const auto manual = std::ranges::find(run.diagnostics(), Level::Manual, &Diagnostic::level);
    translation.risk = run.risk();
    if (manual != run.diagnostics().end()) {
      translation.problem = manual->message.view();
    } else if (!is_below(*end_, *root_)) {
      translation.is_gone = end_->size() == 0;
      translation.problem = fmt::format("{} has no such field", conversion.to.version);
    } else {
      translation.path = path_to_end();
      take_edits(run.edits(), translation);
    }
    return translation;
  }

 private:
  /// Keeps the edits of the value. Those of the path's own nodes show in the new path.
  void take_edits(const Edits& edits, PathTranslation& translation) const {
    for (const Edit& edit : edits) {
      const bool changes_value = edit.op == Edit::Op::Set || edit.op == Edit::Op::Relist;
      if (has(spine_, edit.node) && (!changes_value || edit.node->inserted)) continue;
      if (edit.op == Edit::Op::Place && !is_below(*edit.parent, *end_)) {
        if (edit.node->inserted && edit.node->kind != Kind::Scalar) continue;
        translation.problem =
            "what it sets now lies in several places; write an operation for each";
        translation.edits.clear();
        return;
      }
      if (!edit.node->inserted || is_below(*edit.node, *end_)) translation.edits.push_back(edit);
    }
  }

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

}  // namespace

PathTranslation translate_operation(const Operation& operation, const Conversion& conversion,
                                    StepRun::Settings settings, const Draft& draft) {
  return Translator(operation, draft).translate(conversion, std::move(settings));
}

PathTranslation translate_path(const Conversion& conversion, const FieldPath& path, PathUse use) {
  FieldPath pointer{.keys = path.keys, .separator = '/', .is_rooted = true};
  Source scratch({.path = "path", .bytes = pointer.text()});
  const Node& text = parse_as(scratch, Language::Text).root();
  PathTranslation translation =
      translate_operation({Operation::Verb::Reach, &text, &text}, conversion,
                          {.is_read_only = use == PathUse::Read}, Draft());
  translation.path.separator = path.separator;
  translation.path.is_rooted = path.is_rooted;
  translation.edits.clear();
  return translation;
}

PathTranslation translate_path(const ConversionTable& table, ApiVersion from, std::string_view kind,
                               FieldPath path, PathUse use) {
  PathTranslation translation{std::move(path)};
  for (std::size_t stage = 0; stage < table.stages() && translation.problem.empty(); ++stage) {
    const Conversion* conversion = table.find(from, kind, stage);
    if (conversion == nullptr || !conversion->converts()) continue;
    const std::string_view earlier_form = translation.new_form;
    translation = translate_path(*conversion, translation.path, use);
    if (translation.new_form.empty()) translation.new_form = earlier_form;
    from = conversion->to;
  }
  return translation;
}

}  // namespace migrate
