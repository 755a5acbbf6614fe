#include "transforms/views/pins/pins.hpp"

namespace migrate {

std::vector<Pin> find_pins(const Index& /*index*/) { return {}; }
std::optional<Version> agreed_release(const std::vector<Pin>& /*pins*/,
                                      std::string_view /*product*/) {
  return {};
}

}  // namespace migrate
