#pragma once

#include <cstddef>
#include <deque>
#include <list>
#include <map>
#include <memory_resource>
#include <mutex>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "transforms/core/encoding.hpp"
#include "transforms/core/interned.hpp"
#include "transforms/core/repository.hpp"
#include "transforms/syntax/tree/node.hpp"
#include "transforms/syntax/tree/scalar_map.hpp"

namespace migrate {

/// One file's text, and the owner of its regions and nodes.
///
/// Parsed nodes never change, but a source keeps making new ones on demand (lists, inserted nodes),
/// so only one thread at a time may open regions in it. Several may locate text and record edits,
/// since objects in many files can include one named template.
class Source {
 public:
  /// Decodes the file. Nothing is parsed yet.
  explicit Source(File file);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  ~Source() = default;

  const std::string& path() const { return file_.path; }
  /// UTF-8 or other bytes that agree with ASCII, without a byte order mark.
  std::string_view text() const { return file_.bytes; }
  Encoding encoding() const { return encoding_; }
  const File& file() const { return file_; }
  /// The file's own region first, then embedded ones, each after the region that holds it.
  /// A loop over them also reaches those that it opens.
  const std::list<Region>& regions() const { return regions_; }

  /// A region that is yet to be parsed. Use `parse` or `embed` from syntax/parse.hpp instead.
  Region& add_region(Language language, const Node* host, std::size_t host_offset);
  /// The region that was opened in this scalar, if any.
  const Region* region_in(const Node& host) const;

  Node& make_node(Region& region, Kind kind, Style style, Span span);
  /// For parsers: gives a node its key, which is written at `span`.
  void set_key(Node& node, Span span, std::string_view key);
  /// For parsers: gives a scalar its value, where that may differ from the bytes in its quotes.
  void set_value(Node& scalar, std::string_view value);
  /// The same, decoding the value by the scalar's style.
  void decode(Node& scalar);
  /// A node for an edit to place under `parent`. The same request gives the same node, so two
  /// changes that both need a new parent share it.
  const Node& inserted_node(const Node& parent, std::string_view name, Kind kind);
  /// Where each part of the scalar's value stands in its region.
  const ScalarMap& map_of(const Node& scalar);
  /// The region's text, with a line break added if its last line has none.
  std::string_view with_final_break(const Region& region);

  /// Its position among the index's files.
  std::size_t number = 0;

 private:
  std::string_view keep(std::string_view text);
  Node::Decoded& decoded_of(Node& node);

  File file_;
  Encoding encoding_;
  /// Guards what is made on demand for locations and edits.
  std::mutex mutex_;
  std::deque<Node> nodes_;
  /// Holds decoded text. It starts small, because most files have little or none.
  std::pmr::monotonic_buffer_resource arena_{sizeof(Node::Decoded)};
  std::list<Region> regions_;
  std::map<const Node*, const Region*> embedded_;
  std::map<const Node*, ScalarMap> maps_;
  std::map<std::tuple<const Node*, Interned, Kind>, const Node*> inserted_;
};

/// Bytes of a file, where a finding points.
struct Location {
  const Source* source = nullptr;
  Span span;
};

/// `path:line`, for a message that points at another place.
std::string place_text(Location where);

/// Bytes of a region, traced through every region around it.
Location locate(const Region& region, Span span);
/// An entry's key or, where there is none, its value.
Location locate(const Node& node);
/// An entry's value; for an alias, the alias itself.
Location locate_value(const Node& node);
/// An entry's key and value together.
Location locate_entry(const Node& node);
/// Part of `scalar.text()`.
Location locate(const Node& scalar, Span part);

}  // namespace migrate
