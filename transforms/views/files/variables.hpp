#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "transforms/syntax/tree/source.hpp"

namespace migrate {

/// Some text, and where a person would change it.
struct LocatedText {
  std::string text;
  Location where;
};

/// The last name in `$NAME`, `${NAME:=x}`, `$(NAME)`, `{{ .Values.capi.name | quote }}` or
/// `#@ data.values.name`.
std::string_view variable_named(std::string_view text);

/// The value in `name: value`, `name=value`, `name ?= value` or `${name:=value}`, where the name
/// ends at `offset`. It is one word, without its quotes; for `name=${name:-value}` it is the
/// default. Empty for a comparison, or anything else.
std::string_view assigned_value(std::string_view text, std::size_t offset);

/// Looks up variables that their own file defines exactly once: in a script, a Makefile, a
/// Dockerfile, a workflow's `env`, Ansible's `vars`, or Terraform's `locals` and `variable`.
class Variables {
 public:
  /// `text` with those variables filled in. It then points at the last one's definition.
  LocatedText expand(LocatedText text);
  /// The same for a scalar's value.
  LocatedText expand(const Node& scalar);

  /// A variable that a file defines.
  struct Variable {
    std::string_view name;
    /// The value in each of its definitions.
    std::vector<Span> values;
    bool has_one_value = true;
  };
  /// The variable with one value whose first definition holds these bytes, if there is one.
  const Variable* defined_at(Location where);
  /// Where the file reads the variable, directly or through the variables that it is part of.
  std::vector<Span> uses_of(const Source& source, std::string_view name);

 private:
  struct Definitions {
    std::unordered_map<std::string_view, Variable> by_name;
    /// By the end of the first value.
    std::map<std::size_t, const Variable*> by_place;
  };

  const Definitions& definitions_in(const Source& source);

  std::unordered_map<const Source*, Definitions> by_source_;
};

}  // namespace migrate
