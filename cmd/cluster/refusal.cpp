#include "cmd/cluster/refusal.hpp"

#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/model/field_path.hpp"

namespace migrate::cli {
namespace {

constexpr std::size_t kLongestComplaint = 600;

/// Follows a path such as `spec.rules[2].name` as far as the object has it.
/// Returns the number of steps too.
std::pair<std::size_t, const Node*> deepest_on(const Node& object, std::string_view path) {
  const Node* deepest = &object;
  std::size_t depth = 0;
  for (const std::string& key : FieldPath::dotted(path).keys) {
    const Node& next =
        deepest->is_list() ? deepest->item(position_in(key).value_or(npos)) : (*deepest)[key];
    if (!next) break;
    deepest = &next;
    ++depth;
  }
  return {depth, deepest};
}

/// Where the value that starts at `begin` ends: a quoted string, or anything up to `: `.
std::size_t end_of_value(std::string_view text, std::size_t begin) {
  bool quoted = false;
  for (std::size_t i = begin; i < text.size(); ++i) {
    if (quoted && text[i] == '\\') {
      ++i;
    } else if (text[i] == '"') {
      quoted = !quoted;
    } else if (!quoted && text.substr(i, 2) == ": ") {
      return i;
    }
  }
  return text.size();
}

}  // namespace

const Node& blamed_field(const std::vector<const Node*>& objects, std::string_view complaint) {
  const auto in_path = [](char c) { return is_identifier(c) || has(std::string_view(".[]-"), c); };
  for (std::size_t begin = 0, end = 0; begin < complaint.size(); begin = ++end) {
    while (in_path(char_at(complaint, end))) ++end;
    const std::string_view word = Span(begin, end).of(complaint);
    if (!contains(word, ".") && char_at(complaint, end) != ':') continue;
    std::pair<std::size_t, const Node*> deepest;
    for (const Node* object : objects) {
      if (const auto found = deepest_on(*object, word); found.first > deepest.first)
        deepest = found;
    }
    if (deepest.first > 0) return *deepest.second;
  }
  const Node& kind = (*objects.front())["kind"];
  return kind ? kind : *objects.front();
}

std::string safe_complaint(const Node& object, std::string_view complaint) {
  if (object["kind"].text() == "Secret")
    return "its reason is left out, since it may quote the data";
  // After `got &` comes a value as Go prints it, whose end cannot be told.
  std::string text =
      replace_all(complaint.substr(0, complaint.find(", got &")), "\"STDIN\"", "the object");
  for (const std::string_view lead : {"Invalid value: ", "Duplicate value: "}) {
    for (std::size_t at = text.find(lead); at != npos; at = text.find(lead, at + 1)) {
      const std::size_t begin = at + lead.size();
      text.replace(begin, end_of_value(text, begin) - begin, "...");
    }
  }
  while (text.ends_with('.') && !text.ends_with("...")) text.pop_back();
  return text.size() > kLongestComplaint ? text.substr(0, kLongestComplaint) + "..." : text;
}

}  // namespace migrate::cli
