#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/views/index.hpp"

namespace migrate {

/// The variables that supply the `apiVersion` of objects, and the versions that they are set to.
class VersionVariables {
 public:
  struct Definition {
    /// The group is "" where the variable holds the version alone.
    ApiVersion api;
    Location where;
  };

  /// Loads the files that may set the variables.
  static void load_definitions(Index& index);
  explicit VersionVariables(const Index& index);

  /// The name of the variable in an object's `apiVersion`, or "".
  static std::string name_in(const Object& object);
  /// The definitions that may apply to the object.
  std::vector<Definition> definitions_for(const Object& object) const;
  /// The object's version, if an environment variable supplies it and is always set to the same
  /// one.
  std::optional<ApiVersion> only_version(const Object& object) const;

 private:
  std::map<std::string, std::vector<Definition>> by_name_;
};

}  // namespace migrate
