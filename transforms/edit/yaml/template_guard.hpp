#pragma once

#include <cstddef>
#include <optional>

#include "transforms/core/text_edit.hpp"
#include "transforms/edit/draft.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"

/// Keeps an edit the same for every rendering of a template. The checks throw Refusal.
namespace migrate {

/// The end of the last line that belongs to `entry`, with the outputs that land in it and the
/// `end` of each block that opens in it.
std::size_t end_of_entry(const Node& entry);

/// The first line from `at` on, past nothing but actions, that is no deeper in blocks than
/// `wanted`.
std::optional<std::size_t> place_for(const Region& region, std::size_t at, Branch wanted);

/// The text `extent` holds all of `entry` and nothing else, so it can be deleted, moved or
/// enclosed.
void check_whole(const Node& entry, Span extent);
/// `entry`, whose text is `extent`, is deleted for good.
void check_removal(const Node& entry, Span extent);
/// The collection is written as `{}` or `[]`.
void check_emptying(const Node& collection);
/// `node`, with all that was moved into it, is written at the offset `at` within `collection`.
void check_arrival(const Node& node, const Draft& draft, const Node& collection, std::size_t at);

/// Adds to the normalized `edits` the deletion of each Go block within `span` that they leave
/// without content, and checks them against the trim marks around them.
void settle_template_edits(const Region& region, Span span, TextEdits& edits);

}  // namespace migrate
