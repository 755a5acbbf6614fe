#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/diff/secrets.hpp"

namespace migrate::proof {

/// A build's result: the text of each YAML document.
using Documents = std::vector<std::string>;

Documents split_documents(std::string_view stream);

/// A place where two results do not hold the same data.
struct Difference {
  /// The position of the object among the wanted documents, or their number for a new object.
  std::size_t object = 0;
  /// Such as `spec.containers[0].args[2]`. It is "" for a whole object.
  std::string path;
  /// The two values, where both are scalars.
  std::string wanted;
  std::string found;
  /// What the build would do, to follow "would" in a sentence. It quotes no secret.
  std::string effect;
};

/// Compares objects of the same kind, namespace and name. What does not count: the order of objects
/// and keys, a null beside a missing key, the order of flags that stand side by side, the position
/// of `--v` in its list, and the layout of YAML or JSON inside a string. Throws Unproved when a
/// wanted document cannot be parsed.
std::vector<Difference> differences(const Documents& wanted, const Documents& found,
                                    Masking masking);

}  // namespace migrate::proof
