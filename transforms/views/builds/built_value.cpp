#include "transforms/views/builds/built_value.hpp"

#include <algorithm>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/edit/json_tree.hpp"
#include "transforms/model/field_path.hpp"

namespace migrate {
namespace {

constexpr std::string_view kGap = "<the part that is left out>";

Json data_without(BuiltValue& value, const BuiltValue& part) {
  if (&value == &part) return kGap;
  if (value.children().empty()) return *value.node ? to_json(*value.node, {}) : Json();
  Json data;
  for (BuiltValue& child : value.children())
    (value.node->is_list() ? data[data.size()] : data[child.key]) = data_without(child, part);
  return data;
}

}  // namespace

std::vector<BuiltValue>& BuiltValue::children() {
  if (std::exchange(is_expanded_, true)) return children_;
  for_each_entry(*node, [&](const Node& entry) { children_.emplace_back(entry, entry.key()); });
  for (const Node& item : node->is_list() ? *node : Node::missing())
    children_.emplace_back(item, "");
  return children_;
}

BuiltValue* BuiltValue::find(std::string_view name) {
  const auto found = std::ranges::find(children(), name, &BuiltValue::key);
  return found == children_.end() ? nullptr : &*found;
}

std::string_view BuiltValue::text_of(std::string_view name) {
  const BuiltValue* entry = find(name);
  return entry == nullptr ? "" : entry->node->text();
}

std::vector<BuiltValue*> BuiltValue::pick(std::string_view step) {
  const std::optional<std::size_t> position = position_in(step);
  const std::size_t sign = step.find('=');
  std::vector<BuiltValue*> picked;
  for (BuiltValue& item : children()) {
    bool is_picked =
        position ? *position == static_cast<std::size_t>(&item - children_.data()) : step != "-";
    if (sign != npos) {
      // The value is a regular expression, which need not match the whole text.
      const std::string_view wanted = Span(sign + 1, step.size() - 1).of(step);
      is_picked =
          wanted.find_first_of("*|([+?^$\\") != npos ||
          contains(sign == 1 ? item.node->text() : item.text_of(Span(1, sign).of(step)), wanted);
    }
    if (is_picked) picked.push_back(&item);
  }
  return picked;
}

BuiltValue& BuiltValue::put(const Node& value, std::string_view name) {
  erase(name);
  return children_.emplace_back(value, name);
}

void BuiltValue::erase(std::string_view name) {
  std::erase_if(children(), [&](const BuiltValue& entry) { return entry.key == name; });
}

std::pair<std::string, std::string> BuiltValue::json_around(const BuiltValue& part) {
  const std::string text = json_text(data_without(*this, part), 1);
  const std::size_t gap = text.find(kGap);
  if (gap == npos) return {};
  return {text.substr(0, gap - 1), text.substr(gap + kGap.size() + 1)};
}

}  // namespace migrate
