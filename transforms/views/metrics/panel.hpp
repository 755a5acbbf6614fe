#pragma once

#include "transforms/views/metrics/query_site.hpp"

namespace migrate {

/// Whether the entry of a Grafana panel says how its data is transformed or shown.
bool is_display_setting(const Node& entry);

/// Adds the columns and links that such an entry refers to.
void read_display_setting(const Node& entry, QuerySite& panel);

}  // namespace migrate
