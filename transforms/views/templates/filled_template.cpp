#include "transforms/views/templates/filled_template.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "transforms/core/limits.hpp"
#include "transforms/core/text.hpp"
#include "transforms/edit/json_tree.hpp"
#include "transforms/syntax/gotemplate/pipeline.hpp"
#include "transforms/syntax/tree/template_actions.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"
#include "transforms/views/templates/charts.hpp"

namespace migrate {
namespace {

using gotemplate::Printed;

/// Loops in loops could give any amount of text. Past this, the rest is left out.
constexpr std::size_t kMostFilledBytes = std::size_t{1} << 20U;

class Filler {
 public:
  Filler(const Source& source, const std::vector<const Node*>& values,
         const Definitions& definitions)
      : source_(source), values_(values), definitions_(definitions) {}

  /// What the dot, as "", and the variables stand for. The key of a `range` stands for its entry.
  struct Scope {
    std::map<std::string_view, const Node*> names;
    std::string_view key_variable;
    std::string margin;
    std::size_t depth = 0;
  };

  void fill(std::string_view text, const Scope& scope) {
    const std::vector<Action> actions =
        scope.depth > limits::kEmbedding ? std::vector<Action>() : find_actions(text);
    std::size_t done = 0;
    for (const Action& action : actions) {
      if (action.span.begin < done || ++steps_ > limits::kSteps ||
          result.text.size() > kMostFilledBytes)
        continue;
      write(Span(done, action.span.begin).of(text), scope.margin);
      if (scope.depth == 0) action_ = action.span;
      done = action.role == Action::Role::Open ? fill_block(text, action, scope)
                                               : fill_output(text, action, scope);
    }
    write(text.substr(done), scope.margin);
  }

  FilledTemplate result;

 private:
  void write(std::string_view text, const std::string& margin) {
    result.text += replace_all(text, "\n", "\n" + margin);
  }

  const Node& resolve(std::string_view operand, const Scope& scope) const {
    std::string_view reference = gotemplate::without_parentheses(operand);
    if (const std::size_t pipe = reference.find("| default"); pipe != npos)
      reference = trim(reference.substr(0, pipe));
    if (!gotemplate::is_reference(reference)) return Node::missing();
    const std::string_view name = reference.substr(0, reference.find('.'));
    const std::string_view path = reference.substr(std::min(name.size() + 1, reference.size()));
    for (const Node* values : path.starts_with("Values.") ? values_ : std::vector<const Node*>()) {
      if (const Node& value = values->at(path.substr(path.find('.') + 1))) return value;
    }
    const auto bound = scope.names.find(name);
    if (bound == scope.names.end()) return Node::missing();
    return path.empty() ? *bound->second : bound->second->at(path);
  }

  /// Writes a `with` or `range` over a known value out. Returns where the text goes on.
  std::size_t fill_block(std::string_view text, const Action& opener, Scope scope) {
    const gotemplate::Head head(opener.span.of(text));
    const Action* closer = closer_of(&opener);
    const Node& value = head.moves_the_dot() ? resolve(head.value, scope) : Node::missing();
    if (closer == nullptr || (value.size() == 0 && value.text().empty()))
      return keep(text, opener, scope);
    ++scope.depth;
    if (head.variables.size() == 2) scope.key_variable = head.variables.front();
    const auto fill_body = [&](const Node& dot) {
      scope.names[""] = &dot;
      for (const std::string_view variable : head.variables) scope.names[variable] = &dot;
      fill(Span(opener.span.end, opener.next->span.begin).of(text), scope);
    };
    if (head.keyword == "with") fill_body(value);
    for (const Node& item : head.keyword == "range" ? value : Node::missing()) fill_body(item);
    return closer->span.end;
  }

  std::size_t fill_output(std::string_view text, const Action& action, const Scope& scope) {
    if (action.role != Action::Role::Value && action.role != Action::Role::Lines)
      return keep(text, action, scope);
    const Printed printed(action.span.of(text));
    const Node& value = resolve(printed.value, scope);
    const auto definition = definitions_.find(gotemplate::included_name(printed.value));
    const std::optional<std::size_t> column =
        action.role == Action::Role::Lines ? output_column(text, action.span) : std::nullopt;
    const std::string margin = scope.margin + std::string(column.value_or(0), ' ');
    const std::size_t begin = result.text.size();
    if (column && definition != definitions_.end()) {
      const auto [source, span] = definition->second;
      write("\n", margin);
      fill(span.of(source->text()), {.margin = margin, .depth = scope.depth + 1});
      result.fills.push_back({{begin, result.text.size()}, definition->second, action_});
      return action.span.end;
    }
    const std::vector<std::string_view> fallback = strings_in(printed.value);
    if (value.size() == 0 && value.text().empty() && contains(printed.value, "| default \"") &&
        fallback.size() == 1) {
      write(printed.form == Printed::Form::Text ? std::string(fallback.front())
                                                : fmt::format("\"{}\"", fallback.front()),
            margin);
      if (scope.depth == 0)
        result.fills.push_back({{begin, result.text.size()}, {&source_, action_}, action_});
      return action.span.end;
    }
    if (!value || value.is_null()) return keep(text, action, scope);
    if (printed.value == scope.key_variable) {
      write(value.key(), margin);
    } else if (printed.form == Printed::Form::Data && column) {
      write("\n" + yaml_text(to_json(value, {})), margin);
    } else {
      write(printed.form == Printed::Form::Text
                ? std::string(value.text())
                : to_json(value, {}).dump(-1, ' ', false, Json::error_handler_t::replace),
            margin);
    }
    result.fills.push_back({{begin, result.text.size()}, locate_entry(value), action_});
    return action.span.end;
  }

  std::size_t keep(std::string_view text, const Action& action, const Scope& scope) {
    write(action.span.of(text), scope.margin);
    return action.span.end;
  }

  const Source& source_;
  const std::vector<const Node*>& values_;
  const Definitions& definitions_;
  Span action_;
  std::size_t steps_ = 0;
};

}  // namespace

void add_definitions(const Source& source, Definitions& definitions) {
  for (const Action& action : find_actions(source.text())) {
    const std::string_view code = action.span.of(source.text());
    const std::vector<std::string_view> names = strings_in(code);
    if (keyword_of(code) == "define" && action.next != nullptr && !names.empty())
      definitions[names.front()] = {&source, {action.span.end, action.next->span.begin}};
  }
}

FilledTemplate fill_template(const Source& source, const std::vector<const Node*>& values,
                             const Definitions& definitions) {
  Filler filler(source, values, definitions);
  filler.fill(source.text(), {});
  return std::move(filler.result);
}

}  // namespace migrate
