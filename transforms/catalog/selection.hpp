#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "transforms/catalog/options.hpp"

namespace migrate {

/// The rules that run for some options.
class Selection {
 public:
  /// Throws OptionError for a pattern that matches no rule, or an upgrade that runs backwards.
  Selection(const Catalog& catalog, Options options);

  const Catalog& catalog() const { return *catalog_; }
  /// With every default target filled in.
  const Options& options() const { return options_; }
  const std::vector<const Rule*>& rules() const { return rules_; }
  bool runs(const Rule& rule) const;
  /// Rules that stay off only because the running release is unknown.
  const std::vector<const Rule*>& waiting_for_from() const { return waiting_for_from_; }

  std::optional<Version> to(std::string_view product) const;
  std::optional<Version> from(std::string_view product) const;
  /// Whether the upgrade is known to go from before `release` to it or later.
  bool crosses(std::string_view product, Version release) const;
  /// Whether `--only` names the rule.
  bool is_requested(const Rule& rule) const;

 private:
  bool is_due(const Rule& rule) const;

  const Catalog* catalog_;
  Options options_;
  std::vector<const Rule*> rules_;
  std::vector<const Rule*> waiting_for_from_;
};

}  // namespace migrate
