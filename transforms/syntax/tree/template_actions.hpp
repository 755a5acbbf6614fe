#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/syntax/tree/node.hpp"

/// Templates are parsed without being rendered: each action is overwritten with filler of the same
/// length, so offsets in the masked text are offsets in the original.
namespace migrate {

/// The end of the `{{ }}`, `{% %}`, `{# #}` or `${ }` that starts at `offset`, or `offset` itself.
std::size_t action_end(std::string_view text, std::size_t offset);

/// The actions of Helm, Go, Jinja, clusterctl and Terraform templates, ytt's comments,
/// and the `...` that stands for omitted lines.
std::vector<Action> find_actions(std::string_view text);

/// Overwrites the actions in `masked`, a copy of the text.
void mask_actions(const std::vector<Action>& actions, std::string& masked);

/// Overwrites the `else` branches and macros among `actions`, whose shape may conflict with the
/// rest, and returns where they were.
std::vector<Span> mask_alternatives(std::string_view text, std::span<const Action> actions,
                                    std::string& masked);

/// The word that an action starts with, or else its first sign.
std::string_view keyword_of(std::string_view action);
Action::Role role_of(std::string_view action);
bool is_template_comment(std::string_view action);

/// The digits in the action's `indent` or `nindent`, if that is the last thing to shape its output.
std::optional<Span> indent_width(std::string_view action);
/// The column at which the lines of the action at `span` start, if that can be told.
std::optional<std::size_t> output_column(std::string_view text, Span span);

/// The region's actions that overlap `span`.
std::span<const Action> actions_in(const Region& region, Span span);

}  // namespace migrate
