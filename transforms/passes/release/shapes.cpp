#include "transforms/passes/release/chart_pass.hpp"

namespace migrate {

std::vector<Shape> chart_shapes() {
  return {chart_stop_shape(),    chart_option_shape(), chart_copy_shape(), chart_value_shape(),
          chart_default_shape(), chart_image_shape(),  large_crd_shape()};
}

}  // namespace migrate
