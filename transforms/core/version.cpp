#include "transforms/core/version.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>

#include "transforms/core/text.hpp"

namespace migrate {

std::optional<Version> Version::parse(std::string_view text) {
  if (text.starts_with('v')) text.remove_prefix(1);
  const auto parts = split(text.substr(0, text.find_first_of("-+")), '.');
  std::array<int, 3> numbers{};
  if (parts.size() < 2 || parts.size() > numbers.size()) return {};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const char* end = parts[i].data() + parts[i].size();
    const auto read = std::from_chars(parts[i].data(), end, numbers.at(i));
    if (read.ec != std::errc{} || read.ptr != end) return {};
  }
  return Version{numbers[0], numbers[1], numbers[2]};
}

std::string Version::text() const {
  return patch == 0 ? fmt::format("v{}.{}", major, minor)
                    : fmt::format("v{}.{}.{}", major, minor, patch);
}

std::string Version::number() const { return fmt::format("{}.{}.{}", major, minor, patch); }

}  // namespace migrate
