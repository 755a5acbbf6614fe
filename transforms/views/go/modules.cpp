#include "transforms/views/go/modules.hpp"

#include "transforms/core/path.hpp"

namespace migrate::go {

Modules::Modules(const Index& index) {
  for (const IndexedFile* file : index.files()) {
    if (base_name(file->path()) != "go.mod") continue;
    by_folder_[folder_of(file->path())] = {file, ModuleFile::parse(file->source.text())};
  }
}

const Module* Modules::around(std::string_view path) const {
  while (!path.empty()) {
    path = folder_of(path);
    if (const auto found = by_folder_.find(path); found != by_folder_.end()) return &found->second;
  }
  return nullptr;
}

std::string Modules::import_path_of(std::string_view file) const {
  const Module* module = around(file);
  const std::string_view root = module == nullptr ? "" : folder_of(module->file->path());
  const std::string_view rest = folder_of(file).substr(root.size());
  return std::string(module == nullptr ? "" : module->says.path)
      .append(root.empty() && !rest.empty() ? "/" : "")
      .append(rest);
}

}  // namespace migrate::go
