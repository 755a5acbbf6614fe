#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/core/interned.hpp"
#include "transforms/syntax/tree/node.hpp"

namespace migrate {

/// How a new scalar value is to be read.
enum class ValueType : std::uint8_t {
  String,   ///< Quoted wherever plain text would mean something else.
  Bare,     ///< A number or boolean, never quoted in YAML or JSON.
  AsFound,  ///< Quoted only if the old value was.
};

/// One operation on the tree. It says what changes; the printers decide which bytes do.
struct Edit {
  enum class Op : std::uint8_t {
    Set,      ///< The scalar `node` gets the value `text`.
    Splice,   ///< `span` of the scalar's value becomes `text`.
    Rename,   ///< The entry `node` gets the key `text`.
    Remove,   ///< `node` leaves its parent.
    Place,    ///< `node`, old or inserted, goes under `parent` with the key `text`, behind `after`.
    Relist,   ///< The map `node` becomes a list.
    Enclose,  ///< The entry `node` goes into a Go template block with the head `text`.
    Inherit,  ///< The inserted `node` gets the template conditions that hold at `span`.
    Rewrite,  ///< The bytes at `span`, which render as part of `node`, become the actions `text`.
  };

  Op op = Op::Set;
  ValueType type = ValueType::String;
  /// Edits are applied in the order of their stages, so a later release builds on an earlier one.
  std::uint8_t stage = 0;
  const Node* node = nullptr;
  const Node* parent = nullptr;
  /// Null means last; `parent` itself means first.
  const Node* after = nullptr;
  Span span;
  Interned text;

  friend bool operator==(const Edit&, const Edit&) = default;
};

/// A list of edits, in any language and any number of files.
class Edits : public std::vector<Edit> {
 public:
  void set(const Node& scalar, Interned value, ValueType type = ValueType::String);
  /// Replaces part of `scalar.text()`. Splices of one scalar must not overlap.
  void splice(const Node& scalar, Span part, std::string_view text);
  void rename(const Node& entry, std::string_view key);
  /// A YAML or JSON collection that this empties becomes `{}` or `[]`.
  void remove(const Node& entry);
  /// `key` is "" under a list.
  void move(const Node& entry, const Node& parent, std::string_view key,
            const Node* after = nullptr);
  /// Adds a scalar to a map, a list, a command or a comma-separated list. `key` is "" except in a
  /// map. A null `parent` value becomes a collection.
  const Node& insert(const Node& parent, std::string_view key, std::string_view value,
                     ValueType type = ValueType::String, const Node* after = nullptr);
  /// Adds an empty map or list to fill. In a list, `key` only tells it from other new items.
  const Node& insert(const Node& parent, std::string_view key, Kind kind,
                     const Node* after = nullptr);
  /// Sets the scalar at a dotted path below `map`, adding whatever is missing on the way.
  void put(const Node& map, std::string_view path, std::string_view value,
           ValueType type = ValueType::String);
  void relist(const Node& map);

  // For Go templates.
  /// `head` is such as `if .Values.a`. A later block goes around an earlier one.
  void enclose(const Node& entry, std::string_view head);
  /// `offset` counts in the region of `inserted`.
  void inherit(const Node& inserted, std::size_t offset);
  /// `actions` must write no entry that the parser would see.
  void rewrite(const Node& holder, Span bytes, std::string_view actions);
};

/// Thrown by a printer that cannot write an edit safely.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace migrate
