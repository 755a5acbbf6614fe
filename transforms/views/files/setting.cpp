#include "transforms/views/files/setting.hpp"

#include "transforms/core/text.hpp"
#include "transforms/syntax/parse.hpp"
#include "transforms/syntax/tree/template_actions.hpp"

namespace migrate {

Setting Setting::entry(const Node& node) { return {{&node}, &node, std::nullopt, &node}; }

Setting Setting::pair(const Node& map) {
  const Node& name = map.in_any_case("name");
  const Node& value = map.in_any_case("value");
  return {{&map}, name ? &name : &map, Span(0, name.text().size()), value ? &value : nullptr};
}

Setting Setting::operation(const Node& map) {
  const Node& path = map["path"];
  return {{&map},
          path ? &path : &map,
          Span(0, path.text().size()),
          map["value"] ? &map["value"] : nullptr};
}

Setting Setting::assignment(const Node& scalar, std::size_t offset) {
  const std::size_t sign = scalar.text().find('=', offset);
  if (sign == npos) return {{&scalar}, &scalar, Span(offset, scalar.text().size())};
  return {{&scalar}, &scalar, Span(offset, sign), &scalar, sign + 1};
}

std::string_view Setting::name() const {
  return name_part ? name_part->of(name_node->text()) : name_node->key();
}

std::string_view Setting::value() const {
  return value_node == nullptr ? std::string_view{} : value_node->text().substr(value_offset);
}

bool Setting::is_literal() const {
  return value_node != nullptr && value_node->is_scalar() &&
         !value_node->resolved().template_filled && !is_templated(value());
}

bool Setting::has_quoted_variable() const {
  if (value_node == nullptr || value_node->style != Style::Word || !contains(value(), "$"))
    return false;
  return value_node->span.of(value_node->region->text).find_first_of("\\'") != npos;
}

bool Setting::is_joined() const {
  const std::string_view word = name_node->text();
  return name_part && name_part->begin > 1 && word.starts_with('-') && !word.starts_with("--");
}

Location Setting::where() const {
  if (!name_part || name_node->kind != Kind::Scalar) return locate(*name_node);
  return locate(*name_node, {0, name_part->end});
}

Location Setting::extent() const {
  Location all = locate_entry(*entries.front());
  const Span last = locate_entry(*entries.back()).span;
  all.span = {std::min(all.span.begin, last.begin), std::max(all.span.end, last.end)};
  return all;
}

void Setting::remove(Edits& edits) const {
  for (const Node* node : entries) {
    if (node != name_node || !is_joined()) {
      edits.remove(*node);
    } else {
      edits.splice(
          *node, {name_part->begin, value_node == node ? node->text().size() : name_part->end}, "");
    }
  }
}

void Setting::rename(Edits& edits, std::string_view new_name) const {
  if (is_joined() && new_name.size() > 1) {
    Setting letter = *this;
    letter.entries = {name_node};
    letter.remove(edits);
    const std::string attached = value_node == name_node ? "=" + std::string(value()) : "";
    edits.insert(*name_node->parent, "", "--" + std::string(new_name) + attached, ValueType::String,
                 name_node);
  } else if (name_part) {
    edits.splice(*name_node, *name_part, new_name);
  } else {
    edits.rename(*name_node, new_name);
  }
}

void Setting::set_value(Edits& edits, std::string_view new_value) const {
  if (value_node == nullptr) {
    const std::size_t end = name_node->text().size();
    edits.splice(*name_node, {end, end}, std::string("=").append(new_value));
  } else if (value_offset == 0) {
    edits.set(*value_node, new_value, ValueType::AsFound);
  } else {
    edits.splice(*value_node, {value_offset, value_node->text().size()}, new_value);
  }
}

const Node& Setting::pieces() const {
  if (value_node == nullptr || !value_node->is_scalar()) return Node::missing();
  const std::string_view text = value();
  const std::string_view separator = list_separator(*value_node);
  std::vector<Span> spans;
  for (std::size_t begin = 0, at = 0; !text.empty() && at <= text.size(); ++at) {
    at = action_end(text, at);
    const bool separates = text.substr(at).starts_with(separator) && char_at(text, at - 1) != '\\';
    if (at < text.size() && !separates) continue;
    spans.emplace_back(begin, at);
    begin = at + separator.size();
  }
  return embed_list(*value_node, value_offset, spans, entries);
}

}  // namespace migrate
