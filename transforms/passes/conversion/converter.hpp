#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "transforms/passes/conversion/stage.hpp"

namespace migrate {

/// What the batches of one run share.
struct Conversions {
  const ConversionTable& table;
  Unsafe unsafe;
  /// What else an edit of an object can cost, or "".
  std::function<std::string_view(const Part&)> risk_of;
  Parts parts;
  Names names{parts};
};

/// Takes a batch through the stages, holding back whatever is linked to a part that cannot go.
class Converter {
 public:
  Converter(Conversions& shared, const Batch& batch);

  /// One proposal for each set of linked parts, over all stages.
  void run(Report& report) &&;

 private:
  /// What one stage knows of a set of linked parts.
  struct Standing {
    /// A part that holds the set back.
    std::size_t culprit = npos;
    /// The engine may withhold it, for its risk or for a file that cannot be written.
    bool is_doubtful = false;
    /// A manifest that converts, which stands for the set in a change.
    std::size_t manifest = npos;
  };

  void attempt_all(const Stage& stage);
  Attempt attempt(const Stage& stage, std::size_t position) const;
  void drop_dissolved_references(const Stage& stage);
  PartSets join_links() const;
  PerPart<Standing> judge(PartSets& sets);
  bool is_held_by_holder(std::size_t position, PartSets& sets,
                         const PerPart<Standing>& standings) const;
  void settle(PartSets& sets, const PerPart<Standing>& standings, Report& report);
  void accept(std::size_t position, std::size_t with);
  void propose(Report& report);

  const Conversions& shared_;
  const Batch& batch_;
  Parts& parts_;
  PerPart<Attempt> attempts_;
  PerPart<Proposal> done_;
  PerPart<std::vector<std::size_t>> inner_;
  PartSets changes_;
};

}  // namespace migrate
