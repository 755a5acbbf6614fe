#pragma once

#include <string_view>
#include <vector>

#include "transforms/core/span.hpp"

namespace migrate::diff {

/// The lines of a text that hold Secret data or a private key. It goes by the look of the lines, so
/// it works in any file, parsed or not, and errs towards calling a line secret.
class SecretLines {
 public:
  explicit SecretLines(std::string_view text);

  bool covers(Span lines) const;

 private:
  void add_secret_data(Span document);
  void add_private_keys();

  std::string_view text_;
  bool has_encoded_keys_;
  std::vector<Span> data_;
  std::vector<Span> keys_;
};

}  // namespace migrate::diff
