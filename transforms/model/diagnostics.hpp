#pragma once

#include <cstdint>
#include <list>
#include <string_view>
#include <vector>

#include <string>
#include "transforms/catalog/rule.hpp"
#include "transforms/core/interned.hpp"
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
  /// It describes an edit that follows from another, so it is not reported when both are withheld.
  bool is_detail = false;
};

/// Edits that are made together or not at all. A pass says how fixes depend on one another, and
/// only the engine decides which of them are withheld.
struct Fix {
  struct Dependent {
    Fix* fix;
    bool is_same_change;
  };

  const Rule* rule = nullptr;
  Edits edits;
  /// One for each place worth naming, and notes that hold only if the edits are made.
  std::vector<Diagnostic> diagnostics;
  /// Set when the edits can cost something live: what that is. Such a fix needs `--unsafe`.
  Interned risk;
  /// Set when the edits cannot be made: the end of "left as it is because ...".
  Interned blocker;
  /// The level at which a blocked fix is reported.
  Level level_if_blocked = Level::Manual;
  /// The pass has reported the cause of `blocker` itself.
  bool is_blocker_reported = false;
  /// The fields without which the edits would be wrong, or the edited object invalid.
  std::vector<const Node*> required;

  // The engine's record of the fix.
  bool is_withheld = false;
  std::uint32_t number = 0;
  std::vector<Dependent> dependents;

  void also_at(Location where, Interned message);
  void detail(Location where, Interned message);
  void note(Location where, Interned message);
  void note_once(Location where, Interned message);

  // Both fixes must be in a sink, which keeps them in place.
  /// This fix is withheld if `other` is.
  void needs(Fix& other) { other.dependents.push_back({this, false}); }
  /// The same; and if both are made, the user accepts or declines them as one change.
  void follows(Fix& other) { other.dependents.push_back({this, true}); }
  /// Each follows the other.
  void link(Fix& other);
};

/// The blocker of a fix whose rule needs a person at `reported`, in another layer of the same
/// thing.
std::string needs_person_at(Location reported);

/// Collects what passes find. The engine then deals with everything that is the same for all rules:
/// timing, `--unsafe`, patches, anchors, ignores, files that may not be written, and verification.
class DiagnosticSink {
 public:
  /// Starts a fix for the caller to add edits to.
  Fix& fix(const Rule& rule, Location where, Interned message);
  Fix& add(Fix fix) { return fixes.emplace_back(std::move(fix)); }

  void manual(const Rule& rule, Location where, Interned message);
  void note(const Rule& rule, Location where, Interned message);
  void note_once(const Rule& rule, Location where, Interned message);
  /// A manual finding, or a note that is given once, as a rule's `level` chooses.
  void at_level(Level level, const Rule& rule, Location where, Interned message);

  /// Says that mentions within these bytes were read and need nothing more. Places that have a
  /// diagnostic count as understood already.
  void understood(Location where) { understood_places.push_back(where); }

  /// Takes over everything in `other`. Its fixes stay in place.
  void append(DiagnosticSink& other);

  std::list<Fix> fixes;
  std::vector<Diagnostic> diagnostics;
  std::vector<Location> understood_places;
};

}  // namespace migrate
