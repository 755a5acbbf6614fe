#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/syntax/tree/source.hpp"
#include "transforms/views/pins/pins.hpp"

namespace migrate {

/// The pins of one product that take their version from the same bytes.
struct SharedPin {
  std::span<const Pin* const> pins;
  /// The variable that those bytes define, and where the file reads it.
  std::string_view variable;
  std::vector<Span> variable_uses;

  /// How many places take their version from here.
  std::size_t uses() const;
  bool has_form(Pin::Form form) const;
};

/// Finds what keeps the pins of one product in one file from being raised.
class PinObstacles {
 public:
  /// `names` are words, in lower case, that show a name or a line to be about the product.
  PinObstacles(const Source& source, std::span<const std::string_view> names);

  /// The end of "left as it is because ...", or "" when the version can be changed by itself.
  std::string find(const SharedPin& pin) const;
  bool names_product(std::string_view text) const;

 private:
  bool is_beside_digest(Span place) const;
  bool serves_other_things(const SharedPin& pin) const;
  bool holds_checksum() const;

  const Source* source_;
  std::span<const std::string_view> names_;
  /// Tags that share their map with a digest, in order.
  std::vector<Span> tags_with_digest_;
  bool has_checksum_;
  bool has_download_;
};

}  // namespace migrate
