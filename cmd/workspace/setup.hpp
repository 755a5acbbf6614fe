#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cmd/arguments/command.hpp"
#include "cmd/workspace/scope.hpp"
#include "transforms/catalog/selection.hpp"
#include "transforms/config/config.hpp"

namespace migrate::cli {

/// The flags that Setup reads, in groups for commands to choose from.
Flag rules_flag();
/// --to, --from, --only, --skip, --unsafe, --set-verbosity and --rules.
Flags selection_flags();
Flag exclude_flag();
Flag fail_on_flag();
/// Only the command line can give it, never a file of the repository.
Flag secrets_flag();

enum class FailOn : std::uint8_t { Manual, Fix, Never };

/// What the flags and .karmada-migrate.yaml ask for. Flags win.
class Setup {
 public:
  /// The operands are the PATHs. Throws for any mistake in the flags, the file or a rule file.
  /// `masking` holds unless --show-secrets is given.
  explicit Setup(Arguments arguments, Masking masking = Masking::Files);

  const Arguments& arguments() const { return arguments_; }
  const Scope& scope() const { return scope_; }
  const Config& config() const { return config_; }
  const Catalog& catalog() const { return catalog_; }
  const Selection& selection() const { return *selection_; }
  /// Whether --to or --from, or the file, has a release for this product.
  bool names(std::string_view product) const { return named_.contains(product); }
  FailOn fail_on() const { return fail_on_; }
  Masking masking() const { return selection_->options().masking; }

  /// The settings from the file that can make a check pass which would fail without them, each as
  /// `key: values`.
  std::vector<std::string> weakening_settings() const;

  /// A command for the user to type next: `words`, then this run's PATHs and those of its flags
  /// that choose rules and files, but for the ones in `without`.
  std::string command_line(std::string_view words,
                           const std::vector<std::string_view>& without = {}) const;

 private:
  /// Calls `use` with the key's values: the file's, then the flags'. Errors get their place.
  void for_each_value(std::string_view key,
                      const std::function<void(const std::string&, bool typed)>& use) const;
  void load_rules();
  bool weakens_check(const Config::Value& value) const;
  std::vector<std::string> rule_patterns(std::string_view key) const;
  Options read_options() const;

  Arguments arguments_;
  Scope scope_;
  Config config_;
  /// Names and texts of rule files, which the catalog points into.
  std::deque<std::string> rule_files_;
  Catalog catalog_;
  std::optional<Selection> selection_;
  Releases named_;
  FailOn fail_on_ = FailOn::Manual;
};

}  // namespace migrate::cli
