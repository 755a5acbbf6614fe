#include "transforms/passes/registry.hpp"

#include "transforms/passes/go/passes.hpp"

namespace migrate {

std::vector<Shape> go_shapes() {
  return {{"go-upgrade", go::make_upgrade_pass},
          {"go-use", go::make_use_pass},
          {"go-rbac-marker", go::make_marker_pass},
          {"provider-check", go::make_provider_pass}};
}

}  // namespace migrate
