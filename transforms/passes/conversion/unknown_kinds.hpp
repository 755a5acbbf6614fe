#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "transforms/model/pass.hpp"

namespace migrate {

/// The shape `unknown-kind`: reports kinds at an old version that no conversion names, in groups
/// that third parties share.
class UnknownKindPass : public Pass {
 public:
  UnknownKindPass(const Rules& rules, const Selection& selection);

  void add_search_terms(SearchTerms& terms) const override;
  void visit(const IndexedFile& file, const Index& index, DiagnosticSink& report) const override;

 private:
  struct Watch {
    const Rule* rule;
    std::vector<std::string_view> groups;
    std::vector<std::string_view> versions;
  };

  std::vector<Watch> watches_;
  std::unordered_set<std::string> known_;
};

}  // namespace migrate
