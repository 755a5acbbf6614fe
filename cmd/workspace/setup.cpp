#include "cmd/workspace/setup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "cmd/system/files.hpp"
#include "cmd/terminal/text.hpp"
#include "cmd/workspace/config.hpp"
#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/registry.hpp"

namespace migrate::cli {
namespace {

std::size_t position_among(std::string_view key, const std::string& value,
                           const std::vector<std::string>& choices) {
  const auto found = std::find(choices.begin(), choices.end(), value);
  if (found == choices.end()) {
    throw OptionError(unknown_name(fmt::format("{} value", key), value, choices));
  }
  return static_cast<std::size_t>(found - choices.begin());
}

/// Takes every spelling that Kubernetes' YAML does.
bool read_switch(std::string_view key, const std::string& value) {
  if (one_of(lowercase(value), {"true", "yes", "on", "y"})) return true;
  if (one_of(lowercase(value), {"false", "no", "off", "n"})) return false;
  throw OptionError(fmt::format("{} must be true or false, not \"{}\"", key, value));
}

int read_verbosity(const std::string& text) {
  int level = -1;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, level).ptr != end || level < 0) {
    throw OptionError(fmt::format("set-verbosity needs a number from 0 up, not \"{}\"", text));
  }
  return level;
}

}  // namespace

Flag rules_flag() {
  return {.name = "rules",
          .value = "FILE",
          .completes = Completes::Paths,
          .help = "Also load the rules in this file. Repeatable."};
}

Flags selection_flags() {
  return {
      {.name = "to",
       .value = "PRODUCT=RELEASE",
       .completes = Completes::Releases,
       .help = "The target, such as karmada=v1.17 or capi=v1beta2. Nothing past it is rewritten. "
               "The version command shows the defaults. Repeatable."},
      {.name = "from",
       .value = "PRODUCT=RELEASE",
       .completes = Completes::Releases,
       .help = "The running release, such as karmada=v1.9.3. It turns on the rules that keep an "
               "old default. Repeatable."},
      {.name = "only",
       .value = "GLOB",
       .completes = Completes::RuleIds,
       .help = "Run only the rules whose id matches. Repeatable."},
      {.name = "skip",
       .value = "GLOB",
       .completes = Completes::RuleIds,
       .help = "Leave out the rules whose id matches. Repeatable."},
      {.name = "unsafe",
       .help = "Also apply fixes that can cost something. Those change an API group, rename "
               "machine templates, delete key material, remove a flag that still delays evictions, "
               "or raise a Go dependency whose changes are not checked."},
      {.name = "pins",
       .help = "Also raise the pinned versions of charts, images and downloads to the target's "
               "newest known patch release."},
      {.name = "set-verbosity",
       .value = "N",
       .help = "Force this log level on every Karmada component."},
      rules_flag(),
  };
}

Flag exclude_flag() {
  return {.name = "exclude",
          .value = "GLOB",
          .completes = Completes::Paths,
          .help = "Leave these paths alone. The syntax is that of .gitignore. Repeatable."};
}

Flag fail_on_flag() {
  return {
      .name = "fail-on",
      .choices = {"manual", "fix", "never"},
      .help = "What makes the exit code non-zero. With fix, findings that need a person do not."};
}

Flag secrets_flag() {
  return {.name = "show-secrets",
          .help = "Print Secret data, private keys, passwords and tokens instead of masking them."};
}

Setup::Setup(Arguments arguments, Masking masking)
    : arguments_(std::move(arguments)), scope_(arguments_.operands), config_(config_file(scope_)) {
  scope_.add_own_file(scope_.absolute(kConfigName));
  load_rules();
  for_each_value("exclude", [&](const std::string& pattern, bool typed) {
    typed ? scope_.exclude_typed(pattern) : scope_.exclude(pattern);
  });
  for_each_value("fail-on", [&](const std::string& value, bool /*typed*/) {
    fail_on_ = static_cast<FailOn>(position_among("fail-on", value, fail_on_flag().choices));
  });
  Options options = read_options();
  named_ = options.to;
  named_.insert(options.from.begin(), options.from.end());
  options.masking = arguments_.is_on("show-secrets") ? Masking::Off : masking;
  selection_.emplace(catalog_, std::move(options));
  check_user_rules(*selection_);
}

void Setup::for_each_value(std::string_view key,
                           const std::function<void(const std::string&, bool)>& use) const {
  for (const Config::Value& value : config_.values()) {
    try {
      if (value.key == key) use(value.text, false);
    } catch (const OptionError& error) {
      throw CatalogError(*value.node, error.what());
    }
  }
  for (const std::string& value : arguments_.values(key)) use(value, true);
}

void Setup::load_rules() {
  std::set<std::string> named;
  std::set<std::string> loaded;
  for_each_value("rules", [&](const std::string& written, bool typed) {
    const std::string file = typed || written.starts_with('/') ? written : scope_.display(written);
    if (!named.insert(file).second) return;
    std::string text = typed ? read_file(file) : read_repository_file(scope_, written);
    if (!loaded.insert(text).second) return;
    const std::string& name = rule_files_.emplace_back(file);
    catalog_.add({name, rule_files_.emplace_back(std::move(text))});
    scope_.add_own_file(file);
  });
}

std::vector<std::string> Setup::rule_patterns(std::string_view key) const {
  std::set<std::string> patterns;
  std::set<std::string_view> seen;
  for_each_value(key, [&](const std::string& list, bool typed) {
    if (!typed && arguments_.has(key)) return;
    for (const std::string_view item : split(list, ',')) {
      if (!typed && !seen.insert(item).second) continue;
      std::string pattern = read_rule_pattern(catalog_, trim(item));
      // Asking for a rule by its id wins over a file that skips it.
      if (typed || !arguments_.has("only") || !has(rule_patterns("only"), pattern)) {
        patterns.insert(std::move(pattern));
      }
    }
  });
  return {patterns.begin(), patterns.end()};
}

Options Setup::read_options() const {
  Options options{
      .only = rule_patterns("only"), .skip = rule_patterns("skip"), .ignores = ignores_of(config_)};
  for_each_value("to", [&](const std::string& value, bool /*typed*/) {
    read_releases(catalog_, value, options.to);
  });
  for_each_value("from", [&](const std::string& value, bool /*typed*/) {
    read_releases(catalog_, value, options.from);
  });
  for_each_value("set-verbosity", [&](const std::string& value, bool /*typed*/) {
    options.verbosity = read_verbosity(value);
  });
  bool unsafe = false;
  for_each_value("unsafe", [&](const std::string& value, bool /*typed*/) {
    unsafe = read_switch("unsafe", value);
  });
  options.pins = arguments_.is_on("pins");
  if (unsafe) options.unsafe = Unsafe::Apply;
  if (arguments_.is_on("interactive")) options.unsafe = Unsafe::Offer;
  return options;
}

bool Setup::weakens_check(const Config::Value& value) const {
  if (one_of(value.key, {"exclude", "rules"})) return true;
  if (one_of(value.key, {"only", "skip"})) return !arguments_.has(value.key);
  if (value.key == "fail-on") return !arguments_.has(value.key) && fail_on_ != FailOn::Manual;
  if (!one_of(value.key, {"to", "from"})) return false;
  Releases releases;
  read_releases(catalog_, value.text, releases);
  return std::ranges::any_of(releases, [&](const auto& each) {
    const auto& [name, release] = each;
    // Past a release, the rules for the upgrade to it are off.
    if (value.key == "from") return selection_->from(name) == release;
    const Product& product = *catalog_.product(name);
    return selection_->to(name) == release && release < product.release_of(product.default_target);
  });
}

std::vector<std::string> Setup::weakening_settings() const {
  std::map<std::string_view, std::vector<std::string>> values;
  for (const Config::Value& value : config_.values()) {
    if (weakens_check(value)) values[value.key].push_back(value.text);
  }
  for (const IgnoreEntry& ignore : config_.ignores()) values["ignore"].push_back(ignore.rule);
  std::vector<std::string> settings;
  settings.reserve(values.size());
  for (const auto& [key, texts] : values) {
    settings.push_back(fmt::format("{}: {}", key, first_few(texts, 3)));
  }
  return settings;
}

std::string Setup::command_line(std::string_view words,
                                const std::vector<std::string_view>& without) const {
  std::string line = fmt::format("{} {}", kProgram, words);
  for (const Flag& flag : selection_flags() + Flags{exclude_flag()}) {
    if (has(without, flag.name)) continue;
    for (const std::string& value : arguments_.values(flag.name)) {
      line += fmt::format(" --{}", flag.name);
      if (flag.takes_value()) line += ' ' + shell_quoted(value);
      if (!flag.takes_value() && value != "true") line += "=false";
    }
  }
  for (const std::string& path : arguments_.operands) {
    line += ' ' + shell_quoted(path.starts_with('-') ? "./" + path : path);
  }
  return line;
}

}  // namespace migrate::cli
