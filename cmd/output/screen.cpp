#include "cmd/output/screen.hpp"

#include <fmt/format.h>

#include "cmd/system/process.hpp"
#include "cmd/terminal/text.hpp"

namespace migrate::cli {
namespace {

bool wants_color(const std::string& choice, bool terminal) {
  if (choice != "auto") return choice == "always";
  return terminal && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
}

}  // namespace

Flag color_flag() {
  return {.name = "color",
          .choices = {"auto", "always", "never"},
          .help = "When to use colour. With auto, on a terminal unless NO_COLOR is set."};
}

Screen::Screen(Stream stream, const Arguments& arguments)
    : stream_(stream),
      terminal_(is_terminal(stream)),
      color_(wants_color(arguments.value("color", "auto"), terminal_)) {}

std::string Screen::paint(Ink ink, std::string_view text) const {
  if (!color_) return printable(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), printable(text));
}

void Screen::spill(std::string& text) const {
  if (text.size() < std::size_t{1} << 16U) return;
  print(text);
  text.clear();
}

void Screen::warn(std::string_view message) const {
  print(fmt::format("{} {}\n", paint(Ink::Yellow, "warning:"), printable(message)));
}

}  // namespace migrate::cli
