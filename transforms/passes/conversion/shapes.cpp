#include "transforms/passes/shapes.hpp"

namespace migrate {

std::vector<Shape> conversion_shapes() { return {}; }

}  // namespace migrate
