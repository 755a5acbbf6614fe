#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "transforms/catalog/selection.hpp"
#include "transforms/core/repository.hpp"
#include "transforms/model/results.hpp"
#include "transforms/views/pins/pins.hpp"

namespace migrate {

class Index;

/// One run of the selected rules over a repository. It reads, and writes nothing.
/// The views in its results last as long as it does.
class Migration {
 public:
  /// Does all the work, in parallel. Throws CatalogError for a rule that makes no sense.
  Migration(const Selection& selection, Repository& repository);
  Migration(const Migration&) = delete;
  Migration& operator=(const Migration&) = delete;
  ~Migration();

  /// Sorted by path and position.
  const std::vector<Finding>& findings() const;
  /// In the order of their main findings.
  const std::vector<Change>& changes() const;
  const std::vector<Skipped>& skipped() const;
  /// The given selection, with what the pins say about the running release.
  const Selection& selection() const;
  const std::vector<Pin>& pins() const;
  const Index& index() const;

  /// The verified result of all changes, sorted by path.
  const std::vector<Rewrite>& rewrites() const;
  /// The result of some changes, verified again. Throws Refusal if it does not hold.
  std::vector<Rewrite> rewrites(const std::vector<std::size_t>& changes) const;
  /// The edits of one change alone, not verified, so that the cost does not grow with the files.
  std::vector<Rewrite> preview(std::size_t change) const;

  /// Turns changes, and those that need them, into manual findings. All results are made anew, so
  /// references to the earlier ones end here.
  void withhold(const std::vector<Veto>& vetoes);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The oldest release of each product on which the result of these changes runs. Products whose
/// new forms work on every release are left out.
Releases oldest_releases(const Migration& migration, const std::vector<std::size_t>& changes);

}  // namespace migrate
