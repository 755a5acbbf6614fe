#include "transforms/model/diagnostics.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace migrate {

std::string needs_person_at(Location reported) {
  return "it has to change together with what is reported at " + place_text(reported);
}

void Fix::also_at(Location where, Interned message) {
  diagnostics.push_back({rule, Level::Fix, where, message});
}

void Fix::note(Location where, Interned message) {
  diagnostics.push_back({rule, Level::Note, where, message});
}

void Fix::note_once(Location where, Interned message) {
  diagnostics.push_back({rule, Level::Note, where, message, true});
}

void Fix::detail(Location where, Interned message) {
  diagnostics.push_back({.rule = rule, .where = where, .message = message, .is_detail = true});
}

void Fix::link(Fix& other) {
  if (&other == this) return;
  follows(other);
  other.follows(*this);
}

void DiagnosticSink::append(DiagnosticSink& other) {
  fixes.splice(fixes.end(), other.fixes);
  std::ranges::copy(std::exchange(other.diagnostics, {}), std::back_inserter(diagnostics));
  std::ranges::copy(std::exchange(other.understood_places, {}),
                    std::back_inserter(understood_places));
}

void DiagnosticSink::at_level(Level level, const Rule& rule, Location where, Interned message) {
  diagnostics.push_back({&rule, level, where, message, level == Level::Note});
}

Fix& DiagnosticSink::fix(const Rule& rule, Location where, Interned message) {
  Fix& fix = fixes.emplace_back(Fix{.rule = &rule});
  fix.also_at(where, message);
  return fix;
}

void DiagnosticSink::manual(const Rule& rule, Location where, Interned message) {
  diagnostics.push_back({&rule, Level::Manual, where, message});
}

void DiagnosticSink::note(const Rule& rule, Location where, Interned message) {
  diagnostics.push_back({&rule, Level::Note, where, message});
}

void DiagnosticSink::note_once(const Rule& rule, Location where, Interned message) {
  diagnostics.push_back({&rule, Level::Note, where, message, true});
}

}  // namespace migrate
