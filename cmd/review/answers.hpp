#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "transforms/engine/migration.hpp"

namespace migrate::cli {

/// The changes that one answer decides: a single one, or those of one rule in one dashboard.
struct Question {
  const Rule* rule = nullptr;
  /// The file of the main finding.
  std::string_view path;
  Interned risk;
  std::vector<std::size_t> changes;
};

/// The state of a review: which questions are decided, and by which answer.
class Answers {
 public:
  enum class Decision : std::uint8_t { Open, Accepted, Declined, Ignored };
  /// The open questions that an answer decides along with the current one.
  enum class Reach : std::uint8_t { None, SameRule, SameFile };

  explicit Answers(const Migration& migration);

  /// Rule by rule, and within a rule by path.
  const std::vector<Question>& questions() const { return questions_; }
  /// The question to ask, until all are decided.
  std::optional<std::size_t> current() const;
  /// A risk that has not been shown is never accepted along with another question.
  void decide(Decision decision, Reach reach);
  /// Takes back the last answer, with all that it decided. False when there is none.
  bool undo();
  /// In rising order.
  std::vector<std::size_t> changes(Decision decision) const;

 private:
  std::vector<Question> questions_;
  std::vector<Decision> decisions_;
  /// What each answer decided.
  std::vector<std::vector<std::size_t>> history_;
  std::size_t current_ = 0;
};

}  // namespace migrate::cli
