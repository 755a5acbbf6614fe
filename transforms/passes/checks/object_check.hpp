#pragma once

#include <string_view>
#include <vector>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/registry.hpp"

namespace migrate {

/// A rule about the objects that its `group` and `kinds` name.
struct ObjectCheck {
  const Rule* rule;
  std::string_view group;
  std::vector<std::string_view> kinds;

  ObjectCheck(const Rule& of_rule, const Params& with)
      : rule(&of_rule), group(with.text("group")), kinds(with.texts("kinds")) {
    with.required("kinds");
  }

  bool covers(const Object& object) const {
    return object.is(group, object.kind) && has(kinds, object.kind);
  }
  /// In the order of the files.
  std::vector<const Object*> objects_in(const Index& index) const;
};

/// A pass over checks that are triggered by their group.
template <typename Check>
class ObjectCheckPass : public Pass {
 public:
  ObjectCheckPass(const Rules& rules, const Selection& /*selection*/) {
    for (const Rule* rule : rules) checks_.emplace_back(*rule);
  }

  void add_search_terms(SearchTerms& terms) const override {
    for (const Check& check : checks_) terms.triggers.emplace_back(check.group);
  }

  void load_dependencies(Index& index) override {
    if constexpr (requires { checks_.front().load_dependencies(index); }) {
      for (const Check& check : checks_) check.load_dependencies(index);
    }
  }

  void finish(const Index& index, DiagnosticSink& report) override {
    for (const Check& check : checks_) check.run(index, report);
  }

 private:
  std::vector<Check> checks_;
};

Shape selector_namespace_shape();
Shape spread_shape();
Shape override_order_shape();
Shape lua_call_shape();
Shape webhooks_shape();

}  // namespace migrate
