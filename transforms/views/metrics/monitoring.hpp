#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transforms/views/metrics/query_site.hpp"

/// The configuration around queries: what labels series on their way in, and routes alerts on
/// their way out.
namespace migrate {

/// The setting by which Prometheus reads targets, and their labels, from files of their own.
constexpr std::string_view kTargetFiles = "file_sd_configs";

/// A file that holds none of these says nothing about `label`.
std::vector<std::string> monitoring_words(std::string_view label);

/// A place that puts a label of the user's own on series.
struct LabelSetter {
  const Node* node = nullptr;
  /// The text of the scrape job or monitor that it belongs to. Empty for an external label.
  std::string_view job;
};

/// Target labels, relabelling and external labels, in Prometheus' own files, its operator's
/// objects, Helm values and flags.
std::vector<LabelSetter> find_label_setters(const Source& source, std::string_view label);

/// Where `label` is read with no query in sight: in routes, inhibitions, silences, notifications,
/// relabelling, ad hoc filters and stray templates. Lists that name `successor` too are left out.
std::vector<LabelUse> find_blind_uses(const Source& source, const QuerySites& queries,
                                      std::string_view label, std::string_view successor);

/// The scalars that hold no further language: everything but structure, comments and prose.
std::vector<const Node*> find_leaves(const Source& source);

}  // namespace migrate
