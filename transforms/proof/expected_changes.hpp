#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transforms/proof/build.hpp"
#include "transforms/proof/difference.hpp"

/// What a right edit changes in a build although no migration of plain objects would.
namespace migrate::proof {

/// kustomize names a generated ConfigMap or Secret after a hash of what it holds.
std::string without_hashed_names(std::string_view stream);

/// Charts annotate a pod with the hash of its configuration.
bool is_checksum(const Difference& difference);

/// The lines that a migration takes out of a build's files, and those that it puts in.
class EditedLines {
 public:
  EditedLines(const Build& build, const std::vector<Rewrite>& rewrites);

  /// Whether two texts, perhaps in base64, differ by edited lines alone. A build can copy any file
  /// into a string, where nothing tells any more which rules it falls under.
  bool explain(const Difference& difference) const;

 private:
  bool lead_from(std::string_view before, std::string_view after) const;

  std::string removed_;
  std::string added_;
};

}  // namespace migrate::proof
