#include "transforms/edit/edit.hpp"

#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/source.hpp"

namespace migrate {

void Edits::set(const Node& scalar, Interned value, ValueType type) {
  push_back({.op = Edit::Op::Set, .type = type, .node = &scalar.resolved(), .text = value});
}

void Edits::splice(const Node& scalar, Span part, std::string_view text) {
  push_back({.op = Edit::Op::Splice, .node = &scalar.resolved(), .span = part, .text = text});
}

void Edits::rename(const Node& entry, std::string_view key) {
  push_back({.op = Edit::Op::Rename, .node = &entry, .text = key});
}

void Edits::remove(const Node& entry) { push_back({.op = Edit::Op::Remove, .node = &entry}); }

void Edits::move(const Node& entry, const Node& parent, std::string_view key, const Node* after) {
  push_back({.op = Edit::Op::Place,
             .node = &entry,
             .parent = &parent.resolved(),
             .after = after == &parent ? &parent.resolved() : after,
             .text = key});
}

const Node& Edits::insert(const Node& parent, std::string_view key, std::string_view value,
                          ValueType type, const Node* after) {
  const Node& holder = parent.resolved();
  const Node& node =
      holder.region->source->inserted_node(holder, key.empty() ? value : key, Kind::Scalar);
  set(node, value, type);
  move(node, parent, key, after);
  return node;
}

const Node& Edits::insert(const Node& parent, std::string_view key, Kind kind, const Node* after) {
  const Node& holder = parent.resolved();
  const Node& node = holder.region->source->inserted_node(holder, key, kind);
  move(node, parent, key, after);
  return node;
}

void Edits::put(const Node& map, std::string_view path, std::string_view value, ValueType type) {
  const std::size_t dot = path.find('.');
  const std::string_view key = path.substr(0, dot);
  const Node& entry = map[key];
  if (dot != npos) {
    put(entry ? entry : insert(map, key, Kind::Map), path.substr(dot + 1), value, type);
  } else if (entry) {
    set(entry, value, type);
  } else {
    insert(map, key, value, type);
  }
}

void Edits::relist(const Node& map) {
  push_back({.op = Edit::Op::Relist, .node = &map.resolved()});
}

void Edits::enclose(const Node& entry, std::string_view head) {
  push_back({.op = Edit::Op::Enclose, .node = &entry, .text = head});
}

void Edits::inherit(const Node& inserted, std::size_t offset) {
  push_back({.op = Edit::Op::Inherit, .node = &inserted, .span = {offset, offset}});
}

void Edits::rewrite(const Node& holder, Span bytes, std::string_view actions) {
  push_back({.op = Edit::Op::Rewrite, .node = &holder, .span = bytes, .text = actions});
}

}  // namespace migrate
