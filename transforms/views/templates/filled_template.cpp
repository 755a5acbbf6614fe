#include "transforms/views/templates/filled_template.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "transforms/core/limits.hpp"
#include "transforms/core/move_all.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/edit/json_tree.hpp"
#include "transforms/syntax/gotemplate/pipeline.hpp"
#include "transforms/syntax/tree/template_actions.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"
#include "transforms/views/templates/charts.hpp"
#include "transforms/views/templates/evaluation.hpp"

namespace migrate {
namespace {

using gotemplate::Printed;

/// Loops in loops could give any amount of text. Past this, the rest is left out.
constexpr std::size_t kMostFilledBytes = std::size_t{1} << 20U;

/// The text of each `define` block, by its name.
using Definitions = std::map<std::string_view, Location>;

void add_definitions(const Source& source, Definitions& definitions) {
  if (!contains(source.text(), "define")) return;
  for (const Action& action : find_actions(source.text())) {
    const std::string_view code = action.span.of(source.text());
    const std::vector<std::string_view> names = strings_in(code);
    if (keyword_of(code) == "define" && action.next != nullptr && !names.empty())
      definitions[names.front()] = {&source, {action.span.end, action.next->span.begin}};
  }
}

class Filler {
 public:
  Filler(const Source& source, const Definitions& definitions)
      : source_(source),
        definitions_(definitions),
        result_{std::string(base_name(source.path())), "", {&source, {0, source.text().size()}}} {}

  FilledText run(std::vector<const Node*> values) && {
    fill(source_.text(), {{std::move(values)}});
    result_.is_template = true;
    return std::move(result_);
  }

 private:
  struct Scope {
    TemplateScope code;
    std::string margin;
    /// It is a named template within a line, so its own line breaks are trimmed away.
    bool is_inline = false;
    std::size_t depth = 0;
  };

  void fill(std::string_view text, Scope scope) {
    const std::vector<Action> actions =
        scope.depth > limits::kEmbedding ? std::vector<Action>() : find_actions(text);
    std::size_t done = 0;
    for (const Action& action : actions) {
      if (action.span.begin < done || ++steps_ > limits::kSteps ||
          result_.text.size() > kMostFilledBytes)
        continue;
      write(Span(done, action.span.begin).of(text), scope);
      if (scope.depth == 0) action_ = {&source_, action.span};
      const std::string_view code = action.span.of(text);
      if (const std::string_view variable = gotemplate::assigned_variable(code);
          !variable.empty()) {
        const std::string_view statement = gotemplate::code_of(code);
        scope.code.names[variable] =
            evaluate(statement.substr(statement.find('=') + 1), scope.code);
      }
      done = action.role == Action::Role::Open ? fill_block(text, action, scope)
                                               : fill_output(text, action, scope);
    }
    write(text.substr(done), scope);
  }

  void write(std::string_view text, const Scope& scope) {
    result_.text +=
        scope.is_inline ? std::string(trim(text)) : replace_all(text, "\n", "\n" + scope.margin);
  }

  /// Writes a `with` or `range` over a known value out. Returns where the text goes on.
  std::size_t fill_block(std::string_view text, const Action& opener, Scope scope) {
    const gotemplate::Head head(opener.span.of(text));
    const Action* closer = closer_of(&opener);
    const TemplateValue value = evaluate(head.moves_the_dot() ? head.value : "", scope.code);
    if (closer == nullptr || value.is_empty() ||
        (head.keyword == "range" && value.origin->size() == 0))
      return keep(text, opener, scope);
    ++scope.depth;
    const auto fill_body = [&](const TemplateValue& dot) {
      scope.code.names[""] = dot;
      for (const std::string_view variable : head.variables) scope.code.names[variable] = dot;
      if (head.variables.size() == 2)
        scope.code.names[head.variables.front()] = {std::string(dot.origin->key()), dot.origin,
                                                    false, true};
      fill(Span(opener.span.end, opener.next->span.begin).of(text), scope);
    };
    if (head.keyword == "with") fill_body(value);
    for (const Node& item : head.keyword == "range" ? *value.origin : Node::missing())
      fill_body(TemplateValue::of(item));
    return closer->span.end;
  }

  std::size_t fill_output(std::string_view text, const Action& action, Scope scope) {
    if (action.role != Action::Role::Value && action.role != Action::Role::Lines)
      return keep(text, action, scope);
    const Printed printed(action.span.of(text));
    const std::optional<std::size_t> column =
        action.role == Action::Role::Lines ? output_column(text, action.span) : std::nullopt;
    scope.margin += std::string(column.value_or(0), ' ');
    const std::size_t begin = result_.text.size();
    const auto definition = definitions_.find(gotemplate::included_name(printed.value));
    if (definition != definitions_.end()) {
      const auto [source, span] = definition->second;
      if (column) write("\n", scope);
      fill(span.of(source->text()), {{scope.code.values}, scope.margin, !column, scope.depth + 1});
      result_.fills.push_back({{begin, result_.text.size()}, definition->second, action_});
      return action.span.end;
    }
    const TemplateValue value = evaluate(printed.value, scope.code);
    if (!value.is_known) return keep(text, action, scope);
    const Json data = value.is_unchanged ? to_json(*value.origin, {}) : Json(value.text);
    if (printed.form == Printed::Form::Data && column) {
      write("\n" + yaml_text(data), scope);
    } else {
      write(printed.form == Printed::Form::Text ? value.text : json_text(data), scope);
    }
    if (*value.origin || scope.depth == 0) {
      result_.fills.push_back({{begin, result_.text.size()},
                               *value.origin ? locate_entry(*value.origin) : action_,
                               action_});
    }
    return action.span.end;
  }

  std::size_t keep(std::string_view text, const Action& action, const Scope& scope) {
    write(action.span.of(text), scope);
    return action.span.end;
  }

  const Source& source_;
  const Definitions& definitions_;
  FilledText result_;
  Location action_;
  std::size_t steps_ = 0;
};

void fill_chart(FileSet& files, const std::string& folder, std::vector<FilledText>& all) {
  // All of them, since the words that a rule looks for may be in the values alone.
  const auto is_template = [](std::string_view path) {
    return one_of(extension_of(path), {"yaml", "yml", "tpl"});
  };
  Definitions definitions;
  std::vector<const Source*> templates;
  for (const IndexedFile* file : files.load_below(resolve_path(folder, "templates"), is_template)) {
    add_definitions(file->source, definitions);
    if (file->is_in_scope() && contains(file->source.text(), "{{") && !file->objects.empty())
      templates.push_back(&file->source);
  }
  const std::vector<const Node*> values = load_values(files, folder);
  std::vector<std::vector<FilledText>> by_template(templates.size());
  parallel_for(templates.size(), [&](std::size_t i) {
    for (const Node* document : values) {
      FilledText filled = Filler(*templates[i], definitions).run({document, values.front()});
      if (!filled.fills.empty() &&
          std::ranges::count(by_template[i], filled.text, &FilledText::text) == 0)
        by_template[i].push_back(std::move(filled));
    }
  });
  for (std::vector<FilledText>& filled : by_template) move_all(filled, all);
}

}  // namespace

std::vector<FilledText> fill_chart_templates(FileSet& files) {
  std::set<std::string> charts;
  // A copy, since charts are loaded.
  for (const IndexedFile* file : std::vector(files.files())) {
    if (!file->is_in_scope()) continue;
    if (auto folder = chart_folder_of(files, file->path())) charts.insert(std::move(*folder));
    if (base_name(file->path()) == "values.yaml") charts.emplace(folder_of(file->path()));
  }
  std::vector<FilledText> all;
  for (const std::string& folder : charts) fill_chart(files, folder, all);
  return all;
}

}  // namespace migrate
