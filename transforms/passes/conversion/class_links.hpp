#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "transforms/passes/conversion/patch_items.hpp"

namespace migrate {

/// Links the patches of ClusterClasses to the templates that they select.
class ClassLinker {
 public:
  ClassLinker(const ConversionTable& table, PatchItems& items) : table_(table), items_(items) {}

  /// A selector has to equal the class's references to that kind, so they all change or none does.
  /// `comes_next` says whether the patch is applied after those that were added before.
  void add_class_patch(const Patch& patch, Answer comes_next);
  /// A JSON patch may give a class further patches, which are converted like the class's own.
  void add_patches_for_class(const Patch& patch);

 private:
  /// The references to a kind in a class or, if it is a merge patch, in the classes under it too.
  std::vector<std::size_t> class_references(std::size_t item, std::string_view kind);

  const ConversionTable& table_;
  PatchItems& items_;
  /// By class and reference.
  std::map<std::pair<const Node*, std::size_t>, std::size_t> last_class_use_;
};

}  // namespace migrate
