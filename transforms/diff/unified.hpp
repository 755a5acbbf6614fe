#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "transforms/diff/secrets.hpp"
#include "transforms/model/results.hpp"

namespace migrate::diff {

/// Writes unified hunks for one text. Keep it for many sets of edits: it reads the whole text once.
class HunkWriter {
 public:
  explicit HunkWriter(std::string_view text, std::size_t context = 3);

  /// Context stops short of secrets, but for the one line after a change that `git apply` needs.
  std::string hunks(const TextEdits& edits);
  void append_hunks(const TextEdits& edits, std::string& out);

 private:
  using Block = TextEdits::const_iterator;

  bool share_hunk(Span first, Span second) const;
  Span with_context(Span changed) const;
  void write_hunk(Block first, Block last, std::ptrdiff_t& growth, std::string& out);

  std::string_view text_;
  std::size_t context_;
  SecretLines secrets_;
  LineIndex lines_;
};

/// The three lines that name a file, quoted as git quotes them.
std::string file_header(std::string_view path);

/// One file's patch for `git apply` and `patch -p1`, in the bytes that the file is stored in.
std::string patch_of(const Rewrite& rewrite);

}  // namespace migrate::diff
