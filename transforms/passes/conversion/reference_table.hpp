#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "transforms/catalog/catalog.hpp"
#include "transforms/model/field_path.hpp"
#include "transforms/views/files/object.hpp"

namespace migrate {

/// The catalog's tables `references` and `relatives`: where one object names another.
class ReferenceTable {
 public:
  enum class Use : std::uint8_t { Reference, Owner, Selector };

  /// Keys whose value, or each of whose items, only names or selects objects.
  struct Entry {
    std::vector<std::string_view> keys;
    /// Patterns for the group of the object around it. Empty for any object, or none.
    std::vector<std::string_view> groups;
    Use use = Use::Reference;
    /// A new version costs `risk` where the object around it has one of these fields.
    std::vector<FieldPath> risky_with;
    std::string_view risk;
  };

  /// An object that steps may compare another with.
  struct Relative {
    std::string_view name;
    /// It is the referrer if that has this kind, or else the one that the referrer names at
    /// `named_at`.
    std::string_view kind;
    std::string_view named_at;
    /// Or it is the object's own `spec` if that has the field `having`, or else the map that refers
    /// to the object at `refers_at`.
    std::string_view having;
    std::string_view refers_at;
  };

  /// Throws CatalogError.
  explicit ReferenceTable(const Catalog& catalog);

  /// Null where a version may also say which fields the text around it names.
  const Entry* find(std::string_view key, const Node* holder) const;
  const Relative* relative(std::string_view name) const;

 private:
  std::vector<Entry> entries_;
  std::vector<Relative> relatives_;
};

}  // namespace migrate
