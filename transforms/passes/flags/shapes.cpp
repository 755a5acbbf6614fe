#include "transforms/passes/shapes.hpp"

namespace migrate {

std::vector<Shape> flag_shapes() { return {}; }

}  // namespace migrate
