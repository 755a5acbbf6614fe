#include "transforms/views/index.hpp"

namespace migrate {

Index::Index(const Catalog& catalog, Repository& repository, const FileFilter& filter)
    : FileSet(catalog, repository, with_build_files(filter)),
      builds_(*this, filter.words),
      helm_(link_helm(*this, builds_)),
      command_lines_(find_command_lines(*this, builds_, helm_)) {}

}  // namespace migrate
