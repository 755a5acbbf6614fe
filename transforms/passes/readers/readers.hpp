#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "transforms/catalog/catalog.hpp"
#include "transforms/views/index.hpp"

namespace migrate::readers {

/// An entry of `resources` in the table `readers`.
struct Resource {
  std::string_view group;
  std::string_view kind;
  /// What kubectl takes for it, in lower case.
  std::vector<std::string> names;
  /// Other projects have a kind of the same name.
  bool is_shared = false;
};

/// The objects that a reader is about.
struct Subject {
  const Resource* resource = nullptr;
  /// The API version that it asks for, or "" if it gets the preferred one.
  std::string version;
  /// It names no group, and nothing shows which project's kind is meant.
  bool is_doubtful = false;
};

/// A command, a health check, a policy or a metric configuration: text that names fields of objects
/// without being one.
struct Reader {
  std::vector<Subject> subjects;
  /// Its text in the file.
  Span span;
  /// For a command, the words that give a patch. Otherwise the value that holds the text.
  std::vector<const Node*> values;
  /// Null unless it is a parsed command.
  const Invocation* command = nullptr;
};

/// Finds readers by the table `readers`.
class ReaderFinder {
 public:
  /// Throws CatalogError.
  explicit ReaderFinder(const Catalog& catalog);

  std::vector<std::string_view> triggers() const { return triggers_; }
  /// Learns what only the whole repository shows. Call it before `find`.
  void survey(Index& index);
  std::vector<Reader> find(const IndexedFile& file, const Index& index) const;

 private:
  /// A map with one of the keys `reads` reads the kinds that it names itself, or under `names`.
  struct Place {
    std::vector<std::string_view> names;
    std::vector<std::string_view> reads;
    bool ignores_version = false;
  };
  /// Whether a text speaks of the product, and whether of a project with kinds of the same names.
  struct Signs {
    bool is_own = false;
    bool is_other = false;
  };
  class Search;

  Signs signs_in(std::string_view text) const;

  std::vector<Resource> resources_;
  std::vector<Place> places_;
  std::vector<std::string_view> triggers_;
  std::vector<std::string_view> own_words_;
  std::vector<std::string_view> other_words_;
  Signs repository_;
  /// The `match` of each Gatekeeper constraint, by its kind.
  std::unordered_multimap<std::string_view, const Node*> constraints_;
};

/// The file that a word of a command names, as seen from its script or from the root; or null.
const IndexedFile* file_named(const Node& word, const Index& index);

}  // namespace migrate::readers
