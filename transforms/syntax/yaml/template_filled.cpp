#include "transforms/syntax/yaml/template_filled.hpp"

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/template_actions.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"

namespace migrate {
namespace {

/// The caller has the region to itself, so its nodes are ours to change.
Node& marked(const Node& node) {
  return const_cast<Node&>(node);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

void clear_marks(const Node& node) {
  marked(node).template_filled = false;
  marked(node).maybe_template_filled = false;
  if (node.kind != Kind::Alias) std::for_each(node.begin(), Node::end(), clear_marks);
}

std::size_t column_at(std::string_view text, std::size_t offset) {
  return offset - line_start(text, offset);
}

/// Takes a region's actions in order, and marks what each writes into.
class OutputMarker {
 public:
  OutputMarker(const Region& region, const OutputOracle& oracle)
      : region_(region), text_(region.text), oracle_(oracle) {}

  void mark(Action& action) {
    action.holder = action.definition = nullptr;
    const auto unread = std::ranges::lower_bound(region_.unread, action.span.end, {}, &Span::begin);
    const bool starts_unread = action.role == Action::Role::Branch &&
                               unread != region_.unread.end() && unread->begin == action.span.end;
    const bool is_inline_control = action.is_control() && !starts_line(text_, action.span.begin);
    const bool is_ytt_value = action.role == Action::Role::Value && text_[action.span.begin] == '#';
    const bool writes_lines = action.role == Action::Role::Lines;
    if (!writes_lines && !starts_unread && !is_inline_control && !is_ytt_value) return;
    const Node* root = root_around(action);
    if (root == nullptr) return;
    if (starts_unread) {
      mark_lines(*root, action,
                 column_at(text_, text_.find_first_not_of(" \t\r\n", unread->begin)));
    } else if (writes_lines) {
      mark_lines(*root, action, column_of(action));
    } else {
      mark_value(*root, action);
    }
  }

 private:
  KnownOutput known(const Action& action, std::string_view key = "") const {
    return oracle_ && action.role == Action::Role::Lines ? oracle_(action, key) : KnownOutput{};
  }

  /// A named template's lines keep the indentation that they have in its body.
  std::optional<std::size_t> column_of(Action& action) const {
    const std::optional<std::size_t> column = output_column(text_, action.span);
    const Node* body = known(action).definition;
    const std::string_view code = action.span.of(text_);
    const bool is_indented = contains(code, "indent");
    if (body == nullptr || is_indented != column.has_value()) return column;
    action.definition = body;
    return column.value_or(0) + column_at(body->region->text, body->content);
  }

  const Node* root_around(const Action& action) {
    const Branch definition = definition_at(region_, action.span.begin);
    const std::vector<const Node*>& roots = region_.roots;
    for (; passed_ < roots.size() && roots[passed_]->span.begin <= action.span.begin; ++passed_) {
      const Node* root = roots[passed_];
      latest_[definition_at(region_, root->span.begin)] = {root,
                                                           document_end(text_, root->span.end)};
    }
    if (const auto latest = latest_.find(definition); latest != latest_.end())
      return action.span.begin < latest->second.end ? latest->second.root : nullptr;
    // A named template may start with an output.
    const bool has_body = definition != nullptr && passed_ < roots.size() &&
                          definition_at(region_, roots[passed_]->span.begin) == definition;
    return has_body ? roots[passed_] : nullptr;
  }

  const Node* child_before(const Node& node, std::size_t offset) {
    if (node.kind == Kind::Alias || node.first == nullptr) return nullptr;
    const Node*& before = cursors_[&node];
    for (const Node* child = before == nullptr ? node.first : before->next;
         child != nullptr && child->entry_span().begin <= offset; child = child->next) {
      before = child;
    }
    return before;
  }

  void mark_value(const Node& node, const Action& action) {
    if (const Node* before = child_before(node, action.span.begin)) {
      mark_value(*before, action);
    } else if (node.kind == Kind::Scalar && action.span.begin < next_line(text_, node.span.end)) {
      marked(node).template_filled = true;
    }
  }

  /// Goes down through the entries that precede the action, as far as its column leads.
  void mark_lines(const Node& node, Action& action, std::optional<std::size_t> column) {
    const Node* before = child_before(node, action.span.begin);
    const bool is_empty = before != nullptr && before->kind == Kind::Scalar && before->span.empty();
    const bool is_open = is_empty || (before != nullptr && before->style == Style::Block);
    const std::size_t own = column_at(text_, node.content);
    action.is_holder_certain = column.has_value();
    if (!is_open && before != nullptr && before->span.contains(action.span)) {
      action.holder = before;
      action.is_holder_certain = true;
      action.definition = nullptr;
      return;
    }
    if (is_open && (!column || *column > own)) {
      // Whatever its indentation, a Go action after a key that has nothing else gives its value.
      const bool is_value = is_empty && !before->template_filled && text_[action.span.begin] == '{';
      mark_lines(*before, action, column);
      action.is_holder_certain |= is_value;
      marked(node).maybe_template_filled |= !column && !action.is_holder_certain;
      return;
    }
    marked(node).maybe_template_filled |= !column;
    // A list may stand at the column of its key, so such lines are either items or entries.
    if (is_open && *column == own && node.is_map() &&
        (is_empty || (before->is_list() && column_at(text_, before->content) == own))) {
      const Kind kind = known(action, before->key()).kind;
      const bool is_only_content = is_empty && !before->template_filled;
      if (kind == Kind::List || (kind == Kind::Missing && is_only_content))
        return mark_lines(*before, action, column);
      action.is_holder_certain = kind == Kind::Map;
      if (kind != Kind::Map) marked(*before).template_filled = true;
    }
    if (before != nullptr && column && *column > own) {
      // The lines continue a scalar, unless they bring an indentation of their own.
      action.holder = before;
      action.is_holder_certain = false;
      action.definition = nullptr;
      marked(node).maybe_template_filled = true;
    } else {
      action.holder = &node;
      marked(node).template_filled = true;
    }
  }

  struct Document {
    const Node* root;
    std::size_t end;
  };

  const Region& region_;
  std::string_view text_;
  const OutputOracle& oracle_;
  /// How many roots start before the last action, and the last of them in each `define`.
  std::size_t passed_ = 0;
  std::unordered_map<Branch, Document> latest_;
  /// For each collection, the child that the last action followed. The next search starts there.
  std::unordered_map<const Node*, const Node*> cursors_;
};

}  // namespace

void mark_template_filled(Region& region, const OutputOracle& oracle) {
  if (oracle) {
    for (const Node* root : region.roots) clear_marks(*root);
  }
  OutputMarker marker(region, oracle);
  for (Action& action : region.actions) marker.mark(action);
}

}  // namespace migrate
