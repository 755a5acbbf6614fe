#pragma once

#include <list>
#include <map>
#include <unordered_map>
#include <vector>

#include "transforms/model/diagnostics.hpp"

namespace migrate {

using Fixes = std::vector<Fix*>;

/// What the fixes that are not withheld do to the entries of maps and lists.
class EntryChanges {
 public:
  struct Caused {
    const Edit* edit;
    Fix* cause;
  };

  explicit EntryChanges(std::list<Fix>& fixes);

  /// The fixes that together remove the node. None if it stays.
  const Fixes& removal_of(const Node& node) const;
  /// The fixes that give the entry another key or another parent.
  const Fixes& moves_of(const Node& entry) const;
  /// The fixes that leave the document invalid without a field that has this key.
  Fixes requirers_of(const Node& document, std::string_view key) const;
  /// The edits that change a scalar's text, those in lists embedded in it included.
  const std::vector<Caused>& rewrites_of(const Node& scalar) const;
  const std::vector<Caused>& insertions_in(const Node& list) const;
  /// The fixes that change the node's value, at any depth.
  Fixes changes_within(const Node& value) const;
  /// Whether the fix spreads a value over several words or gathers it from several.
  static bool reshapes(const Fix* fix);

 private:
  void record(const Edit& edit, Fix* cause);
  void follow_emptied(const Node& pieces);

  std::unordered_map<const Node*, Fixes> removals_;
  std::unordered_map<const Node*, Fixes> moves_;
  std::map<std::pair<const Node*, std::string_view>, Fixes> requirers_;
  std::unordered_map<const Node*, std::vector<Caused>> rewrites_;
  std::unordered_map<const Node*, std::vector<Caused>> insertions_;
};

}  // namespace migrate
