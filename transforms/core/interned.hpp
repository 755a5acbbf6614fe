#pragma once

#include <bit>
#include <compare>
#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

namespace migrate {

/// Text that is stored once, however often it is made, and stays until the program ends. It is for
/// what a large run says over and over: messages, kinds, new keys and values. Any thread may make
/// it.
class Interned {
 public:
  Interned() = default;
  template <std::convertible_to<std::string_view> Text>
  Interned(const Text& text) : text_(intern(text)) {}  // NOLINT(*-explicit-*)

  std::string_view view() const { return text_ == nullptr ? std::string_view() : *text_; }
  operator std::string_view() const { return view(); }  // NOLINT(*-explicit-*)
  bool empty() const { return text_ == nullptr; }

  /// The same for the same text, but not from one run to the next.
  std::uintptr_t id() const { return std::bit_cast<std::uintptr_t>(text_); }

  /// For fmt.
  friend std::string_view format_as(const Interned& text) { return text.view(); }

  bool operator==(const Interned&) const = default;
  std::strong_ordering operator<=>(const Interned& other) const {
    return *this == other ? std::strong_ordering::equal : view() <=> other.view();
  }

 private:
  /// Null for "".
  static const std::string* intern(std::string_view text);

  const std::string* text_ = nullptr;
};

}  // namespace migrate
