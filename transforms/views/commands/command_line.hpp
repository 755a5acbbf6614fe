#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/core/interned.hpp"
#include "transforms/views/commands/programs.hpp"
#include "transforms/views/files/invocation.hpp"
#include "transforms/views/helm/release.hpp"

namespace migrate {

/// A flag to write. An empty value makes it a switch.
struct NewFlag {
  std::string name;
  std::string value;

  /// `--name=value`.
  std::string word() const;
};

/// A known program and its editable flags, wherever they are written.
struct CommandLine {
  enum class Place : std::uint8_t {
    Manifest,   ///< A container that reaches the cluster as it is written.
    Template,   ///< A container that something renders first.
    Patch,      ///< A kustomize patch, `kubectl patch` or an override policy.
    Inert,      ///< Flags that never reach the program: an overrider removes them, or another chart
                ///< reads them.
    Script,     ///< A command of a script, a unit or a Dockerfile.
    Installer,  ///< Settings from which a chart, an operator or a command builds the flags.
  };

  /// How much of what the program receives can be seen here.
  enum class Extent : std::uint8_t {
    Whole,
    Open,   ///< A variable, a template or a wrapper may bring more flags.
    Layer,  ///< Other places add to it by design.
    Blank,  ///< An installer starts the program, and this place says nothing about it.
  };

  /// A flag that is not a word, or one item of a flag whose value is a list.
  struct Entry {
    std::string_view flag;
    Setting setting;
    bool is_item = false;
  };

  /// Writes a flag behind the word `after` or, without one, last.
  using Adder = std::function<void(Edits& edits, const NewFlag& flag, const Node* after)>;

  ProgramRef program;
  /// The other programs that a patch hands the same flags to. Null stands for an unknown one.
  std::vector<ProgramRef> shared_with;
  Place place = Place::Script;
  Extent extent = Extent::Whole;
  /// It runs in an init container or a job, beside the real workload.
  bool is_helper = false;
  /// Why its flags can be read but not edited, or "".
  Interned obstacle;
  /// What a finding about the whole line points at.
  const Node* origin = nullptr;
  const Node* container = nullptr;
  /// For an installer's settings: the anchor of their layer of values, or their object or patch.
  const Node* layer = nullptr;
  Words words;
  std::vector<Entry> entries;
  /// Unset where no flag can be added.
  Adder add;

  /// Each use of a flag, which is named without dashes.
  std::vector<Setting> find(std::string_view flag) const;
  /// The items of a list-valued flag, each as `name` or `name=value`, over all its uses.
  std::vector<Setting> items(std::string_view flag) const;
  /// The words that are neither flags nor their values, from the subcommand on.
  Words operands() const;
  /// What follows a subcommand such as `addons disable`, if the line runs it.
  std::optional<Words> operands_of(std::string_view subcommand) const;
};

/// Whether the setting is a word of its own, such as `--name=value`, rather than a key.
bool is_word(const Setting& flag);
/// Whether the setting deletes its key from the layers below: it is null, or a patch's `remove`.
bool is_null(const Setting& flag);
/// The flag with its dashes: one for a single letter, else two.
std::string with_dashes(std::string_view flag);

PerFile<CommandLine> find_command_lines(const FileSet& files, const Builds& builds,
                                        const HelmView& helm);

}  // namespace migrate
