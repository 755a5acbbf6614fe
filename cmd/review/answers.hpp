#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "transforms/model/results.hpp"

namespace migrate::cli {

/// The state of a review: which changes are decided, and by which answer.
class Answers {
 public:
  explicit Answers(const std::vector<Change>& changes);

  /// The change to ask about, until all are decided.
  std::optional<std::size_t> current() const;
  void decide(bool accept);
  /// Decides this change and the later ones of its rule. A risk that has not been shown is never
  /// accepted this way.
  void decide_rule(bool accept);
  /// Takes back the last answer, with all that it decided. False when there is none.
  bool undo();
  /// In rising order.
  std::vector<std::size_t> accepted() const;

 private:
  enum class Decision : std::uint8_t { Open, Accepted, Declined };

  void record(std::vector<std::size_t> decided, bool accept);

  const std::vector<Change>* changes_;
  std::vector<Decision> verdicts_;
  /// What each answer decided.
  std::vector<std::vector<std::size_t>> history_;
  std::size_t current_ = 0;
};

}  // namespace migrate::cli
