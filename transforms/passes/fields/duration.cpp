#include "transforms/passes/fields/duration.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "transforms/core/text.hpp"

namespace migrate {

std::optional<std::int32_t> duration_seconds(std::string_view text) {
  static constexpr std::array<std::pair<std::string_view, double>, 8> kNanoseconds = {
      {{"ns", 1},
       {"us", 1e3},
       {"µs", 1e3},
       {"μs", 1e3},
       {"ms", 1e6},
       {"s", 1e9},
       {"m", 60e9},
       {"h", 3600e9}}};
  if (text == "0") return 0;
  if (text.empty()) return {};
  double total = 0;
  while (!text.empty()) {
    const std::string_view number = text.substr(0, text.find_first_not_of("0123456789."));
    text.remove_prefix(number.size());
    const std::string_view name = text.substr(0, text.find_first_of("0123456789."));
    text.remove_prefix(name.size());
    const auto* unit = std::find_if(kNanoseconds.begin(), kNanoseconds.end(),
                                    [&](const auto& known) { return known.first == name; });
    const auto dots = std::count(number.begin(), number.end(), '.');
    if (unit == kNanoseconds.end() || dots > 1 || number.empty() || number == ".") return {};
    // Digits first and one division last, so that 0.1h is exactly 360 seconds.
    double digits = 0;
    double scale = 1;
    for (std::size_t i = 0; i < number.size(); ++i) {
      if (number[i] != '.') digits = (digits * 10) + (number[i] - '0');
      if (dots == 1 && i > number.find('.')) scale *= 10;
    }
    total += digits * unit->second / scale;
  }
  return static_cast<std::int32_t>(
      std::min<double>(std::numeric_limits<std::int32_t>::max(), total / 1e9));
}

}  // namespace migrate
