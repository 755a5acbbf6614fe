#pragma once

#include "transforms/passes/registry.hpp"

namespace migrate {

Shape old_pin_shape();
Shape old_url_shape();

}  // namespace migrate
