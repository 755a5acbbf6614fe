#include "transforms/model/diagnostics.hpp"

#include <utility>

#include "transforms/core/move_all.hpp"

namespace migrate {

void Fix::also_at(Location where, Interned message) {
  diagnostics.push_back({rule, Level::Fix, where, message});
}

void Fix::note(Location where, Interned message) {
  diagnostics.push_back({rule, Level::Note, where, message});
}

void Fix::note_once(Location where, Interned message) {
  diagnostics.push_back({rule, Level::Note, where, message, true});
}

std::string needs_unsafe(std::string_view risk) {
  return std::string(risk) + " (--unsafe makes the edit)";
}

void absorb(Fix& whole, Fix& part) {
  if (whole.edits.empty() && whole.diagnostics.empty() && whole.rule == nullptr) {
    whole = std::exchange(part, {});
    return;
  }
  move_all(part.edits, whole.edits);
  move_all(part.diagnostics, whole.diagnostics);
  if (whole.risk.empty()) whole.risk = part.risk;
  part = {};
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
