#pragma once

#include "transforms/edit/draft.hpp"

namespace migrate {

/// The edits that remove and add the words of a shell command.
TextEdits print_words(const Node& command, const Draft& draft);

/// The edits that remove and add the pieces of a comma-separated list.
TextEdits print_pieces(const Node& list, const Draft& draft);

}  // namespace migrate
