#include "transforms/edit/scalar_printer.hpp"

#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/source.hpp"
#include "transforms/syntax/tree/yaml_scalar.hpp"

namespace migrate {
namespace {

TextEdits value_edits(const Node& scalar, const Draft::State& state) {
  TextEdits edits = state.splices;
  if (state.value)
    edits.push_back(shrink(scalar.value(), {0, scalar.value().size()}, *state.value));
  if (!normalize(edits)) throw Refusal("two edits overlap");
  return edits;
}

/// Whether a YAML or JSON scalar that is plain, or has to become so, can be edited as it stands.
bool style_suits(const Node& scalar, std::string_view value, ValueType type, bool in_flow) {
  if (type == ValueType::Bare) return scalar.style == Style::Plain && !scalar.value().empty();
  if (is_written_as_json(scalar) && !is_templated(value) && !reads_as_non_string(value))
    return false;
  if (scalar.value().empty() || (type == ValueType::String && reads_as_non_string(value)))
    return false;
  const auto gains = [&](std::string_view sign) {
    return contains(value, sign) && !contains(scalar.value(), sign);
  };
  if (gains(": ") || gains(" #")) return false;
  // What a template starts is no plain scalar as written, and must not gain quotes.
  return is_plain_safe(value, in_flow) ||
         (!value.empty() && !is_plain_safe(scalar.value(), in_flow));
}

/// In `'{"a": "'$A'"}'`, whether a `$` is a variable depends on the quotes that it stands in. In a
/// heredoc it depends on a backslash.
void refuse_displaced_variables(const Node& word, const ScalarMap& map, const TextEdits& edits) {
  const auto writes_variable = [](const TextEdit& edit) {
    return edit.text.find_first_of("$`") != npos;
  };
  const Region* inner = word.region->source->region_in(word);
  const bool is_word = word.style == Style::Word;
  if (inner == nullptr || (is_word && !is_data(inner->language)) ||
      std::none_of(edits.begin(), edits.end(), writes_variable))
    return;
  const bool mixes_quotes = is_word && map.lift({{{0, word.value().size()}, ""}}).size() > 1;
  if (mixes_quotes || contains(word.span.of(word.region->text), "\\$")) {
    throw Refusal("a variable would have to move between the shell's quotes");
  }
}

std::string restyled(const Node& scalar, std::string_view value, ValueType type, bool in_flow) {
  if (type != ValueType::Bare && contains(value, "{{") && contains(scalar.value(), "{{"))
    throw Refusal("a template's output would have to be put in quotes");
  return spell_scalar(value, type, is_written_as_json(scalar) ? Style::DoubleQuoted : Style::Plain,
                      in_flow);
}

}  // namespace

std::string final_value(const Node& scalar, const Draft& draft) {
  const Draft::State* state = draft.state(scalar);
  if (state == nullptr) return std::string(scalar.value());
  return apply_edits(scalar.value(), value_edits(scalar, *state));
}

void print_scalar(const Node& scalar, const Draft& draft, TextEdits& out) {
  const Draft::State* state = draft.state(scalar);
  if (state == nullptr || (!state->value && state->splices.empty())) return;
  if (scalar.style == Style::Base64) throw Refusal("it is encoded as base64");
  if (scalar.kind != Kind::Scalar) throw Refusal("the value is not a single scalar");
  const Region& region = *scalar.region;
  const Span written(scalar.content, scalar.span.end);
  TextEdits edits = value_edits(scalar, *state);
  const ValueType type = state->value ? state->type : ValueType::AsFound;
  // Quotes and blocks suit any string, however long.
  if (is_data(region.language) && (scalar.style == Style::Plain || type == ValueType::Bare)) {
    const std::string value = apply_edits(scalar.value(), edits);
    const bool in_flow = scalar.parent != nullptr && scalar.parent->style == Style::Flow;
    if (!style_suits(scalar, value, type, in_flow)) {
      out.push_back(
          {written, (written.empty() ? " " : "") + restyled(scalar, value, type, in_flow)});
      return;
    }
  }
  const bool needs_no_escapes = scalar.style == Style::Plain || scalar.style == Style::Verbatim;
  if (needs_no_escapes && written.of(region.text) == scalar.value()) {
    for (TextEdit& edit : edits)
      out.push_back({edit.span.shifted(written.begin), std::move(edit.text)});
    return;
  }
  const ScalarMap& map = region.source->map_of(scalar);
  if (!map.agrees_with_parser()) throw Refusal("the text cannot be traced to its bytes");
  if (scalar.style == Style::Word || scalar.style == Style::Heredoc)
    refuse_displaced_variables(scalar, map, edits);
  for (TextEdit& edit : map.lift(edits)) out.push_back(std::move(edit));
}

std::string spell_scalar(std::string_view value, ValueType type, Style like, bool in_flow) {
  const bool may_be_plain = type == ValueType::AsFound || !reads_as_non_string(value);
  const bool is_quoted = like == Style::SingleQuoted || like == Style::DoubleQuoted;
  if (type == ValueType::Bare || (!is_quoted && may_be_plain && is_plain_safe(value, in_flow))) {
    return std::string(value);
  }
  if (like == Style::SingleQuoted && !contains(value, "\n")) {
    return '\'' + escape(value, Quoting::YamlSingle) + '\'';
  }
  return '"' + escape(value, Quoting::Double) + '"';
}

bool is_written_as_json(const Node& node) {
  if (node.region->language == Language::Json) return true;
  const Node* root = &node;
  while (root->parent != nullptr) root = root->parent;
  const Node* first = root->is_list() && root->first != nullptr ? root->first->first : root->first;
  return root->style == Style::Flow && first != nullptr && key_style(*first) == Style::DoubleQuoted;
}

Style key_style(const Node& entry) {
  const char first = entry.key_span.empty() ? '\0' : entry.region->text[entry.key_span.begin];
  if (first == '"') return Style::DoubleQuoted;
  return first == '\'' ? Style::SingleQuoted : Style::Plain;
}

}  // namespace migrate
