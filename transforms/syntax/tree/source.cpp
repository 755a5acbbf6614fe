#include "transforms/syntax/tree/source.hpp"

#include <cstring>

#include "transforms/core/text.hpp"

namespace migrate {

Source::Source(File file) : file_(std::move(file)), encoding_(encoding_of(file_.bytes)) {
  std::optional<std::string> text = migrate::decode(std::move(file_.bytes), encoding_);
  if (!text) file_.problem = "the file is marked as UTF-16 but is not valid UTF-16";
  file_.bytes = std::move(text).value_or("");
}

Region& Source::add_region(Language language, const Node* host, std::size_t host_offset) {
  Region& region = regions_.emplace_back();
  region.source = this;
  region.host = host;
  region.host_offset = host_offset;
  region.language = language;
  region.text = host == nullptr ? text() : host->value().substr(host_offset);
  if (host != nullptr) embedded_[host] = &region;
  return region;
}

const Region* Source::region_in(const Node& host) const {
  const auto found = embedded_.find(&host.resolved());
  return found == embedded_.end() ? nullptr : found->second;
}

Node& Source::make_node(Region& region, Kind kind, Style style, Span span) {
  return nodes_.emplace_back(
      Node{.kind = kind, .style = style, .content = span.begin, .span = span, .region = &region});
}

void Source::set_key(Node& node, Span span, std::string_view key) {
  node.key_span = span;
  node.key_quoted = span.size() == key.size() + 2;
  node.keyed = node.key_quoted || span.size() == key.size();
  if (node.key() == key) return;
  decoded_of(node).key = keep(key);
  node.key_decoded = true;
}

void Source::set_value(Node& scalar, std::string_view value) {
  if (scalar.value() == value) return;
  decoded_of(scalar).value = keep(value);
  scalar.value_decoded = true;
}

void Source::decode(Node& scalar) { set_value(scalar, ScalarMap(scalar).value()); }

Node::Decoded& Source::decoded_of(Node& node) {
  if (node.decoded == nullptr) {
    node.decoded = std::pmr::polymorphic_allocator<>(&arena_).new_object<Node::Decoded>();
  }
  return *node.decoded;
}

std::string_view Source::keep(std::string_view text) {
  if (text.empty()) return {};
  auto* copy = static_cast<char*>(arena_.allocate(text.size(), 1));
  std::memcpy(copy, text.data(), text.size());
  return {copy, text.size()};
}

const Node& Source::inserted_node(const Node& parent, std::string_view name, Kind kind) {
  const std::scoped_lock lock(mutex_);
  const Node*& known = inserted_[{&parent, name, kind}];
  if (known != nullptr) return *known;
  Node& node = make_node(*parent.region, kind, kind == Kind::Scalar ? Style::Plain : Style::Block,
                         parent.span);
  node.inserted = true;
  node.parent = &parent;
  known = &node;
  return node;
}

const ScalarMap& Source::map_of(const Node& scalar) {
  const std::scoped_lock lock(mutex_);
  return maps_.try_emplace(&scalar, scalar).first->second;
}

std::string_view Source::with_final_break(const Region& region) {
  const std::string_view text = region.text;
  if (text.ends_with('\n')) return text;
  const std::scoped_lock lock(mutex_);
  // A review renders each change alone, and must not copy the text for each.
  if (region.ended_text.empty()) {
    region.ended_text = keep(std::string(text).append(line_break_at(text, text.size())));
  }
  return region.ended_text;
}

std::string place_text(Location where) {
  return where.source->path() + ':' +
         std::to_string(1 + count_line_feeds(where.source->text().substr(0, where.span.begin)));
}

Location locate(const Region& region, Span span) {
  if (region.host == nullptr) return {region.source, span};
  return locate(*region.host, span.shifted(region.host_offset));
}

Location locate(const Node& node) {
  if (node.inserted) return locate(*node.parent);
  return node.key().empty() || node.key_span.empty() ? locate_value(node)
                                                     : locate(*node.region, node.key_span);
}

Location locate_value(const Node& node) { return locate(*node.region, node.span); }

Location locate_entry(const Node& node) { return locate(*node.region, node.entry_span()); }

Location locate(const Node& scalar, Span part) {
  const Node& node = scalar.resolved();
  if (node.inserted) return locate(node);
  Region& region = *node.region;
  if (!node.value_decoded && !node.value().empty()) {
    return locate(region, part.shifted(span_of(node.value(), region.text).begin));
  }
  return locate(region, region.source->map_of(node).to_region(part));
}

}  // namespace migrate
