#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "transforms/edit/edit.hpp"
#include "transforms/syntax/tree/source.hpp"

namespace migrate {

/// Text outside a query that can refer to a label of some series by name.
struct LabelReader {
  enum class Form : std::uint8_t {
    Template,      ///< An alert's `{{ $labels.name }}`.
    Notification,  ///< Alertmanager's `{{ .CommonLabels.name }}`.
    Legend,        ///< Grafana's `{{name}}`.
    Link,          ///< Grafana's `${__field.labels.name}` or `${__data.fields.name}`.
    Field,         ///< The whole value is a column of a Grafana panel.
    FieldKey,      ///< The entry's key is such a column.
    Key,           ///< The entry's key is a label.
    Names,         ///< Label names among punctuation: `a,b`, `a="x"` or `a|b`.
    SeriesRegex,   ///< A regular expression over `{name="value"}`.
    Unknown,       ///< A setting of unknown meaning, whose whole value may be a label.
  };

  const Node* node = nullptr;
  Form form = Form::Unknown;
};

/// One place where a reader names a label.
struct LabelUse {
  const Node* node = nullptr;
  /// Within the node's value, or within its key.
  Span part;
  bool in_key = false;
  /// False where the name might mean something else, so that it must not be edited.
  bool certain = true;

  Location where() const;
  void rename(Edits& edits, std::string_view label) const;
};

std::vector<LabelUse> find_uses(const LabelReader& reader, std::string_view label);

/// Whether an alert's template calls the `query` function.
bool runs_query(std::string_view text);

/// Where `name` stands on its own: not inside a longer name, and not as the variable `$name`.
std::vector<Span> find_name(std::string_view text, std::string_view name);

}  // namespace migrate
