#include "transforms/passes/shapes.hpp"

#include "transforms/passes/objects/fields.hpp"

namespace migrate {

std::vector<Shape> object_shapes() { return {{"fields", make_pass<FieldsPass>}}; }

}  // namespace migrate
