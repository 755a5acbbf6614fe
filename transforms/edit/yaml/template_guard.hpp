#pragma once

#include <cstddef>

#include "transforms/edit/draft.hpp"

/// Checks that an edit means the same for every rendering of a template. Each throws Refusal.
namespace migrate {

/// `entry`, whose text is `extent`, is deleted.
void check_removal(const Node& entry, Span extent);

/// The collection is written as `{}` or `[]`.
void check_emptying(const Node& collection);

/// `node`, with all that was moved into it, is written at the offset `at` within `collection`.
void check_arrival(const Node& node, const Draft& draft, const Node& collection, std::size_t at);

}  // namespace migrate
