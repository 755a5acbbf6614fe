#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/views/files/file_set.hpp"

namespace migrate {

/// A `define` block.
struct NamedTemplate {
  const Region* region = nullptr;
  /// From `define` to `end`.
  Span span;
  /// Null unless it is a YAML map or list, is defined once, and can be followed from its callers.
  const Node* body = nullptr;
  /// The nodes that its lines are written into.
  std::vector<const Node*> holders;
  /// How often the chart names it or may do so, those holders included.
  std::size_t uses = 0;
};

/// A Helm chart of the repository whose templates are to be edited.
struct Chart {
  std::string name;
  /// The files in its `templates` folder, and in those of the charts that are rendered with it.
  std::vector<IndexedFile*> templates;
  /// The documents of `values.yaml` and of `ci/*.yaml`.
  std::vector<const Node*> values;
  std::map<std::string_view, NamedTemplate> named_templates;
  /// An empty scalar at the end of the file where a new named template goes.
  const Node* appendix = nullptr;
  Region appendix_region;
};

/// The charts that hold some files. Reading them sets `Region::chart` and `Action::definition`.
class Charts {
 public:
  /// Loads the templates and values of each chart that renders one of `files`.
  void read(FileSet& file_set, const std::vector<IndexedFile*>& files);

  /// Also has the `templates` folders that lack a `Chart.yaml`, which have no name.
  const std::deque<Chart>& all() const { return charts_; }

 private:
  std::deque<Chart> charts_;
};

/// The folder whose `templates` holds the file. One with a `Chart.yaml` goes before a nearer one.
std::optional<std::string> chart_folder_of(FileSet& file_set, std::string_view path);

/// The documents of a chart's `values.yaml`, which may be the missing node, and of its `ci/*.yaml`.
std::vector<const Node*> load_values(FileSet& file_set, const std::string& folder);

/// The strings in double quotes in an action.
std::vector<std::string_view> strings_in(std::string_view action);

}  // namespace migrate
