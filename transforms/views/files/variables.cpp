#include "transforms/views/files/variables.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "transforms/core/text.hpp"

namespace migrate {
namespace {

/// Variables defined through other variables are followed this far.
constexpr int kExpansions = 8;

std::string_view identifier_at(std::string_view text, std::size_t offset) {
  std::size_t end = offset;
  while (is_identifier(char_at(text, end))) ++end;
  return text.substr(std::min(offset, text.size()), end - offset);
}

struct Definition {
  std::string_view name;
  std::string_view value;
};

std::optional<Definition> definition_in(std::string_view line) {
  line = trim(line);
  constexpr std::string_view kLocals = "locals {";
  if (line.starts_with(kLocals) && line.ends_with('}')) {
    line = trim(Span(kLocals.size(), line.size() - 1).of(line));
  }
  for (const std::string_view word : {"export ", "readonly ", "local ", "ARG ", "ENV "}) {
    if (line.starts_with(word)) line = trim(line.substr(word.size()));
  }
  const std::string_view name = identifier_at(line, 0);
  if (name.empty()) return {};
  return Definition{name, assigned_value(line, name.size())};
}

struct Use {
  Span span;
  std::string_view name;
};

std::optional<Use> use_at(std::string_view text, std::size_t offset) {
  static constexpr std::array<std::array<std::string_view, 2>, 5> kBrackets{
      {{"${{", "}}"}, {"{{", "}}"}, {"${", "}"}, {"$(", ")"}, {"$", ""}}};
  for (const auto& [open, close] : kBrackets) {
    if (!text.substr(offset).starts_with(open)) continue;
    std::size_t at = skip_blanks(text, offset + open.size());
    for (const std::string_view scope : {"env.", "var.", "local.", "."}) {
      if (text.substr(at).starts_with(scope)) at += scope.size();
    }
    const std::string_view name = identifier_at(text, at);
    at = close.empty() ? at + name.size() : skip_blanks(text, at + name.size());
    if (name.empty() || !text.substr(at).starts_with(close)) return {};
    return Use{{offset, at + close.size()}, name};
  }
  return {};
}

/// Whether a name stands in `$NAME`, `${NAME`, `$(NAME`, `{{ NAME` or `var.NAME`.
bool is_read_at(std::string_view text, Span name) {
  std::string_view before = text.substr(0, name.begin);
  if (before.ends_with('$') || before.ends_with("${") || before.ends_with("$(")) return true;
  if (before.ends_with("var.") || before.ends_with("local.") || before.ends_with("env."))
    return true;
  before = before.substr(0, before.find_last_not_of(" .") + 1);
  return before.ends_with("{{");
}

}  // namespace

std::string_view variable_named(std::string_view text) {
  if (const std::size_t sign = text.find_first_of("${#"); sign != npos) text.remove_prefix(sign);
  text = text.substr(0, text.find_first_of(":|})=", text.find_first_not_of("${#@- ")));
  const auto last = std::find_if(text.rbegin(), text.rend(), is_identifier);
  const auto first =
      std::find_if_not(last, text.rend(), [](char c) { return is_identifier(c) || c == '-'; });
  return {first.base(), last.base()};
}

std::string_view assigned_value(std::string_view text, std::size_t offset) {
  constexpr std::size_t kLongest = 1000;
  std::string_view rest = text.substr(offset, kLongest);
  rest = rest.substr(0, std::min(line_end(rest, 0), rest.find(" #")));
  rest.remove_prefix(std::min(rest.find_first_not_of("\"' \t"), rest.size()));
  const std::string_view sign = rest.substr(0, rest.find_first_not_of(":=?-"));
  if (!one_of(sign, {":", "=", ":=", "?=", ":-"})) return {};
  rest = trim(rest.substr(sign.size()));
  if (rest.starts_with('"') || rest.starts_with('\'')) {
    rest = rest.substr(1, rest.find(rest.front(), 1) - 1);
  } else if (!is_templated(rest)) {
    return rest.substr(0, rest.find_first_of("\"' \t},;"));
  }
  const std::size_t fallback = std::min(rest.find(":-"), rest.find(":="));
  const bool has_default = rest.starts_with("${") && rest.ends_with('}') && fallback != npos;
  return has_default ? Span(fallback + 2, rest.size() - 1).of(rest) : rest;
}

const Variables::Definitions& Variables::definitions_in(const Source& source) {
  const auto [entry, is_new] = by_source_.try_emplace(&source);
  if (!is_new) return entry->second;
  const std::string_view text = source.text();
  std::string_view terraform_variable;
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with("variable \""))
      terraform_variable = identifier_at(line, line.find('"') + 1);
    std::optional<Definition> found = definition_in(line);
    if (!found || found->value.empty()) continue;
    if (found->name == "default") found->name = terraform_variable;
    Variable& variable =
        entry->second.by_name.try_emplace(found->name, Variable{found->name}).first->second;
    variable.values.push_back(span_of(found->value, text));
    variable.has_one_value &= variable.values.front().of(text) == found->value;
    entry->second.by_place.emplace(variable.values.front().end, &variable);
  }
  return entry->second;
}

LocatedText Variables::expand(LocatedText text) {
  int budget = kExpansions;
  for (std::size_t at = 0; budget > 0 && (at = text.text.find_first_of("${", at)) != npos;) {
    const std::optional<Use> use = use_at(text.text, at++);
    if (!use) continue;
    const auto& definitions = definitions_in(*text.where.source).by_name;
    const auto known = definitions.find(use->name);
    if (known == definitions.end() || !known->second.has_one_value) {
      at = use->span.end;
      continue;
    }
    text.where.span = known->second.values.front();
    at = use->span.begin;
    text.text.replace(at, use->span.size(), text.where.span.of(text.where.source->text()));
    --budget;
  }
  return text;
}

LocatedText Variables::expand(const Node& scalar) {
  if (!scalar.is_scalar() || scalar.is_null()) return {};
  const std::string text(scalar.text());
  const bool is_expression = scalar.region->language == Language::Hcl && scalar.template_filled;
  return expand({is_expression ? "${" + text + "}" : text, locate_value(scalar.resolved())});
}

const Variables::Variable* Variables::defined_at(Location where) {
  const auto& by_place = definitions_in(*where.source).by_place;
  const auto next = by_place.lower_bound(where.span.end);
  if (next == by_place.end()) return nullptr;
  const Variable* variable = next->second;
  return variable->has_one_value && variable->values.front().contains(where.span) ? variable
                                                                                  : nullptr;
}

std::vector<Span> Variables::uses_of(const Source& source, std::string_view name) {
  const std::string_view text = source.text();
  std::vector<Span> uses;
  std::vector<std::string_view> names{name};
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (const Span word : find_word(text, names[i])) {
      if (!is_read_at(text, word)) continue;
      const Variable* outer = defined_at({&source, word});
      const auto is_read = [&](Span other) { return is_read_at(text, other); };
      if (outer == nullptr || std::ranges::none_of(find_word(text, outer->name), is_read)) {
        uses.push_back(word);
      } else if (!has(names, outer->name)) {
        names.push_back(outer->name);
      }
    }
  }
  return uses;
}

}  // namespace migrate
