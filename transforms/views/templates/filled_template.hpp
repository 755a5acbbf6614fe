#pragma once

#include <vector>

#include "transforms/views/files/file_set.hpp"
#include "transforms/views/files/filled_text.hpp"

namespace migrate {

/// The templates of the charts in scope, with each chart's `values.yaml`, and then each of its
/// `ci/*.yaml`, and its named templates filled in. Conditions stay, so each is still a template.
std::vector<FilledText> fill_chart_templates(FileSet& files);

}  // namespace migrate
