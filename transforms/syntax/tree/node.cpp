#include "transforms/syntax/tree/node.hpp"

#include "transforms/core/text.hpp"

namespace migrate {

const Node& Node::missing() {
  static constexpr Node kMissing;
  return kMissing;
}

bool Node::is_null() const {
  const Node& node = resolved();
  return node.kind == Kind::Scalar && node.style == Style::Plain && !node.template_filled &&
         one_of(node.value(), {"", "~", "null", "Null", "NULL"});
}

bool Node::is_literal() const {
  return is_scalar() && !resolved().template_filled && !is_templated(text());
}

const Node& Node::operator[](std::string_view name) const {
  if (!is_map()) return missing();
  const Node* found = nullptr;
  const Node* merged = nullptr;
  for (const Node& entry : *this) {
    if (entry.key() == name) found = &entry;
    if (entry.key() == "<<") merged = &entry;
  }
  if (found != nullptr) return *found;
  if (merged == nullptr) return missing();
  if (!merged->is_list()) return (*merged)[name];
  for (const Node& map : *merged) {
    if (const Node& entry = map[name]) return entry;
  }
  return missing();
}

const Node& Node::in_any_case(std::string_view name) const {
  const Node* found = &missing();
  for_each_entry(*this, [&](const Node& entry) {
    if (equal_ignoring_case(entry.key(), name)) found = &entry;
  });
  return *found;
}

const Node& Node::at(std::string_view path) const {
  const std::size_t dot = path.find('.');
  const Node& entry = (*this)[path.substr(0, dot)];
  return dot == npos ? entry : entry.at(path.substr(dot + 1));
}

const Node& Node::item(std::size_t index) const {
  for (const Node& child : *this) {
    if (index-- == 0) return child;
  }
  return missing();
}

std::size_t Node::size() const { return static_cast<std::size_t>(std::distance(begin(), end())); }

std::size_t Node::index() const {
  return parent == nullptr
             ? 0
             : static_cast<std::size_t>(std::distance(parent->begin(), Iterator(this)));
}

bool is_templated(std::string_view text) {
  const auto is_sign = [](char c) { return c == '$' || c == '{' || c == '`'; };
  if (count_bytes(text, is_sign) == 0) return false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (!is_sign(c)) continue;
    const char next = char_at(text, i + 1);
    if (c == '`' || (c == '{' && (next == '{' || next == '%'))) return true;
    if (c == '$' &&
        (is_identifier(next) || next == '{' || next == '(' || next == '@' || next == '*')) {
      return true;
    }
  }
  return false;
}

}  // namespace migrate
