#pragma once

#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "transforms/views/builds/builds.hpp"
#include "transforms/views/commands/command_line.hpp"

namespace migrate {

/// The containers that a patch reaches.
struct Reached {
  /// What runs in them. Null stands for an unknown program.
  std::vector<ProgramRef> programs;
  /// Whether all of them are in the repository.
  bool are_seen = false;
};

/// For each operation on a container's flags, and each container of a merge patch.
using ProgramsReached = std::unordered_map<const Node*, Reached>;

ProgramsReached programs_reached(const PatchTrace& trace, const Programs& programs);

/// The search of one file for command lines. Each kind of place has a function below.
struct LineSearch {
  const Builds& builds;
  const HelmView& helm;
  const Programs& programs;
  const ProgramsReached& reached;
  /// The names of the charts that lie in the repository.
  const std::unordered_set<std::string_view>& local_charts;
  const IndexedFile& file;
  std::vector<CommandLine> lines;
  /// The programs that have a line whose extent is blank.
  std::unordered_set<const Program*> left_blank;
};

/// Containers at any depth, and the JSON patch operations that write them or their flags.
void find_in_containers(LineSearch& search, const Node& root);
/// The operations of one JSON patch, all aimed at the first container of `program`'s workload.
void find_in_workload_patch(LineSearch& search, const Node& operations, const ProgramRef& program);
/// An override policy's `commandOverrider` and `argsOverrider`.
void find_in_overriders(LineSearch& search, const Object& policy);

/// Commands, `docker run` and `kubectl patch`.
void find_in_invocation(LineSearch& search, const Invocation& invocation);

/// The file's layers of Helm values, and its releases that have none.
void find_in_values(LineSearch& search);
/// `root` is the installer's object, a merge patch of it or a JSON patch of it.
void find_in_installer_object(LineSearch& search, const Installer& installer, const Node& root);
/// An object of an installer's kind.
void find_in_object(LineSearch& search, const Object& object);
/// A JSON patch whose target is an installer's object.
void find_in_installer_patch(LineSearch& search, const Patch& patch);
/// Flags such as `--karmada-scheduler-extra-args` on the lines found so far.
void find_in_carrier_flags(LineSearch& search);

}  // namespace migrate
