#include "transforms/views/builds/patch.hpp"

#include <algorithm>

#include "transforms/core/text.hpp"

namespace migrate {

std::vector<const Object*> Patch::meant_targets() const {
  std::vector<const Object*> all = targets;
  all.insert(all.end(), possible_targets.begin(), possible_targets.end());
  all.insert(all.end(), targets_at_other_version.begin(), targets_at_other_version.end());
  return all;
}

void read_operations(const Node& list, std::vector<Operation>& operations) {
  using enum Operation::Verb;
  for (const Node& item : list) {
    const std::string_view name = item[item["op"] ? "op" : "operator"].text();
    Operation::Verb verb = Unknown;
    for (const auto& [known, meant] :
         {std::pair{"add", Add}, {"replace", Replace}, {"remove", Remove}, {"test", Test}}) {
      if (name == known) verb = meant;
    }
    const Node& value = item["value"];
    const bool copies = one_of(name, {"move", "copy"});
    if (item["path"].is_scalar()) {
      operations.push_back({verb, &item, &item["path"], value ? &value : nullptr,
                            copies || item["valueFrom"], copies || verb == Add});
    }
    for (const std::string_view key : {"from", "fieldPath", "predicate.path"}) {
      if (item.at(key).is_scalar())
        operations.push_back({copies ? Unknown : Reach, &item, &item.at(key)});
    }
  }
}

std::vector<std::string_view> counted_lists(std::string_view text) {
  std::vector<std::string_view> keys;
  for (std::size_t at = text.find_first_of("/[."); at != npos;
       at = text.find_first_of("/[.", at + 1)) {
    const char next = char_at(text, at + 1);
    if (!is_digit(next) && next != '$' && next != '{') continue;
    std::size_t begin = at;
    while (begin > 0 && is_letter(text[begin - 1])) --begin;
    if (const std::string_view key = Span(begin, at).of(text); !key.empty() && !has(keys, key))
      keys.push_back(key);
  }
  return keys;
}

}  // namespace migrate
