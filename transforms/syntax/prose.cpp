#include "transforms/syntax/prose.hpp"

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/syntax/language.hpp"
#include "transforms/syntax/markdown.hpp"
#include "transforms/syntax/tree/template_actions.hpp"

namespace migrate {
namespace {

bool is_covered(const std::vector<Span>& spans, std::size_t offset) {
  const auto span =
      std::partition_point(spans.begin(), spans.end(), [&](Span s) { return s.end <= offset; });
  return span != spans.end() && span->contains(offset);
}

/// For text that was not parsed: whether the line so far opens a comment.
bool follows_comment_sign(std::string_view text, std::size_t offset) {
  constexpr std::size_t kLookBack = 1000;
  const std::string_view near = Span(offset - std::min(offset, kLookBack), offset).of(text);
  const std::string_view before = trim(near.substr(line_start(near, near.size())));
  return starts_comment(before) || before.starts_with("* ") || contains(before, " # ") ||
         contains(before, " // ");
}

/// The innermost node whose key or value holds `offset`.
const Node* node_at(const Region& region, std::size_t offset) {
  auto root = std::partition_point(region.roots.begin(), region.roots.end(),
                                   [&](const Node* node) { return node->span.begin <= offset; });
  // Only in scripts do roots nest, and a command holds few others.
  constexpr int kNestedRoots = 32;
  const Node* found = nullptr;
  for (int tried = 0; found == nullptr && tried < kNestedRoots && root != region.roots.begin();
       ++tried) {
    if ((*--root)->span.contains(offset)) found = *root;
  }
  while (found != nullptr && found->kind != Kind::Alias) {
    const auto child = std::find_if(found->begin(), Node::end(), [&](const Node& node) {
      return node.entry_span().contains(offset);
    });
    if (child == Node::end()) break;
    found = &*child;
  }
  return found;
}

bool is_banner(const Node& word) {
  if (word.parent == nullptr || word.style != Style::Word) return false;
  const std::string_view text = word.region->text;
  const std::string_view rest = text.substr(skip_blanks(text, word.parent->span.end));
  const bool is_piped = rest.starts_with('|') && !rest.starts_with("||");
  const bool is_saved = rest.starts_with('>') && !rest.starts_with(">&") &&
                        !trim(rest.substr(1)).starts_with("/dev/");
  if (is_piped || is_saved) return false;
  const std::string program = lowercase(word.parent->first->value());
  return one_of(program, {"echo", "printf", "info", "warning", "error", "log", "die"}) ||
         contains(program, "log_") || contains(program, "log::");
}

bool is_prose_in(const Region& region, std::size_t offset) {
  if (region.error || is_covered(region.unread, offset) || region.language >= Language::Go) {
    return follows_comment_sign(region.text, offset);
  }
  if (is_covered(region.comments, offset)) return true;
  const Node* node = node_at(region, offset);
  if (node != nullptr && node->key_span.contains(offset)) return false;
  if (node == nullptr || node->kind != Kind::Scalar || !node->span.contains(offset)) {
    const auto actions = actions_in(region, {offset, offset + 1});
    if (actions.empty()) return is_data(region.language) || region.language == Language::Markdown;
    const std::string_view action = actions.front().span.of(region.text);
    return action.starts_with("{#") ||
           (actions.front().role == Action::Role::Quiet && contains(action, "/*"));
  }
  // Code within a sentence mostly just names a thing.
  if (region.language == Language::Markdown && one_of(node->key(), {kInlineCode, "diff"}))
    return true;
  const bool has_header = node->style == Style::Literal || node->style == Style::Folded;
  if (has_header && offset < line_end(region.text, node->content)) return true;
  const Region* inner = region.source->region_in(*node);
  if (inner == nullptr || inner->language == Language::List) {
    if (node->style == Style::Literal && follows_comment_sign(region.text, offset)) return true;
    return is_script(region.language) ? is_banner(*node) : holds_prose(*node);
  }
  const std::size_t inside = region.source->map_of(*node).to_value(offset);
  return inside >= inner->host_offset && is_prose_in(*inner, inside - inner->host_offset);
}

}  // namespace

bool starts_comment(std::string_view line) {
  if (line.starts_with("// +")) return false;  // A marker for a Go generator.
  return line.starts_with('#') || line.starts_with("//") || line.starts_with("/*") ||
         line.starts_with("<!--");
}

bool is_prose(const Source& source, std::size_t offset) {
  return is_prose_in(source.regions().front(), offset);
}

}  // namespace migrate
