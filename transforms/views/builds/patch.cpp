#include "transforms/views/builds/patch.hpp"

#include "transforms/core/text.hpp"

namespace migrate {

std::vector<std::string> pointer_steps(std::string_view pointer) {
  if (pointer.starts_with('/')) pointer.remove_prefix(1);
  std::vector<std::string> steps;
  if (pointer.empty()) return steps;
  for (const std::string_view step : split(pointer, '/')) {
    steps.push_back(replace_all(replace_all(step, "~1", "/"), "~0", "~"));
  }
  return steps;
}

}  // namespace migrate
