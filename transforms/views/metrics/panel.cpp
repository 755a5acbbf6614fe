#include "transforms/views/metrics/panel.hpp"

#include "transforms/core/text.hpp"

namespace migrate {
namespace {

/// Maps whose keys are columns.
bool is_keyed_by_column(std::string_view key) { return key.ends_with("ByName") || key == "fields"; }

/// Settings whose values are columns. `options` is that of a matcher.
bool names_columns(std::string_view key) {
  return contains(lowercase(key), "field") ||
         one_of(key, {"options", "names", "pattern", "regex", "valueLabel", "keepLabels", "join",
                      "left", "right", "fixed", "source", "include", "exclude", "sortBy"});
}

/// Settings that hold text for people.
bool is_for_people(std::string_view key) {
  return one_of(key, {"title", "text", "value", "displayName", "axisLabel", "unit", "content",
                      "description", "noValue", "url", "name"});
}

void read_value(const Node& scalar, std::string_view key, std::string_view outer_key,
                QuerySite& panel) {
  using Form = LabelReader::Form;
  const std::string_view text = scalar.text();
  if (contains(text, "__field.") || contains(text, "__data.") || contains(text, "__series.")) {
    panel.readers.push_back({&scalar, Form::Link});
  } else if (outer_key == "renameByName" || one_of(key, {"alias", "renamePattern"})) {
    panel.aliases.push_back(text);
  } else if (names_columns(key) || outer_key == "sortBy") {
    panel.readers.push_back({&scalar, Form::Field});
  } else if (one_of(key, {"id", "kind"})) {
    panel.joins_queries |= one_of(text, {"merge", "joinByLabels"});
  } else if (!is_for_people(key)) {
    panel.readers.push_back({&scalar, Form::Unknown});
  }
}

/// A list's items go by the list's key.
void read_setting(const Node& node, std::string_view key, std::string_view outer_key,
                  QuerySite& panel) {
  if (node.is_scalar()) read_value(node, key, outer_key, panel);
  for (const Node& child : node) {
    if (node.is_list()) {
      read_setting(child, key, outer_key, panel);
    } else if (child.key() != "mappings") {
      if (is_keyed_by_column(key)) panel.readers.push_back({&child, LabelReader::Form::FieldKey});
      read_setting(child, child.key(), key, panel);
    }
  }
}

}  // namespace

bool is_display_setting(const Node& entry) {
  return one_of(entry.key(), {"transformations", "fieldConfig", "options", "styles", "links"});
}

void read_display_setting(const Node& entry, QuerySite& panel) {
  read_setting(entry, entry.key(), "", panel);
}

}  // namespace migrate
