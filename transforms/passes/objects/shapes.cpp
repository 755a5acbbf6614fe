#include "transforms/passes/shapes.hpp"

namespace migrate {

std::vector<Shape> object_shapes() { return {}; }

}  // namespace migrate
