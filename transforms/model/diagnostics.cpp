#include "transforms/model/diagnostics.hpp"

#include <utility>

#include "transforms/core/move_all.hpp"

namespace migrate {

void Proposal::also_at(Location where, Interned message) {
  remarks.push_back({rule, Level::Fix, where, message});
}

void Proposal::note(Location where, Interned message) {
  remarks.push_back({rule, Level::Note, where, message});
}

void Proposal::note_once(Location where, Interned message) {
  remarks.push_back({rule, Level::Note, where, message, true});
}

std::string needs_unsafe(std::string_view risk) {
  return std::string(risk) + " (--unsafe makes the edit)";
}

void absorb(Proposal& whole, Proposal& part) {
  if (whole.edits.empty() && whole.remarks.empty() && whole.rule == nullptr) {
    whole = std::exchange(part, {});
    return;
  }
  move_all(part.edits, whole.edits);
  move_all(part.remarks, whole.remarks);
  if (whole.risk.empty()) whole.risk = part.risk;
  part = {};
}

Proposal& Report::fix(const Rule& rule, Location where, Interned message) {
  Proposal& proposal = proposals.emplace_back(Proposal{.rule = &rule});
  proposal.also_at(where, message);
  return proposal;
}

void Report::manual(const Rule& rule, Location where, Interned message) {
  remarks.push_back({&rule, Level::Manual, where, message});
}

void Report::note(const Rule& rule, Location where, Interned message) {
  remarks.push_back({&rule, Level::Note, where, message});
}

void Report::note_once(const Rule& rule, Location where, Interned message) {
  remarks.push_back({&rule, Level::Note, where, message, true});
}

}  // namespace migrate
