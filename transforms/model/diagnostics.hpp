#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "transforms/catalog/rule.hpp"
#include "transforms/edit/edit.hpp"
#include "transforms/syntax/tree/source.hpp"

namespace migrate {

enum class Level : std::uint8_t { Fix, Manual, Note };

/// What a pass has to say about one place.
struct Diagnostic {
  const Rule* rule = nullptr;
  Level level = Level::Fix;
  Location where;
  /// What is wrong here, as one sentence without a full stop. It never quotes a user's value that
  /// could be secret. The rule's `why` and `action` are shown with it.
  Interned message;
  /// Of all diagnostics with this rule and message, only the first in path order is kept.
  bool once = false;
  /// It says why its file is skipped, so it is shown although the file is.
  bool explains_skip = false;
};

/// Edits that land together or not at all, in any number of files.
struct Fix {
  const Rule* rule = nullptr;
  Edits edits;
  /// A fix for each place worth naming, and notes that hold only if the edits are made.
  std::vector<Diagnostic> diagnostics;
  /// Set when the edits can cost something live: what that is. Such a fix needs `--unsafe`.
  Interned risk;

  void also_at(Location where, Interned message);
  void note(Location where, Interned message);
  void note_once(Location where, Interned message);
};

/// Why an edit with this risk is not made.
std::string needs_unsafe(std::string_view risk);

/// Moves everything from `part` into `whole`, which then stands for both.
void absorb(Fix& whole, Fix& part);

/// Collects what passes find. The engine then deals with everything that is the same for all rules:
/// timing, `--unsafe`, ignores, files that may not be written, anchors, templates and verification.
class DiagnosticSink {
 public:
  /// Starts a fix for the caller to add edits to. The reference stays valid.
  Fix& fix(const Rule& rule, Location where, Interned message);
  void add(Fix fix) { fixes.push_back(std::move(fix)); }
  void manual(const Rule& rule, Location where, Interned message);
  void note(const Rule& rule, Location where, Interned message);
  void note_once(const Rule& rule, Location where, Interned message);
  /// Says that mentions within these bytes were read and need nothing more. Places that have a
  /// diagnostic count as understood already.
  void understood(Location where) { understood_places.push_back(where); }

  std::deque<Fix> fixes;
  std::vector<Diagnostic> diagnostics;
  std::vector<Location> understood_places;
};

}  // namespace migrate
