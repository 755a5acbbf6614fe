#include "transforms/core/version_range.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

#include "transforms/core/text.hpp"

namespace migrate {
namespace {

constexpr Version kNoLimit{std::numeric_limits<int>::max()};

/// A version whose last numbers may be left out or written as wildcards.
struct Partial {
  std::array<int, 3> numbers{};
  std::size_t given = 0;

  Version first() const { return {numbers[0], numbers[1], numbers[2]}; }
  /// The first release that differs within the leading `count` numbers.
  Version past(std::size_t count) const {
    if (count == 0) return kNoLimit;
    if (count == 1) return {numbers[0] + 1};
    return count == 2 ? Version{numbers[0], numbers[1] + 1}
                      : Version{numbers[0], numbers[1], numbers[2] + 1};
  }
};

std::optional<Partial> read_partial(std::string_view text) {
  constexpr std::size_t kDigits = 6;
  if (text.starts_with('v')) text.remove_prefix(1);
  Partial partial;
  for (const std::string_view part : split(text.substr(0, text.find_first_of("-+")), '.')) {
    if (one_of(part, {"x", "X", "*"})) break;
    const bool is_number =
        !part.empty() && part.size() <= kDigits && std::ranges::all_of(part, is_digit);
    if (!is_number || partial.given == partial.numbers.size()) return {};
    std::from_chars(part.data(), part.data() + part.size(), partial.numbers.at(partial.given++));
  }
  return partial;
}

}  // namespace

std::optional<VersionRange::Interval> VersionRange::read_comparison(std::string_view sign,
                                                                    std::string_view number) {
  const std::optional<Partial> version = read_partial(number);
  if (!version) return {};
  const Version first = version->first();
  const Version past = version->past(version->given);
  if (one_of(sign, {"", "="})) return Interval{first, past};
  if (sign == "!=") return Interval{{}, kNoLimit};
  if (sign == ">") return Interval{past, kNoLimit};
  if (sign == "<") return Interval{{}, first};
  if (one_of(sign, {">=", "=>"})) return Interval{first, kNoLimit};
  if (one_of(sign, {"<=", "=<"})) return Interval{{}, past};
  if (!one_of(sign, {"~", "~>", "^"})) return {};
  const std::size_t fixed = sign == "^" && first.major > 0 ? 1 : 2;
  return Interval{first, version->past(std::min(fixed, version->given))};
}

std::optional<VersionRange::Interval> VersionRange::read_conjunction(std::string_view text) {
  std::string terms = replace_all(text, ",", " ");
  if (contains(terms, " - ")) terms = ">=" + replace_all(terms, " - ", " <=");
  Interval all{{}, kNoLimit};
  for (std::string_view rest = trim(terms); !rest.empty(); rest = trim(rest)) {
    const std::string_view sign = rest.substr(0, rest.find_first_not_of("<>=!~^"));
    rest = trim(rest.substr(sign.size()));
    const std::string_view number = rest.substr(0, rest.find(' '));
    rest.remove_prefix(number.size());
    const std::optional<Interval> one = read_comparison(sign, number);
    if (!one) return {};
    all = {std::max(all.begin, one->begin), std::min(all.end, one->end)};
  }
  return all;
}

std::optional<VersionRange> VersionRange::parse(std::string_view text) {
  VersionRange range;
  for (const std::string_view alternative : split(text, '|')) {
    if (trim(alternative).empty()) continue;
    const std::optional<Interval> interval = read_conjunction(alternative);
    if (!interval) return {};
    if (interval->begin < interval->end) range.intervals_.push_back(*interval);
  }
  if (range.intervals_.empty()) return {};
  return range;
}

std::optional<VersionRange> VersionRange::parse_interval(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == npos) return {};
  const auto first = dots == 0 ? Version{} : Version::parse(text.substr(0, dots));
  const auto end = text.ends_with("..") ? kNoLimit : Version::parse(text.substr(dots + 2));
  if (!first || !end) return {};
  VersionRange range;
  range.intervals_.push_back({*first, *end});
  return range;
}

bool VersionRange::holds(Version release) const {
  return std::ranges::any_of(
      intervals_, [&](const Interval& one) { return one.begin <= release && release < one.end; });
}

std::optional<Version> VersionRange::exact() const {
  const Version first = lowest();
  if (reaches({first.major, first.minor, first.patch + 1})) return {};
  return first;
}

Version VersionRange::lowest() const {
  return std::ranges::min(intervals_, {}, &Interval::begin).begin;
}

bool VersionRange::reaches(Version release) const {
  return std::ranges::any_of(intervals_, [&](const Interval& one) { return release < one.end; });
}

}  // namespace migrate
