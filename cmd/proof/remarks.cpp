#include "cmd/proof/remarks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cmd/terminal/text.hpp"

namespace migrate::cli {

std::vector<std::string> proof_remarks(const std::vector<proof::Verdict>& builds,
                                       std::size_t most) {
  if (builds.empty()) return {};
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const proof::Verdict& build : builds) {
    if (!build.is_proved()) by_reason[build.reason].push_back(build.name());
  }
  std::vector<std::string> unproved;
  unproved.reserve(by_reason.size());
  for (const auto& [reason, names] : by_reason) {
    unproved.push_back(fmt::format("{} ({})", first_few(names, most), reason));
  }
  return {fmt::format("Proved {} of {}.{}",
                      std::ranges::count_if(builds, &proof::Verdict::is_proved),
                      counted(builds.size(), "build"),
                      unproved.empty() ? "" : " Unproved: " + first_few(unproved, most) + '.')};
}

}  // namespace migrate::cli
