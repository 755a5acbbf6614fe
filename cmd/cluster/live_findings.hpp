#pragma once

#include <deque>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/catalog/selection.hpp"
#include "transforms/model/results.hpp"

namespace migrate::cli {

/// Collects the findings that only a cluster shows. Many threads may add to it.
class LiveFindings {
 public:
  explicit LiveFindings(const Selection& selection) : selection_(&selection) {}

  const Selection& selection() const { return *selection_; }
  /// Whether --only and --skip leave this rule on.
  bool wants(std::string_view rule_id) const;
  /// Adds nothing if the rule is off, or the configuration ignores it at `path`.
  void add(std::string_view rule_id, Level level, std::string path, Interned message);
  /// Says that something could not be read, which no option hides.
  void add_unread(std::string path, std::string_view reason);
  /// In a fixed order. Their paths last as long as this object.
  std::vector<Finding> sorted() const;

 private:
  void store(const Rule& rule, Level level, std::string path, Interned message);

  const Selection* selection_;
  std::mutex mutex_;
  std::deque<std::string> paths_;
  std::vector<Finding> findings_;
};

}  // namespace migrate::cli
