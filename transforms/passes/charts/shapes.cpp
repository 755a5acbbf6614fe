#include "transforms/passes/shapes.hpp"

namespace migrate {

std::vector<Shape> chart_shapes() { return {}; }

}  // namespace migrate
