#include "transforms/passes/shapes.hpp"

namespace migrate {

std::vector<Shape> metric_shapes() { return {}; }

}  // namespace migrate
