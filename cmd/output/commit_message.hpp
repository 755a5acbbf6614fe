#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cmd/output/outcome.hpp"
#include "transforms/plan/steps.hpp"

namespace migrate::cli {

/// Writes the messages of a branch that has one commit for each step that changes a file. What the
/// other steps have to say goes into the next commit's message, or the last one's.
class StepMessages {
 public:
  /// Every subject starts with `prefix`, unless it is empty.
  explicit StepMessages(std::string_view prefix) : prefix_(prefix) {}

  /// `outcome` holds the step's changes and its own findings.
  void add(const PlanStep& step, Outcome outcome);
  std::vector<std::string> finish() const;

 private:
  std::string prefix_;
  std::vector<std::string> messages_;
  /// Bullets that wait for a commit.
  std::string to_do_;
  std::string notes_;
};

}  // namespace migrate::cli
