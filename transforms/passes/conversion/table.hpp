#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "transforms/model/pass.hpp"
#include "transforms/passes/conversion/reference_table.hpp"
#include "transforms/passes/fields/step.hpp"
#include "transforms/views/files/object.hpp"

namespace migrate {

/// What becomes of one kind at one API version.
struct Conversion {
  const Rule* rule = nullptr;
  ApiVersion from;
  ApiVersion to;
  /// `to`, as an `apiVersion`.
  Interned api_version;
  /// Conversions to the same version run together, the oldest version first.
  std::size_t stage = 0;
  std::vector<Steps> steps;
  /// Fields that every converted object has, so that a patch may add below them.
  std::vector<std::string_view> always_has;
  /// Template output of unknown indentation holds an object back, since it may hide a moving field.
  bool is_strict = false;
  /// Set when a person has to convert the kind.
  std::string_view report;
  /// Said once of objects, or of selectors, that end up at this version. They are not converted.
  std::string_view warning;
  bool warns_selectors = false;

  bool converts() const { return report.empty() && warning.empty(); }
  bool changes_group() const { return from.group != to.group; }
};

/// The rules of the shape `conversion`, by kind.
class ConversionTable {
 public:
  ConversionTable(const Rules& rules, const Catalog& catalog);

  std::size_t stages() const { return stages_; }
  bool has_kind(std::string_view kind) const { return by_kind_.contains(kind); }
  /// Everything listed for a kind, warnings included.
  const std::vector<Conversion>& of_kind(std::string_view kind) const;
  /// An empty group or version, as in a patch's target, matches any; the oldest version wins.
  const Conversion* find(ApiVersion api, std::string_view kind, std::size_t stage) const;
  /// Whether some kind converts from this group and version, either of which may be a pattern.
  const Conversion* find_any(ApiVersion api, std::size_t stage) const;

  /// The conversion that leaves exactly this version, in any stage.
  const Conversion* leaving(ApiVersion api, std::string_view kind) const;
  const ReferenceTable& references() const { return references_; }

  /// Triggers for the groups, and a mention for each `group/version` that is left behind.
  void add_search_terms(SearchTerms& terms) const;

 private:
  void add_entry(const Rule& rule, const Node& entry, std::string_view to, StepReader& reader);
  /// Where several rules could speak for a shared group, the first in the catalog does.
  bool is_earlier(const Rule* a, const Rule* b) const;

  /// Whether the text around a `group/version` shows that it is meant for a kind that is current
  /// there.
  bool is_for_current_kind(std::string_view text, Span match) const;

  Rules rules_;
  ReferenceTable references_;
  std::unordered_map<std::string_view, std::vector<Conversion>> by_kind_;
  std::vector<Mention> mentions_;
  std::size_t stages_ = 0;
};

/// The selected rules of the shape `conversion`.
Rules conversion_rules(const Selection& selection);

/// Each kind that any conversion rule names, selected or not, with its groups.
using KnownKinds = std::unordered_map<std::string_view, std::vector<std::string_view>>;
KnownKinds known_kinds(const Catalog& catalog);

}  // namespace migrate
