#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "transforms/engine/migration.hpp"
#include "transforms/proof/build.hpp"
#include "transforms/proof/difference.hpp"

namespace migrate::proof {

/// Judges one build: migrating its results before and after, as plain objects, must give the same
/// data, and an object whose version rose must be fully converted.
class Comparison {
 public:
  /// Whether built objects are migrated alone, or beside the repository's files. The second is
  /// slow, but an edit may follow from such files, as that of a Flux object's patch does from its
  /// base.
  enum class Context : std::uint8_t { Alone, Repository };

  /// `original` is what the unchanged files build.
  Comparison(const Migration& migration, const Build& build, std::string_view original);

  /// What is wrong with `result`, which the files build after `rewrites`, to follow "would" in a
  /// sentence. It is "" when nothing is.
  std::string fault_of(std::string_view result, const std::vector<Rewrite>& rewrites,
                       Context context);
  /// From now on, what differs in this further build of the original does not count. Returns
  /// whether anything does.
  bool allow_variation(std::string_view original_again);

 private:
  /// The position of an object in the original, and a path in it.
  using Places = std::set<std::pair<std::size_t, std::string>>;

  struct Migrated {
    Documents documents;
    /// The positions of the objects that a conversion changed.
    std::set<std::size_t> converted;
  };

  Migrated migrate(Documents documents, Context context,
                   const std::vector<Rewrite>& rewrites) const;
  const Documents& wanted(Context context);
  std::vector<Difference> compare(const Documents& wanted, const Documents& found) const;
  Places excused_places(const Documents& result, const std::vector<Rewrite>& rewrites) const;
  std::string unfinished_conversion(const Documents& result, const Migrated& finished) const;

  const Migration* migration_;
  const Build* build_;
  Documents original_;
  /// The migrated original, for each context that has been needed.
  std::array<std::optional<Documents>, 2> wanted_;
  /// Where values are random, or follow the time.
  Places variable_;
};

}  // namespace migrate::proof
