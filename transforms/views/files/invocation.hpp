#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/views/files/setting.hpp"

namespace migrate {

using Words = std::vector<const Node*>;

/// A program and its words: a command of a script, a Makefile, a unit or a Dockerfile, or a YAML or
/// JSON list that holds a command.
struct Invocation {
  /// The executable's base name in lower case, past variable assignments and wrappers such as
  /// `sudo`. A variable stands for its own name, so `"$bin"/helm`, `$(HELM)` and `{{.HELM}}` are
  /// all `helm`.
  std::string program;
  /// The word that names the program.
  const Node* executable = nullptr;
  /// The words after it, without redirections.
  Words arguments;

  /// Empty when there is no program among `words`.
  static std::optional<Invocation> from(const Words& words);
};

/// Every command of every script region, and every list under a key such as `command` or `argv`.
/// A container's `args` are appended to its `command`.
std::vector<Invocation> find_invocations(const Source& source);

/// Whether a flag takes the next word when it has no `=`.
enum class Arity : bool { Switch, Value };

/// The flags of a program that take no value, without dashes.
using Switches = std::vector<std::string_view>;

/// Each use of `--name`, or of `-n` for a one-letter name, before any `--`. `_` equals `-`. A
/// letter may follow `switches` in one word, as in `-itC`.
std::vector<Setting> find_flags(const Words& words, std::string_view name,
                                Arity arity = Arity::Value, const Switches& switches = {});

/// The words before any `--` that are neither flags nor their values. Flags take a value unless
/// `switches` names them.
Words positional_words(const Words& words, const Switches& switches);

}  // namespace migrate
