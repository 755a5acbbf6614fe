#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/edit/draft.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"

/// An entry that moves in a template keeps its conditions: they are opened again where it lands.
namespace migrate {

/// The branch in which an entry of the draft has to render. A new parent stands in the innermost
/// branch that holds all its children.
Branch branch_in(const Draft& draft, const Node& entry);

/// The heads of the blocks that edits put around an entry, the outermost first. An `if` that a
/// parent has already is left out.
std::vector<std::string_view> enclosures_of(const Draft& draft, const Node& entry);

/// Writes the lines of control actions that lead from one branch to another. Throws Refusal.
class BranchWriter {
 public:
  /// The lines start in the branch `from`, and stand at `column`.
  BranchWriter(const Region& region, Branch from, std::size_t column, std::string_view eol)
      : region_(region), base_(from), current_(from), margin_(column, ' '), eol_(eol) {}

  /// `target` must lie in the branch that the lines started in.
  std::string go_to(Branch target);
  std::string finish() { return go_to(base_); }

 private:
  std::string line(const Action* action) const;

  const Region& region_;
  Branch base_;
  Branch current_;
  std::string margin_;
  std::string_view eol_;
};

}  // namespace migrate
