#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "transforms/views/templates/charts.hpp"

namespace migrate {

/// The named templates and files whose rendered text a chart passes to some function.
class ProcessedText {
 public:
  enum class Use : std::uint8_t {
    /// Charts name machine templates after a hash, so any edit there replaces the machines.
    Hashed,
    /// Read with `fromYaml`, so that values can be merged over it.
    Merged,
  };

  ProcessedText(const Charts& charts, Use use);

  bool covers(Location where) const;

 private:
  std::unordered_map<const Source*, std::vector<Span>> spans_;
};

}  // namespace migrate
