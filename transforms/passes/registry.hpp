#pragma once

#include <memory>
#include <vector>

#include "transforms/model/pass.hpp"

namespace migrate {

// Each folder of passes lists its shapes in its own shapes.cpp.
std::vector<Shape> flag_shapes();
std::vector<Shape> chart_shapes();
std::vector<Shape> pin_shapes();
std::vector<Shape> policy_shapes();
std::vector<Shape> object_shapes();
std::vector<Shape> conversion_shapes();
std::vector<Shape> metric_shapes();
std::vector<Shape> go_shapes();
std::vector<Shape> text_shapes();

/// One pass for each shape that `rules` use. Throws CatalogError for a rule that makes no sense.
std::vector<std::unique_ptr<Pass>> make_passes(const Rules& rules, const Selection& selection);

}  // namespace migrate
