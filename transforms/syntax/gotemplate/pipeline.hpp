#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The code inside a Go template's actions, as far as edits need it.
namespace migrate::gotemplate {

/// What stands between an action's braces and trim marks.
std::string_view code_of(std::string_view action);
/// Whether `text` is one Go action and nothing else.
bool is_one_action(std::string_view text);
/// The commands of a pipeline.
std::vector<std::string_view> commands_of(std::string_view code);
/// The words of one command. A string, or anything in parentheses, is one word.
std::vector<std::string_view> words_of(std::string_view command);
/// `code` as an argument of a function: in parentheses unless it is one word.
std::string operand(std::string_view code);
/// The reverse, for where a whole pipeline may stand.
std::string_view without_parentheses(std::string_view code);
/// Whether the code only names a value, as `.Values.a` and `$pool.b` do.
bool is_reference(std::string_view code);

/// What an action prints, apart from its indentation.
struct Printed {
  enum class Form : std::uint8_t {
    Text,    ///< The value as it is.
    Quoted,  ///< Through `quote` or `squote`.
    Data,    ///< Through `toYaml` or `toJson`.
  };

  explicit Printed(std::string_view action);

  Form form = Form::Text;
  /// An operand.
  std::string value;
  /// For data that `tpl` renders once more: an operand for the resulting text.
  std::string text;
};

/// The head of a block, or one of its `else` branches.
struct Head {
  explicit Head(std::string_view action);

  /// `if`, `with`, `range` or `define`; "" for a plain `else`.
  std::string_view keyword;
  /// Those that it declares.
  std::vector<std::string_view> variables;
  /// An operand.
  std::string value;

  bool moves_the_dot() const { return keyword == "with" || keyword == "range"; }
};

/// The variable that an action declares or assigns, or "".
std::string_view assigned_variable(std::string_view action);
/// The name of the template that the operand includes, or "".
std::string_view included_name(std::string_view value);

/// An operand for the text that `text`, which has no control action, renders as.
std::string operand_for_text(std::string_view text);
/// `text` with `convert` applied to all of it or, if it is one `if` block, to each branch. Empty
/// for any other control action, or when `convert` gives nothing.
std::optional<std::string> convert_branches(
    std::string_view text,
    const std::function<std::optional<std::string>(std::string_view)>& convert);
/// `text` with its actions in one spelling, so that `{{.a}}` equals `{{ $.a | quote }}`.
std::string canonical_text(std::string_view text);

}  // namespace migrate::gotemplate
