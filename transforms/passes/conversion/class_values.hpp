#pragma once

#include <optional>
#include <string>

#include "transforms/edit/json_tree.hpp"

namespace migrate {

/// The text of a ClusterClass's `valueFrom.template` that gives `wanted`, in which `computed`
/// stands for what `value_from` gives today. Nothing if the template's text cannot be moved safely.
std::optional<std::string> class_template(const Node& value_from, const Json& computed,
                                          const Json& wanted, const Draft& draft);

}  // namespace migrate
