#include "transforms/passes/conversion/pointer.hpp"

#include <algorithm>
#include <charconv>

#include "transforms/core/text.hpp"
#include "transforms/views/builds/patch.hpp"

namespace migrate {

bool Pointer::Step::is_item() const {
  return text == "-" || text == "*" || text.starts_with('[') ||
         (!text.empty() && std::all_of(text.begin(), text.end(), is_digit));
}

Pointer Pointer::parse(std::string_view text) {
  const std::size_t first = text.find_first_of("./");
  Pointer pointer{.separator = first == npos ? '.' : text[first], .is_rooted = first == 0};
  bool is_attached = false;
  for (std::size_t at = pointer.is_rooted ? 1 : 0; at < text.size();) {
    const std::size_t from = text[at] == '[' ? text.find(']', at) : at;
    const std::size_t end =
        std::min(text.find_first_of(std::string{pointer.separator, '['}, from), text.size());
    pointer.steps.push_back({std::string(Span(at, end).of(text)), is_attached});
    is_attached = char_at(text, end) == '[';
    at = end + (is_attached ? 0 : 1);
  }
  return pointer;
}

std::string Pointer::text() const {
  std::string written;
  for (const Step& step : steps) {
    if (!step.is_attached && (is_rooted || &step != &steps.front())) written += separator;
    written += step.text;
  }
  return written;
}

Pointer Pointer::parent() const {
  Pointer outer = *this;
  if (!outer.steps.empty()) outer.steps.pop_back();
  return outer;
}

const Node& Pointer::follow(const Node& root, const Draft& draft) const {
  const Node* node = &root;
  for (const Step& step : steps) {
    if (draft.kind(*node) != Kind::List) {
      const std::vector<std::string> key = pointer_steps(step.text);
      node = key.empty() ? &Node::missing() : &draft.child(*node, key.front());
      continue;
    }
    std::size_t index = 0;
    std::from_chars(step.text.data(), step.text.data() + step.text.size(), index);
    const std::vector<const Node*> items = draft.children(*node);
    node = index < items.size() ? items[index] : &Node::missing();
  }
  return *node;
}

}  // namespace migrate
