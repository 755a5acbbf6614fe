#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transforms/engine/migration.hpp"

namespace migrate::cli {

/// An object that the migration changes, ready to be sent.
struct Candidate {
  /// The object as it is in the repository now.
  const Node* original = nullptr;
  /// The migrated object as a YAML document.
  std::string manifest;
  /// As `kubectl -o name` prints it.
  std::string name;
  bool has_namespace = false;
};

struct Candidates {
  std::vector<Candidate> objects;
  std::vector<Skipped> skipped;
};

constexpr std::string_view kTemplateReason = "a template cannot be sent unrendered";

/// The changed objects, and the changed files that hold something else.
Candidates find_candidates(const Migration& migration);

}  // namespace migrate::cli
