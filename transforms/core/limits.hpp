#pragma once

#include <cstddef>

/// Input past these limits is refused with a finding that names the limit.
namespace migrate::limits {

constexpr std::size_t kFileBytes = std::size_t{128} << 20U;
/// Collections in collections, substitutions in substitutions, parentheses in parentheses.
constexpr std::size_t kNesting = 200;
/// Nodes that the aliases of one YAML stream may stand for, beyond one for each of its bytes.
constexpr std::size_t kAliasExpansion = 1'000'000;
/// Languages inside one another, such as JSON in YAML in a heredoc in Markdown.
constexpr std::size_t kEmbedding = 8;
/// In a rule file: the characters of a path, the paths that one key's choices stand for, and the
/// steps that one list stands for through `use`.
constexpr std::size_t kPathLength = 1000;
constexpr std::size_t kPathChoices = 256;
constexpr std::size_t kSteps = 10'000;

}  // namespace migrate::limits
