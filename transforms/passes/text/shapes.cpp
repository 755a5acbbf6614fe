#include "transforms/passes/shapes.hpp"

namespace migrate {

std::vector<Shape> text_shapes() { return {}; }

}  // namespace migrate
