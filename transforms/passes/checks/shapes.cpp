#include "transforms/passes/checks/object_check.hpp"

namespace migrate {

std::vector<const Object*> ObjectCheck::objects_in(const Index& index) const {
  std::vector<const Object*> objects;
  for (const IndexedFile* file : index.files()) {
    for (const Object& object : file->objects) {
      if (covers(object)) objects.push_back(&object);
    }
  }
  return objects;
}

std::vector<Shape> policy_shapes() {
  return {selector_namespace_shape(), spread_shape(), override_order_shape(), lua_call_shape(),
          webhooks_shape()};
}

}  // namespace migrate
