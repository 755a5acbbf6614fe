#include "transforms/passes/pin/shapes.hpp"

namespace migrate {

std::vector<Shape> pin_shapes() { return {old_pin_shape(), old_url_shape()}; }

}  // namespace migrate
