#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "transforms/edit/draft.hpp"
#include "transforms/edit/yaml/dirty_nodes.hpp"
#include "transforms/edit/yaml/layout.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"

namespace migrate {

/// Turns a draft of a YAML or JSON region into byte edits that leave everything else as it is.
/// Throws Refusal for what it cannot write safely.
class YamlPrinter {
 public:
  /// `touched` are the region's nodes that have a state in the draft.
  YamlPrinter(const Region& region, const Draft& draft, const std::vector<const Node*>& touched);

  /// The documents with edits, in order.
  std::span<const Node* const> documents() const { return dirty_.under(nullptr); }
  /// Adds one document's edits.
  void print(const Node& document, TextEdits& out) const;
  /// Normalizes the edits of all documents, and keeps a last line without a line break that way.
  void finish(TextEdits& edits) const;

 private:
  using Slots = std::vector<Draft::Slot>;

  // printer.cpp: what both styles share.
  void print_entry(const Node& entry, TextEdits& out) const;
  void print_value(const Node& node, TextEdits& out) const;
  /// The text of `span` with the edits of `node`'s value.
  std::string edited(const Node& node, Span span) const;
  /// `key:` for an entry that is written anew under `holder`.
  std::string new_key(const Node& entry, const Node& holder, bool in_flow) const;
  /// An inserted scalar, quoted like its neighbours.
  std::string new_scalar(const Node& scalar, bool in_flow) const;
  bool is_empty(const Node& collection) const;
  bool was_moved(const Node& entry) const;
  bool lands_in_flow(const Node& entry) const;
  bool becomes_block(const Node& node) const;
  bool ends_in_block_scalar(const Node& node) const;

  // block.cpp
  void print_block(const Node& collection, const Slots& slots, TextEdits& out) const;
  /// Writes the entries that are `waiting` at the first line from `at` on that suits their
  /// conditions. Where there is none before the next old entry, they go on waiting.
  void print_arrivals(const Node& collection, std::vector<const Node*>& waiting, std::size_t at,
                      std::size_t column, TextEdits& out) const;
  void print_new_block(const Node& node, TextEdits& out) const;
  void print_emptied_block(const Node& collection, TextEdits& out) const;
  void keep_dash(const Node& collection, const Slots& slots, TextEdits& edits) const;
  void erase_lines(const Node& entry, bool keep_comments, TextEdits& out) const;
  bool holds_moved(const Node& node) const;
  bool takes_comments_along(const Node& entry) const;
  std::string block_entry(const Node& node, std::size_t column, std::string_view eol) const;
  std::string moved_entry(const Node& node, std::size_t column, std::string_view eol) const;
  /// The text of `span` with the edits of `node`'s value, moved from one column to another.
  std::string shifted(const Node& node, Span span, std::size_t from, std::size_t to) const;
  std::string moved_item(const Node& node, std::size_t column) const;
  std::string fresh_block_entry(const Node& node, std::size_t column, std::string_view eol) const;
  /// The lines of entries that arrive in the template's branch `from`.
  std::string block_entries(const std::vector<const Node*>& entries, Branch from,
                            std::size_t column, std::string_view eol) const;

  // flow.cpp
  struct FlowItem;
  void print_flow(const Node& collection, const Slots& slots, TextEdits& out) const;
  std::vector<FlowItem> flow_items(const Node& collection, const Slots& slots,
                                   std::string& tail) const;
  /// `lead` is the line break and indentation before the entry, or "" within a line.
  std::string flow_entry(const Node& node, std::string_view lead, std::string_view step) const;
  std::string flow_value(const Node& node, std::string_view lead, std::string_view step) const;
  std::string flow_scalar(const Node& node) const;
  /// A collection written anew, with its brackets.
  std::string flow_children(const Node& node, std::string_view lead, std::string_view step) const;
  /// The comment that an entry brings along from other brackets.
  std::string_view carried_comment(const Node& entry) const;
  void print_filled_flow(const Node& collection, TextEdits& out) const;

  const Region& region_;
  const Draft& draft_;
  Layout layout_;
  std::string_view text_;
  /// Touched nodes and their ancestors.
  DirtyNodes dirty_;
};

}  // namespace migrate
