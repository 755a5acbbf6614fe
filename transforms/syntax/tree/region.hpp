#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/core/limits.hpp"
#include "transforms/core/span.hpp"

namespace migrate {

class Source;
struct Chart;
struct Node;

enum class Language : std::uint8_t {
  Yaml,        ///< Roots are documents, and the bodies of named templates.
  Json,        ///< Roots are values.
  Shell,       ///< Roots are commands (lists of words) and heredoc bodies (scalars,
               ///< whose `parent` is the command that reads them).
  PowerShell,  ///< As Shell, for PowerShell and cmd. Its commands are reported, never edited.
  Make,        ///< As Shell, for recipes and variable values.
  Dockerfile,  ///< As Shell, for RUN, CMD and ENTRYPOINT.
  Systemd,     ///< As Shell, for Exec lines.
  Markdown,    ///< Roots are scalars, one for each piece of code, keyed by its language.
  Hcl,         ///< One root map. See syntax/hcl.
  List,        ///< One root list: the pieces of a comma-separated value.
  Go,          ///< One root scalar with the whole text.
  Text,        ///< As Go, for everything else.
};

constexpr bool is_data(Language language) {
  return language == Language::Yaml || language == Language::Json;
}
constexpr bool is_script(Language language) {
  return language >= Language::Shell && language <= Language::Systemd;
}
/// Whether its parser finds enough structure for edited text to be read back and compared.
constexpr bool is_verifiable(Language language) {
  return language != Language::List && language != Language::Go && language != Language::Text;
}

/// Why a region could not be parsed. Parsers throw it; the region keeps it.
struct SyntaxError : std::runtime_error {
  SyntaxError(std::size_t at, const std::string& what, bool limit = false)
      : std::runtime_error(what), offset(at), past_limit(limit) {}

  static SyntaxError too_deep(std::size_t at) {
    return {at, "nesting is past the limit of " + std::to_string(limits::kNesting) + " levels",
            true};
  }

  std::size_t offset;
  /// One of the documented limits was passed.
  bool past_limit;
};

/// A template's `{{ }}`, `{% %}`, `${ }` or `#@`.
struct Action {
  enum class Role : std::uint8_t {
    Value,   ///< Writes part of a scalar.
    Lines,   ///< Writes whole entries, at an indentation of its own choosing.
    Open,    ///< if, range, with, for, define
    Branch,  ///< else
    Close,   ///< end
    Quiet,   ///< A comment or an assignment.
    Marker,  ///< A ytt annotation, which belongs to the entry below it.
  };

  Span span;
  Role role = Role::Value;
  /// False when the indentation of its lines leaves a choice of holders.
  bool is_holder_certain = false;

  // The tree of blocks; see template_blocks.hpp.
  std::uint32_t depth = 0;
  /// The action that starts the branch around this one. For `else` and `end`, around their block.
  const Action* outer = nullptr;
  /// For a control action: the first action of its block, and the next `else` or `end` in it.
  const Action* opener = nullptr;
  const Action* next = nullptr;

  /// The node that its lines land in. An `else` whose branch is unread has one too.
  const Node* holder = nullptr;
  /// The body of the named template that it includes, once its chart has been read.
  const Node* definition = nullptr;

  bool is_control() const {
    return role == Role::Open || role == Role::Branch || role == Role::Close;
  }
};

/// Text in one language: a whole file, or the value of a scalar in the region around it.
struct Region {
  Source* source = nullptr;
  /// The scalar whose value, from `host_offset` on, is `text`. Null for the file itself.
  const Node* host = nullptr;
  std::size_t host_offset = 0;
  Language language = Language::Text;
  std::string_view text;
  /// See Source::with_final_break.
  mutable std::string_view ended_text;

  std::vector<const Node*> roots;
  /// In order. Filled for YAML that had to be masked.
  std::vector<Action> actions;
  /// Comments of a script or of HCL, and quoted output of programs, in order.
  std::vector<Span> comments;
  /// Branches and definitions that were blanked so that the rest would parse, in order.
  std::vector<Span> unread;
  /// The Helm chart that renders it, once that has been read. See views/templates/charts.hpp.
  const Chart* chart = nullptr;
  /// Every alias, in order.
  std::vector<const Node*> aliases;
  /// Nodes of the enclosing region that go when this list loses its last piece.
  std::vector<const Node*> goes_when_emptied;
  /// With an error there are no roots.
  std::optional<SyntaxError> error;

  /// How many regions lie around it.
  std::size_t depth() const;
  /// The first root, or the missing node.
  const Node& root() const;
};

}  // namespace migrate
