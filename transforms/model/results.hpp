#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/core/encoding.hpp"
#include "transforms/core/line_index.hpp"
#include "transforms/core/text_edit.hpp"
#include "transforms/model/diagnostics.hpp"

namespace migrate {

struct Finding {
  const Rule* rule = nullptr;
  Level level = Level::Fix;
  /// Relative to the repository's root.
  std::string_view path;
  Position begin;
  /// One past the last character.
  Position end;
  /// What is wrong here. The rule's `why` and `action` say the rest.
  Interned message;
  /// The change that it belongs to: every fix has one, and so has a note about that change.
  std::optional<std::uint32_t> change;
  /// Its bytes in the file.
  Span span;
};

/// Edits that are accepted or declined as one.
struct Change {
  const Rule* rule = nullptr;
  /// Positions in Migration::findings, the main one first.
  std::vector<std::size_t> findings;
  /// What it can cost, if anything. See Unsafe.
  Interned risk;
  /// Unlike its position, this stays the same when other changes are withheld.
  std::uint32_t id = 0;
};

/// An outside check's objection to a change.
struct Veto {
  std::uint32_t change_id = 0;
  /// The end of "left as it is because ...".
  std::string reason;
};

struct Skipped {
  std::string_view path;
  std::string reason;
};

/// A file before and after. Both texts are decoded.
struct Rewrite {
  std::string_view path;
  Encoding encoding = Encoding::Bytes;
  std::string_view before;
  /// In order and without overlaps.
  TextEdits edits;
  /// False spares an output the search for them.
  bool may_hold_secrets = true;

  std::string after() const { return apply_edits(before, edits); }
  std::string stored_before() const { return encode(std::string(before), encoding); }
  std::string stored_after() const { return encode(after(), encoding); }
};

}  // namespace migrate
