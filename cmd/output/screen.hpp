#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cmd/arguments/command.hpp"
#include "cmd/system/streams.hpp"

namespace migrate::cli {

/// The values are the terminal's own codes.
enum class Ink : std::uint8_t { Bold = 1, Dim = 2, Red = 31, Green = 32, Yellow = 33, Cyan = 36 };

Flag color_flag();

/// Standard output or error, and how text is to look there.
class Screen {
 public:
  /// Goes by --color, NO_COLOR, TERM and whether the stream is a terminal.
  Screen(Stream stream, const Arguments& arguments);

  bool has_color() const { return color_; }
  /// Whether a person reads it, rather than a program that needs exact bytes.
  bool is_for_people() const { return color_ || terminal_; }
  /// Makes the text printable, and colours it if colour is on.
  std::string paint(Ink ink, std::string_view text) const;
  void print(std::string_view text) const { cli::print(stream_, text); }
  /// Prints and clears `text` once there is a good deal of it, so that long output is never held
  /// whole. The caller prints what is left.
  void spill(std::string& text) const;
  void warn(std::string_view message) const;

 private:
  Stream stream_;
  bool terminal_;
  bool color_;
};

}  // namespace migrate::cli
