#include "transforms/passes/registry.hpp"

#include "transforms/passes/conversion/conversion.hpp"
#include "transforms/passes/conversion/provider_bundles.hpp"
#include "transforms/passes/conversion/unknown_kinds.hpp"
#include "transforms/passes/conversion/version_variables.hpp"

namespace migrate {

std::vector<Shape> conversion_shapes() {
  return {{"conversion", make_pass<ConversionPass>},
          {"provider-bundle", make_pass<ProviderBundlePass>},
          {"unknown-kind", make_pass<UnknownKindPass>},
          {"version-variable", make_pass<VersionVariablePass>}};
}

}  // namespace migrate
