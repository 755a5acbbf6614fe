#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/core/disjoint_sets.hpp"
#include "transforms/passes/metric/lineage.hpp"

namespace migrate {

/// What one rule has to say about each query. Queries that depend on one another become one
/// fix, and a doubt about any of them withholds it.
class LinkedFixes {
 public:
  struct Doubt {
    Location where;
    std::string why;
    /// It matters only if a linked query is edited.
    bool latent = false;
    Level level = Level::Manual;
  };

  LinkedFixes(const Rule& rule, const Queries& queries)
      : rule_(&rule), queries_(&queries), links_(queries.size()) {}

  /// The edits of the query with this number. Its first call gives the finding's place and text.
  Edits& fix(std::size_t number, Location where, Interned message);
  void doubt(std::size_t number, Doubt doubt);
  void link(std::size_t a, std::size_t b) { links_.join(a, b); }
  /// Links each query to the recording rules that hand it the label.
  void link_recording_rules(const Lineage& lineage);

  /// `note`, if any, is said once with the fixes.
  void publish(DiagnosticSink& report, std::string_view note = {});

 private:
  struct QueryResult {
    Fix fixes;
    std::vector<Doubt> doubts;
  };

  void publish_group(QueryResult group, DiagnosticSink& report, std::string_view note) const;

  const Rule* rule_;
  const Queries* queries_;
  DisjointSets links_;
  std::map<std::size_t, QueryResult> results_;
};

}  // namespace migrate
