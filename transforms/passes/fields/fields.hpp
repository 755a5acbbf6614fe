#pragma once

#include <string_view>
#include <unordered_set>
#include <vector>

#include "transforms/model/pass.hpp"
#include "transforms/passes/fields/step.hpp"
#include "transforms/views/files/object.hpp"

namespace migrate {

struct Application;
struct Layer;

/// The shape `fields`: runs steps on the objects of some kinds, or on a chart's values.
class FieldsPass : public Pass {
 public:
  FieldsPass(const Rules& rules, const Selection& selection);

  void add_search_terms(SearchTerms& terms) const override;

  void visit(const IndexedFile& file, const Index& index, DiagnosticSink& report) const override;
  void finish(const Index& index, DiagnosticSink& report) override;

 private:
  struct FieldRule {
    const Rule* rule;
    std::vector<std::string_view> groups;
    std::vector<std::string_view> kinds;
    std::string_view chart;
    /// Values that are reported where the steps cannot run.
    std::vector<FieldPath> old_values;
    /// The steps need all the old values in one layer.
    bool together;
    bool any_case;
    bool whole_only;
    std::vector<std::string_view> triggers;
    std::vector<Mention> mentions;
    Steps steps;

    bool covers(const Object& object) const;
  };

  static void run_on_build(const FieldRule& rule, const Application& last, DiagnosticSink& report);
  static void run_on_layers(const FieldRule& rule, const Index& index, DiagnosticSink& report);
  static void run_on_layer(const FieldRule& rule, const Layer& layer, DiagnosticSink& report);
  static void run(const FieldRule& rule, const Node& root, bool is_patch, Draft& draft,
                  DiagnosticSink& report);

  std::vector<FieldRule> rules_;
  std::unordered_set<std::string_view> groups_;
  WordSet mentioned_{std::vector<std::string>{}};
};

}  // namespace migrate
