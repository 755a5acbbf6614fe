#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/model/pass.hpp"

namespace migrate {

/// The shape `version-variable`: reports an API version that a variable holds, where it is used
/// and where it is set. A variable that is only ever set to a current version is left in peace.
class VersionVariablePass : public Pass {
 public:
  VersionVariablePass(const Rules& rules, const Selection& selection);

  void add_search_terms(SearchTerms& terms) const override;
  void load_dependencies(Index& index) override;
  void finish(const Index& index, DiagnosticSink& report) override;

 private:
  struct Watch {
    const Rule* rule;
    /// Its subgroups count too.
    std::string_view group;
    std::vector<std::string_view> old_versions;
    /// The `apiVersion` values that use each variable.
    std::map<std::string, std::vector<const Object*>> uses;
  };

  static void report_variable(const Watch& watch, const std::string& name, const Index& index,
                              DiagnosticSink& report);

  const Catalog* catalog_;
  std::vector<Watch> watches_;
};

}  // namespace migrate
