#include "transforms/model/value_test.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string>

#include "transforms/core/text.hpp"

namespace migrate {
namespace {

using Check = ValueTest::Check;

std::optional<double> number_in(std::string_view text) {
  const std::string digits(text);
  char* end = nullptr;
  const double number = std::strtod(digits.c_str(), &end);
  return digits.empty() || *end != '\0' ? std::nullopt : std::optional(number);
}

bool is_dns_subdomain(std::string_view name) {
  constexpr std::size_t kLongest = 253;
  const auto labels = split(name, '.');
  return name.size() <= kLongest &&
         std::all_of(labels.begin(), labels.end(), [](std::string_view label) {
           return !label.empty() && !label.starts_with('-') && !label.ends_with('-') &&
                  label.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == npos;
         });
}

bool fits(Check check, std::string_view operand, std::string_view value) {
  if (check == Check::Is || check == Check::IsNot) return operand == value;
  if (check == Check::Contains) return contains_word(value, operand);
  return glob_match(operand, value) || (check == Check::IsFlagValue && same_value(operand, value));
}

}  // namespace

void ValueTest::add(Check check, const Params& params, std::string_view key) {
  if (params.texts(key).empty()) return;
  if (check == Check::LongerThan || check == Check::AtLeast) {
    const std::optional<double> limit = number_in(params.text(key));
    if (!limit) throw CatalogError(params[key], fmt::format("\"{}\" must be a number", key));
    checks_.emplace_back([check, limit](std::string_view value) {
      return check == Check::AtLeast ? number_in(value) >= limit
                                     : static_cast<double>(value.size()) > limit;
    });
  } else if (check == Check::TagIn) {
    checks_.emplace_back([range = read_interval(params.text(key), params[key])](
                             std::string_view image) {
      image = image.substr(0, image.find('@'));
      const std::optional<Version> tag = Version::parse(image.substr(image.find_last_of(":/") + 1));
      return tag && range.holds(*tag);
    });
  } else if (check == Check::IsDnsName) {
    checks_.emplace_back([wanted = params.flag(key)](std::string_view value) {
      return is_dns_subdomain(value) == wanted;
    });
  } else {
    checks_.emplace_back([check, operands = params.texts(key)](std::string_view value) {
      const bool is_negated = check == Check::IsNot || check == Check::MatchesNone;
      return std::ranges::any_of(
                 operands, [&](auto operand) { return fits(check, operand, value); }) != is_negated;
    });
  }
}

bool ValueTest::accepts(std::string_view value) const {
  return std::ranges::all_of(checks_, [&](const auto& check) { return check(value); });
}

bool same_value(std::string_view a, std::string_view b) {
  const auto is_true = [](std::string_view v) {
    return one_of(v, {"true", "True", "TRUE", "t", "T", "1"});
  };
  const auto is_false = [](std::string_view v) {
    return one_of(v, {"false", "False", "FALSE", "f", "F", "0"});
  };
  a = trim(a);
  b = trim(b);
  return a == b || (is_true(a) && is_true(b)) || (is_false(a) && is_false(b));
}

}  // namespace migrate
