#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "transforms/core/disjoint_sets.hpp"
#include "transforms/passes/conversion/attempt.hpp"

namespace migrate {

/// Takes all parts through the stages, holding back whatever is linked to a part that cannot go.
class Converter {
 public:
  /// `risk_of` says what else an edit of an object can cost, or "".
  Converter(const Index& index, const ConversionTable& table, Unsafe unsafe,
            std::function<std::string_view(const Part&)> risk_of);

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
  DisjointSets join_links() const;
  std::vector<Standing> judge(DisjointSets& sets);
  bool is_held_by_holder(std::size_t position, DisjointSets& sets,
                         const std::vector<Standing>& standings) const;
  void settle(DisjointSets& sets, const std::vector<Standing>& standings, Report& report);
  void accept(std::size_t position, std::size_t with);
  void warn(Report& report) const;

  const ConversionTable& table_;
  Unsafe unsafe_;
  std::function<std::string_view(const Part&)> risk_of_;
  Parts found_;
  PartList& parts_;
  Names names_;
  std::vector<Attempt> attempts_;
  std::vector<Proposal> done_;
  std::vector<std::vector<std::size_t>> inner_;
  /// Objects that a stage held back, which hold their links in later stages too.
  std::vector<bool> is_stuck_;
  DisjointSets changes_;
};

}  // namespace migrate
