#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "cmd/arguments/command.hpp"
#include "transforms/proof/build.hpp"

namespace migrate::cli {

Flag build_timeout_flag();

/// The user's own kustomize, or `kubectl kustomize`, and Helm. It is a proof::Runner.
class BuildPrograms {
 public:
  /// Throws UsageError for a wrong --build-timeout.
  explicit BuildPrograms(const Arguments& arguments);

  /// Writes the build's files to a private temporary folder, builds them there, and removes them.
  proof::Output operator()(const proof::Build& build, const proof::Contents& read_contents) const;

 private:
  std::chrono::seconds time_limit_;
  /// The first words of each command. The first is "" when the program is not installed.
  std::vector<std::string> kustomize_;
  std::vector<std::string> helm_;
};

}  // namespace migrate::cli
