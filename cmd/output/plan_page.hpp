#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "cmd/output/screen.hpp"
#include "transforms/catalog/rule.hpp"

namespace migrate::cli {

/// Lays a plan out as text or as Markdown, so that its wording is written once.
class PlanPage {
 public:
  /// Markdown when there is no screen.
  explicit PlanPage(const Screen* screen) : screen_(screen) {}

  std::string text() const;

  /// Level 0 is a product, 1 a stop and 2 a step.
  void heading(std::size_t level, std::string_view title);
  void paragraph(std::string_view sentences);
  void numbered(std::size_t number, std::string_view text);
  void task(const Rule& rule, bool with_action);
  void item(std::string_view place, std::string_view remark, bool is_nested);
  void command(std::string_view line);

 private:
  const Screen* screen_;
  std::string indent_;
  std::string text_;
};

}  // namespace migrate::cli
