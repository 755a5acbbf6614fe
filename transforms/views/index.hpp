#pragma once

#include "transforms/views/builds/builds.hpp"
#include "transforms/views/commands/command_line.hpp"
#include "transforms/views/files/file_set.hpp"
#include "transforms/views/helm/release.hpp"
#include "transforms/views/pins/pins.hpp"

namespace migrate {

/// The files that matter to a run, and the views that link them.
class Index : public FileSet {
 public:
  /// Parses the files that `filter` wants and all that is built together with them.
  Index(const Catalog& catalog, Repository& repository, const FileFilter& filter);

  const Builds& builds() const { return builds_; }
  const HelmView& helm() const { return helm_; }
  const PerFile<CommandLine>& command_lines() const { return command_lines_; }
  const PinView& pins() const { return pins_; }

 private:
  Builds builds_;
  HelmView helm_;
  PerFile<CommandLine> command_lines_;
  PinView pins_;
};

}  // namespace migrate
