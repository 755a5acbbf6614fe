#pragma once

#include <deque>
#include <unordered_set>
#include <vector>

#include "transforms/core/word_set.hpp"
#include "transforms/model/diagnostics.hpp"
#include "transforms/views/index.hpp"
#include "transforms/views/metrics/query_site.hpp"

namespace migrate {

/// The queries of the files that a pass cares about, numbered across files.
class Queries {
 public:
  struct InFile {
    const IndexedFile* indexed = nullptr;
    QuerySites found;
    /// The names in its text, parsed or not, that hold one of the words that it was read for.
    std::vector<std::string_view> names;
  };

  /// A site's queries have consecutive numbers.
  struct Entry {
    const InFile* file = nullptr;
    const QuerySite* site = nullptr;
    const PlacedQuery* placed = nullptr;

    bool is_first_of_site() const { return placed == site->queries.data(); }
    /// The selectors of the query, if it was parsed.
    std::vector<const promql::Term*> selectors() const;
  };

  /// Adds the files of the index that hold one of the words.
  void read(const Index& index, const WordSet& words);

  const std::deque<InFile>& files() const { return files_; }
  const Entry& operator[](std::size_t number) const { return entries_[number]; }
  std::size_t size() const { return entries_.size(); }

  /// Tells the engine that these words need no report in parsed queries and in captions.
  void mark_understood(const WordSet& words, DiagnosticSink& report) const;

 private:
  std::deque<InFile> files_;
  std::vector<Entry> entries_;
  std::unordered_set<const IndexedFile*> known_;
};

}  // namespace migrate
