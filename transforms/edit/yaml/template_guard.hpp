#pragma once

#include <cstddef>
#include <string_view>

#include "transforms/edit/draft.hpp"

/// Checks that an edit means the same for every rendering of a template. Each throws Refusal.
namespace migrate {

/// `entry`, whose text is `extent`, is deleted.
void check_removal(const Node& entry, Span extent);

/// The collection is written as `{}` or `[]`.
void check_emptying(const Node& collection);

/// `at` is the end of the lines of `entry`. Returns the end of what the template adds to the entry
/// from there on, since a sibling before that would take it over.
std::size_t past_output(const Node& entry, std::string_view text, std::size_t at);

/// Where a new last entry goes: past the ends of the conditions that are open at `at`.
std::size_t past_conditions(const Node& node, const Draft& draft, const Node& collection,
                            std::string_view text, std::size_t at);

/// `node`, with all that was moved into it, is written at the offset `at` within `collection`.
void check_arrival(const Node& node, const Draft& draft, const Node& collection, std::size_t at);

}  // namespace migrate
