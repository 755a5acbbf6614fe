#pragma once

#include <vector>

#include "transforms/model/pass.hpp"

namespace migrate {

/// Reads a rule's `mentions`. Each is a word; or `{word, holding}`, a key that counts only when its
/// value holds one of some words; or `{word, after}`, a key that counts only after one of them.
std::vector<Mention> read_mentions(const Rule& rule, const Node& list);

/// Says that the keys among the mentions need nothing more where they stand in a manifest: the
/// steps have seen it, or it is of another kind.
void excuse_in_objects(const std::vector<Mention>& mentions, const IndexedFile& file,
                       DiagnosticSink& report);

}  // namespace migrate
