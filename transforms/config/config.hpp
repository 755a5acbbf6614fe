#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/catalog/options.hpp"
#include "transforms/core/encoding.hpp"
#include "transforms/model/results.hpp"
#include "transforms/syntax/tree/source.hpp"

namespace migrate {

constexpr std::string_view kConfigName = ".karmada-migrate.yaml";

/// An ignore for one finding, which it knows by a fingerprint.
struct Acknowledgement {
  std::string rule;
  /// From the root.
  std::string file;
  /// Manual for a finding that a person has seen, and Fix for a change that one has declined.
  Level level = Level::Manual;
  std::string fingerprint;
  /// Where it is written, if it is.
  const Node* entry = nullptr;
  std::uint32_t line = 1;
};

/// The contents of .karmada-migrate.yaml. Its keys are the names of the flags, so its values are
/// kept as text and go through the same code as theirs.
class Config {
 public:
  struct Value {
    std::string_view key;
    std::string text;
    /// For the place of an error.
    const Node* node = nullptr;
  };

  /// The file's path is what errors call it. Throws CatalogError, with the line of the mistake.
  explicit Config(File file);

  /// A list gives one value for each item, and a map one `key=value` for each entry.
  const std::vector<Value>& values() const { return values_; }
  /// The ignores for the engine: all but the acknowledged manual findings. Their `covers` is unset.
  const std::vector<IgnoreEntry>& ignores() const { return ignores_; }
  const std::vector<Acknowledgement>& acknowledged() const { return acknowledged_; }

  /// The file with these ignores added and removed. All else keeps its bytes, and so does an entry
  /// that holds a reason or a comment.
  Rewrite with_ignores(const std::vector<Acknowledgement>& added,
                       const std::vector<const Acknowledgement*>& removed) const;

 private:
  std::string text_of(const Node& node);
  std::string path_pattern(const Node& node);
  void add(const Node& entry);
  void add_ignore(const Node& entry, std::uint32_t line);

  Source source_;
  const Node* root_ = &Node::missing();
  /// The bytes of values that may still be read. Aliases could multiply them without end.
  std::size_t allowance_;
  std::vector<Value> values_;
  std::vector<IgnoreEntry> ignores_;
  std::vector<Acknowledgement> acknowledged_;
};

}  // namespace migrate
