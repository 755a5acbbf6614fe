#include "cmd/workspace/config.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <set>
#include <stdexcept>

#include "cmd/workspace/patterns.hpp"
#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

class ConfigReader {
 public:
  explicit ConfigReader(std::string name) : name_(std::move(name)) {}

  Config read(const std::string& text) {
    YAML::Node root;
    try {
      root = YAML::Load(text);
    } catch (const YAML::Exception& error) {
      throw std::runtime_error(fmt::format("{}: {}", place(error.mark), error.msg));
    }
    if (root.IsNull()) return {};
    // A file for a later version may well have keys that are unknown here.
    if (root.IsMap() && root["version"] && root["version"].Scalar() != "1") {
      fail(root["version"], "this release reads only version 1 of the file");
    }
    check_keys(root, {"version", "to", "from", "only", "skip", "exclude", "unsafe", "fail-on",
                      "set-verbosity", "rules", "ignore"});
    for (const auto& entry : root) add(entry.first.Scalar(), entry.second);
    return std::move(config_);
  }

 private:
  std::string place(const YAML::Mark& mark) const {
    return fmt::format("{}:{}", name_, std::max(mark.line, 0) + 1);
  }

  [[noreturn]] void fail(const YAML::Node& node, const std::string& what) const {
    throw std::runtime_error(fmt::format("{}: {}", place(node.Mark()), what));
  }

  void check_keys(const YAML::Node& map, const std::vector<std::string>& keys) const {
    if (!map.IsMap()) fail(map, fmt::format("expected a map with keys such as {}", keys.front()));
    std::set<std::string> seen;
    for (const auto& entry : map) {
      const std::string& key = entry.first.Scalar();
      if (!has(keys, key)) fail(entry.first, unknown_name("key", key, keys));
      if (!seen.insert(key).second) fail(entry.first, fmt::format("the key \"{}\" repeats", key));
    }
  }

  std::string text_of(const YAML::Node& node) const {
    if (!node.IsScalar()) fail(node, "expected a single value");
    return node.Scalar();
  }

  static std::vector<YAML::Node> items_of(const YAML::Node& node) {
    if (!node || node.IsNull()) return {};
    if (!node.IsSequence()) return {node};
    return {node.begin(), node.end()};
  }

  void add(const std::string& key, const YAML::Node& value) {
    if (value.IsMap() && one_of(key, {"to", "from"})) {
      for (const auto& entry : value) {
        config_.values.push_back(
            {key, text_of(entry.first) + '=' + text_of(entry.second), place(entry.first.Mark())});
      }
      return;
    }
    for (const YAML::Node& item : items_of(value)) {
      if (key == "ignore") {
        add_ignore(item);
      } else {
        config_.values.push_back({key, text_of(item), place(item.Mark())});
      }
    }
  }

  void add_ignore(const YAML::Node& entry) {
    check_keys(entry, {"rule", "path", "reason"});
    if (!entry["rule"]) fail(entry, "an ignore needs a rule");
    IgnoreEntry ignore{.rule = text_of(entry["rule"]),
                       .file = std::string(kConfigName),
                       .line = static_cast<std::uint32_t>(entry.Mark().line + 1)};
    if (entry["path"]) {
      Patterns paths;
      for (const YAML::Node& path : items_of(entry["path"])) paths.add(text_of(path));
      ignore.covers = [paths](std::string_view path) { return paths.covers(path); };
    }
    config_.ignores.push_back(std::move(ignore));
  }

  std::string name_;
  Config config_;
};

}  // namespace

Config read_config(const std::string& text, const std::string& name) {
  return ConfigReader(name).read(text);
}

}  // namespace migrate::cli
