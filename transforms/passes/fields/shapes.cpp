#include "transforms/passes/registry.hpp"

#include "transforms/passes/fields/fields.hpp"

namespace migrate {

std::vector<Shape> object_shapes() { return {{"fields", make_pass<FieldsPass>}}; }

}  // namespace migrate
