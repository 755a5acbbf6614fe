#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transforms/core/text.hpp"
#include "transforms/model/pass.hpp"
#include "transforms/views/index.hpp"

namespace migrate {

/// The `group` and `kinds` of a rule about objects.
struct ObjectKinds {
  explicit ObjectKinds(const Params& with) : group(with.text("group")), kinds(with.texts("kinds")) {
    with.required("kinds");
  }

  SearchTerms terms() const { return {{std::string(group)}}; }

  /// In the order of the files.
  std::vector<const Object*> in(const Index& index) const {
    std::vector<const Object*> objects;
    for (const IndexedFile* file : index.files()) {
      for (const Object& object : file->objects) {
        if (object.is(group, object.kind) && has(kinds, object.kind)) objects.push_back(&object);
      }
    }
    return objects;
  }

  std::string_view group;
  std::vector<std::string_view> kinds;
};

}  // namespace migrate
