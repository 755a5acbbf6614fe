#pragma once

#include <optional>
#include <string_view>

#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// By the file's name or, where that says nothing, by its first lines.
Language language_of_file(std::string_view path, std::string_view text);

/// The language of the code that a scalar holds, if it holds any.
std::optional<Language> language_in(const Node& scalar);

/// Whether a YAML or JSON scalar is text for people.
bool holds_prose(const Node& scalar);

/// Whether a list under this key may be the words of one command.
bool is_command_key(std::string_view key);

}  // namespace migrate
