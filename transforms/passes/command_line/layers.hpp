#pragma once

#include <deque>
#include <span>
#include <unordered_map>
#include <vector>

#include "transforms/views/commands/command_line.hpp"

namespace migrate {

class Index;

namespace flags {

/// What a program receives in one build or release: the flags of all its layers, less those that a
/// later layer replaces or sets to null.
struct MergedLine {
  CommandLine line;
  /// A further layer, such as a Secret or a remote base, cannot be read.
  bool has_unseen_layers = false;
  /// The last layer that writes a container's list whole, and so answers for a flag that it lacks.
  const CommandLine* last_whole = nullptr;
};
using MergedLines = std::span<const MergedLine* const>;

/// Merges the command lines that are layers of one running program: a release's values, a container
/// and its patches, or an installer's object and its patches.
class Layers {
 public:
  Layers() = default;
  explicit Layers(const Index& index);

  /// One for each build or release that reads the line. None for a line that stands by itself.
  MergedLines of(const CommandLine& line) const;

 private:
  /// `layers` go from the lowest to the highest.
  void merge_stack(const std::vector<const CommandLine*>& layers, bool has_unseen_layers);
  /// Merges the lines that are written at these nodes, separately for each program.
  void merge(const std::vector<const Node*>& nodes, bool has_unseen_layers = false);
  void merge_builds(const Builds& builds);
  void add_unpatched_bases(const Index& index);
  void merge_release(const ChartRelease& release);

  std::unordered_map<const Node*, std::vector<const CommandLine*>> lines_at_;
  std::deque<MergedLine> merged_;
  std::unordered_map<const CommandLine*, std::vector<const MergedLine*>> merged_of_;
};

}  // namespace flags
}  // namespace migrate
