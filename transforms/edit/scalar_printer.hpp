#pragma once

#include <string>
#include <string_view>

#include "transforms/edit/draft.hpp"

namespace migrate {

/// The scalar's value after its Set and Splice edits. Throws Refusal when they overlap.
std::string final_value(const Node& scalar, const Draft& draft);

/// Adds the edits that give a parsed scalar its new value, in its old quotes where they will do.
void print_scalar(const Node& scalar, const Draft& draft, TextEdits& out);

/// A new YAML or JSON scalar or key, in the quotes of `like` if those can hold it.
std::string spell_scalar(std::string_view value, ValueType type, Style like, bool in_flow);

/// The quotes that an entry's key is written in.
Style key_style(const Node& entry);

/// Whether the node's document is JSON, if only a template of it that had to be read as YAML.
bool is_written_as_json(const Node& node);

}  // namespace migrate
