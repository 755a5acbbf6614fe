#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "transforms/core/interned.hpp"
#include "transforms/views/files/object.hpp"

namespace re2 {
class RE2;
}

namespace migrate {

/// The answer to a question about another file. A maybe can block an edit, and never justifies one.
/// The lesser of two answers is the answer to both questions together.
enum class Answer : std::uint8_t { No, Maybe, Yes };

/// What an object can be selected by, as the layers of a build have left it so far.
struct Identity {
  /// A label or an annotation that a layer sets. Without a value, the layer removes it.
  struct Tag {
    std::string_view group;
    Interned key;
    const Node* value = nullptr;
  };

  explicit Identity(const Object& original)
      : object(&original), names{original.name}, namespaces{original.name_space} {}

  const Object* object;
  /// The first is the original, and the last is the current one.
  std::vector<Interned> names;
  std::vector<Interned> namespaces;
  std::vector<Tag> tags;
  /// Something that is not modelled may have changed its name, namespace or version; or its tags.
  bool may_be_renamed = false;
  bool may_be_retagged = false;
};

/// A field of a kustomize selector: an anchored Go regular expression. An empty one matches
/// anything.
class FieldPattern {
 public:
  explicit FieldPattern(std::string_view text = "");

  std::string_view text() const { return text_; }
  Answer matches(std::string_view value) const;

 private:
  std::string_view text_;
  std::shared_ptr<const re2::RE2> expression_;
};

/// Whether a selector's field is a regular expression rather than a name.
bool is_pattern(std::string_view field);

/// A patch's target, a merge patch's own header, a replacement's selector or a policy's.
class Selector {
 public:
  /// Reads `group` and `version`, or `apiVersion`, and the names beside them or in `metadata`.
  explicit Selector(const Node& map);

  /// Leaves the version out. Kustomize tries a target on the original and the current name, and
  /// everything else on each name that the object has had.
  Answer selects(const Identity& identity, bool is_target) const;
  Answer selects_version(const Identity& identity) const;

  FieldPattern group;
  FieldPattern version;
  FieldPattern kind;
  FieldPattern name;
  FieldPattern name_space;

 private:
  /// One term of a label or annotation selector. Without values, it asks whether the key exists.
  struct Requirement {
    std::string_view group;
    std::string_view key;
    std::vector<std::string_view> values;
    bool is_negated = false;
  };

  void read_terms(std::string_view tag_group, std::string_view text);
  static Answer meets(const Identity& identity, const Requirement& requirement);

  std::vector<Requirement> requirements_;
  bool is_understood_ = true;
};

}  // namespace migrate
