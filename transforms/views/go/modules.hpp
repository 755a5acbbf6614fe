#pragma once

#include <map>
#include <string>
#include <string_view>

#include "transforms/syntax/go/module_file.hpp"
#include "transforms/views/index.hpp"

namespace migrate::go {

struct Module {
  const IndexedFile* file = nullptr;
  ModuleFile says;
};

/// The go.mod files of an index. A pass that uses this lists `go.mod` among its file names.
class Modules {
 public:
  explicit Modules(const Index& index);

  /// By folder.
  const std::map<std::string_view, Module>& all() const { return by_folder_; }
  /// The nearest module above a file or folder, or null.
  const Module* around(std::string_view path) const;
  /// The import path of a file's package. Outside any module, only its end: `/` and the folder.
  std::string import_path_of(std::string_view file) const;

 private:
  std::map<std::string_view, Module> by_folder_;
};

}  // namespace migrate::go
