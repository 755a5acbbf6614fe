#include "transforms/views/helm/values.hpp"

namespace migrate {

std::vector<Setting> Values::find(std::string_view /*path*/) const { return {}; }
std::vector<Setting> Values::entries(std::string_view /*path*/) const { return {}; }
void link_helm(Index& /*index*/) {}

}  // namespace migrate
