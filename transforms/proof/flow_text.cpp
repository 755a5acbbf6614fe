#include "transforms/proof/flow_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/edit/scalar_printer.hpp"

namespace migrate::proof {
namespace {

std::string flow_scalar(const Node& scalar) {
  const auto is_simple = [](char c) {
    return is_identifier(c) || has(std::string_view(".+-~"), c);
  };
  const std::string_view text = scalar.text();
  const bool is_tagged =
      contains(Span(scalar.span.begin, scalar.content).of(scalar.region->text), "!");
  if (scalar.style != Style::Plain || is_tagged || !std::ranges::all_of(text, is_simple)) {
    return double_quoted(text);
  }
  return std::string(scalar.is_null() ? "null" : text);
}

void write_flow(const Node& node, std::string& out) {
  if (node.is_scalar()) {
    out += flow_scalar(node.resolved());
    return;
  }
  const auto write_entry = [&](const Node& entry) {
    if (node.key() == "metadata" &&
        one_of(entry.key(), {"managedFields", "resourceVersion", "uid"}))
      return;
    if (node.is_map()) out += double_quoted(entry.key()) + ": ";
    write_flow(entry, out);
    out += ",\n ";
  };
  out += node.is_map() ? '{' : '[';
  if (node.is_map()) {
    for_each_entry(node, write_entry);
  } else {
    std::for_each(node.begin(), Node::end(), write_entry);
  }
  out += node.is_map() ? '}' : ']';
}

}  // namespace

std::string double_quoted(std::string_view text) {
  return spell_scalar(text, ValueType::String, Style::DoubleQuoted, true);
}

std::string flow_text(const Node& node) {
  std::string text;
  write_flow(node, text);
  return text;
}

std::string flow_document(const Node& map) {
  // Without the tag, kubectl would take a document that opens with a brace for JSON.
  return fmt::format("---\n!!map {}\n", map.is_map() ? flow_text(map) : "{}");
}

}  // namespace migrate::proof
