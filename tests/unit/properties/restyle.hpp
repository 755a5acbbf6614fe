#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/support/dice.hpp"

namespace migrate::test {

/// YAML written again in a random style: indentation, quotes, brackets, key order, comments,
/// anchors and line ends.
struct Restyled {
  struct Comment {
    std::string text;
    /// The entries that it trails or lies in, as `count_entries` names them.
    std::vector<std::string> owners;
  };

  std::string text;
  std::vector<Comment> comments;
  /// Each block entry with a one-line value, by its path and value: its line from the key on.
  std::map<std::string, std::string> lines;
};

/// Whether the text is plain YAML whose comments mean nothing.
bool can_restyle(const std::string& text);

Restyled restyle(const std::string& text, Dice& dice);

/// How often each entry occurs, by its path with list positions left out, and by its path and value
/// as in Restyled::lines.
std::map<std::string, int> count_entries(const std::string& text);

}  // namespace migrate::test
