#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "transforms/catalog/selection.hpp"
#include "transforms/core/version.hpp"
#include "transforms/syntax/tree/source.hpp"

namespace migrate {

class FileSet;
struct HelmView;

/// A version of Karmada or Cluster API that the repository names.
struct Pin {
  /// What else has to change when the version does.
  enum class Form : std::uint8_t {
    Tag,       ///< Nothing, unless a digest stands beside it.
    Download,  ///< Any checksum of the file.
    Archive,   ///< The chart archive on disk that it names.
    Module,    ///< `go.sum`, and the versions of other Go modules.
    Copy,      ///< The whole copy of a chart that it labels.
  };

  std::string product;
  /// What is pinned, such as "chart karmada-operator" or "image karmada-agent".
  std::string what;
  /// As written. It may be a range, or "" for a chart that is installed without a version.
  std::string text;
  /// Empty for a range or a variable.
  std::optional<Version> version;
  /// Where a person would change it, which may be a variable's definition or an anchor.
  Location where;
  /// The oldest release that it allows, where that says anything.
  std::optional<Version> lowest;
  Form form = Form::Tag;
  /// How many places take their version from `where`.
  std::size_t uses = 1;
};

/// Every file with a pin, or that leads to one, holds one of the words or has one of the names.
struct PinVocabulary {
  std::vector<std::string> words;
  std::vector<std::string> file_names;
};
PinVocabulary pin_vocabulary(const Catalog& catalog);

struct PinView {
  /// The pins in selected files, in path order.
  std::vector<Pin> pins;
  PinnedReleases releases;
};
PinView find_pins(const FileSet& files, const HelmView& helm);

}  // namespace migrate
