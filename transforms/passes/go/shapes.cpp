#include "transforms/passes/shapes.hpp"

namespace migrate {

std::vector<Shape> go_shapes() { return {}; }

}  // namespace migrate
