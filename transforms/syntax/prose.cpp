#include "transforms/syntax/prose.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/syntax/language.hpp"
#include "transforms/syntax/markdown.hpp"
#include "transforms/syntax/shell/messages.hpp"
#include "transforms/syntax/tree/template_actions.hpp"

namespace migrate {
namespace {

bool is_covered(const std::vector<Span>& spans, std::size_t offset) {
  const auto span =
      std::partition_point(spans.begin(), spans.end(), [&](Span s) { return s.end <= offset; });
  return span != spans.end() && span->contains(offset);
}

/// The part of its line that lies before `offset`.
std::string_view line_before(std::string_view text, std::size_t offset) {
  constexpr std::size_t kLookBack = 1000;
  const std::string_view near = Span(offset - std::min(offset, kLookBack), offset).of(text);
  return near.substr(line_start(near, near.size()));
}

bool follows_comment_sign(std::string_view text, std::size_t offset) {
  const std::string_view before = trim(line_before(text, offset));
  return starts_comment(before) || before.starts_with("* ") || contains(before, " # ") ||
         contains(before, " // ");
}

/// Whether the line so far opens a string that a program logs, fails with, names a test by or
/// declares a flag of its own with.
bool follows_logging_call(std::string_view text, std::size_t offset) {
  static const RE2 call(
      R"((\b(k?log|logger|logging|errors)\.\w+|\.(Errorf?|Infof?|Warn\w*|Fatalf?|Debugf?|Logf?))"
      R"(|\b(t\.Run|By|It|Describe|Context|Skip|Fail|panic))\((\w+, )*f?"[^"]*$)"
      R"(|\.[A-Z]\w*VarP?\(&[\w.]+, "[^"]*$)"
      R"(|"(?i:failed to|unable to|could not|cannot) [^"]*$)",
      RE2::Latin1);
  const std::string_view before = line_before(text, offset);
  return contains(before, "\"") && RE2::PartialMatch({before.data(), before.size()}, call);
}

/// Whether the line so far is an English sentence.
bool is_in_sentence(const Region& region, std::size_t offset) {
  static const RE2 start(R"(^\s*(<\w+>|[-*] )?[A-Z][a-z]*,? [a-z][^="`{]*$)", RE2::Latin1);
  const std::string_view before = line_before(region.text, offset + 1);
  // In reStructuredText all code is indented.
  if (region.source->path().ends_with(".rst")) return !is_blank(char_at(before, 0));
  return RE2::PartialMatch({before.data(), before.size()}, start);
}

bool is_prose_in_unparsed(const Region& region, std::size_t offset) {
  return follows_comment_sign(region.text, offset) || follows_logging_call(region.text, offset) ||
         (!region.error && is_in_sentence(region, offset));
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

/// Whether a script prints this word or heredoc for a person. What looks like a line of a manifest
/// or a list of flags is data, since whoever runs the script may save it.
bool is_message(const Node& word) {
  static const RE2 data(R"(^\s*(- )?(--[\w-]+(=\S*)?|[a-z][\w./-]*: +\S+)\s*(\\n|\n|$))",
                        RE2::Latin1);
  const auto is_data_line = [](const Node& part) {
    return RE2::PartialMatch({part.value().data(), part.value().size()}, data);
  };
  const Node* command = word.parent;
  if (command == nullptr || command->key() != kMessage) return false;
  const bool is_path = word.style == Style::Word && command->first->value() == "cat";
  // The first word may be a format for the others.
  return !is_path && !is_data_line(word) && !is_data_line(command->item(1));
}

/// Whether the node only declares or lists fields: it is part of a schema, or of an object's
/// `managedFields`. A default in a schema is a value like any other.
bool declares_fields(const Node& node) {
  const Node* root = &node;
  for (; root->parent != nullptr; root = root->parent) {
    if (root->key() == "default") return false;
    if (one_of(root->key(), {"openAPIV3Schema", "managedFields"})) return true;
  }
  return (*root)["swagger"] || (*root)["openapi"].is_scalar() ||
         contains((*root)["$schema"].text(), "json-schema.org");
}

/// For a byte that is part of no key and no scalar.
bool is_prose_between_nodes(const Region& region, std::size_t offset) {
  return actions_in(region, {offset, offset + 1}).empty() &&
         (is_data(region.language) || region.language == Language::Markdown);
}

bool is_prose_in(const Region& region, std::size_t offset);

bool is_prose_in_scalar(const Node& scalar, std::size_t offset) {
  const Region& region = *scalar.region;
  // Code within a sentence mostly just names a thing.
  if (region.language == Language::Markdown &&
      one_of(scalar.key(), {kInlineCode, "diff", "log", "mermaid", "plantuml"}))
    return true;
  const bool has_header = scalar.style == Style::Literal || scalar.style == Style::Folded;
  if (has_header && offset < line_end(region.text, scalar.content)) return true;

  const Region* inner = region.source->region_in(scalar);
  if (inner != nullptr && inner->language != Language::List) {
    const std::size_t inside = region.source->map_of(scalar).to_value(offset);
    return inside >= inner->host_offset && is_prose_in(*inner, inside - inner->host_offset);
  }
  if (scalar.style == Style::Literal && follows_comment_sign(region.text, offset)) return true;
  return is_script(region.language) ? is_message(scalar) : holds_prose(scalar);
}

bool is_prose_in(const Region& region, std::size_t offset) {
  const auto actions = actions_in(region, {offset, offset + 1});
  if (!actions.empty() && is_template_comment(actions.front().span.of(region.text))) return true;
  if (is_covered(region.comments, offset)) return true;
  if (region.error || is_covered(region.unread, offset) || region.language == Language::Go ||
      region.language == Language::Text) {
    return is_prose_in_unparsed(region, offset);
  }
  const Node* node = node_at(region, offset);
  if (node == nullptr) return is_prose_between_nodes(region, offset);
  if (is_data(region.language) && declares_fields(*node)) return true;
  if (node->key_span.contains(offset)) return false;
  const bool is_in_value = node->kind == Kind::Scalar && node->span.contains(offset);
  return is_in_value ? is_prose_in_scalar(*node, offset) : is_prose_between_nodes(region, offset);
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
