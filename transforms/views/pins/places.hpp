#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "transforms/core/word_set.hpp"
#include "transforms/views/files/variables.hpp"
#include "transforms/views/pins/pins.hpp"

namespace migrate {

struct HelmView;
struct IndexedFile;

/// Places where a version is written, as the catalog lists them.
class PinPlaces {
 public:
  /// Throws CatalogError.
  explicit PinPlaces(const std::vector<const Node*>& lists);

  /// Adds what gives these places away, values of a chart aside.
  void describe(PinVocabulary& terms) const;
  /// Safe to call for many files at once.
  std::vector<Pin> find_in(const IndexedFile& file, const HelmView& helm) const;

 private:
  struct Place {
    std::string_view product;
    /// `*` stands for the word or path that matched.
    std::string_view what;
    Pin::Form form;
    /// Text that the version follows, in files with the name `file` or in any.
    std::vector<std::string_view> after;
    std::string_view file;
    /// Dotted paths in the objects of this kind and of this name or any, or in the values of
    /// `chart`.
    std::string_view group;
    std::string_view kind;
    std::string_view name;
    std::string_view chart;
    std::vector<std::string_view> paths;

    void add(std::string_view match, const LocatedText& version, std::vector<Pin>& pins) const;
  };

  void read_text(const IndexedFile& file, Variables& variables, std::vector<Pin>& pins) const;
  void read_fields(const IndexedFile& file, const HelmView& helm, Variables& variables,
                   std::vector<Pin>& pins) const;
  void read_split_images(const IndexedFile& file, const HelmView& helm, Variables& variables,
                         std::vector<Pin>& pins) const;

  std::vector<Place> places_;
  std::vector<std::string> words_;
  std::vector<std::size_t> place_of_word_;
  WordSet word_set_{std::vector<std::string>{}};
};

Pin make_pin(std::string_view product, std::string what, const LocatedText& version,
             Pin::Form form);

}  // namespace migrate
