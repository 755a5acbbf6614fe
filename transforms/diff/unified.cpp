#include "transforms/diff/unified.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/diff/blocks.hpp"

namespace migrate::diff {
namespace {

/// Returns the number of lines.
std::size_t write_lines(char sign, std::string_view lines, std::string& out) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < lines.size(); ++count) {
    const std::size_t end = next_line(lines, at);
    out += sign;
    out.append(lines, at, end - at);
    at = end;
  }
  if (count > 0 && lines.back() != '\n') out += "\n\\ No newline at end of file\n";
  return count;
}

std::string range(std::size_t lines_before, std::size_t count) {
  if (count == 1) return std::to_string(lines_before + 1);
  return fmt::format(FMT_COMPILE("{},{}"), count == 0 ? lines_before : lines_before + 1, count);
}

std::string header_name(std::string_view side, std::string_view path) {
  std::string name(side);
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '"' || c == '\\') name += '\\';
    if (byte < ' ' || byte > '~') {
      name += fmt::format("\\{:03o}", byte);
    } else {
      name += c;
    }
  }
  return contains(name, "\\") ? '"' + name + '"' : name;
}

void append_stored_hunks(const Rewrite& rewrite, Masking masking, std::string& out) {
  if (rewrite.encoding == Encoding::Bytes) {
    HunkWriter(rewrite.before, masking).append_hunks(rewrite.edits, out);
    return;
  }
  // Secrets cannot be recognised in UTF-16, so a change near one is shown decoded.
  if (rewrite.encoding != Encoding::Utf8Bom) {
    std::string decoded = HunkWriter(rewrite.before, masking).hunks(rewrite.edits);
    if (decoded != HunkWriter(rewrite.before, Masking::Off).hunks(rewrite.edits)) {
      out += is_masked(decoded) ? decoded : decoded.insert(next_line(decoded, 0), kMaskedNotice);
      return;
    }
  }

  std::string bytes = encode("", rewrite.encoding);
  const auto stored = [&, mark = bytes.size()](std::string_view text) {
    return encode(std::string(text), rewrite.encoding).substr(mark);
  };
  TextEdits edits;
  std::size_t copied = 0;
  // Whole lines are encoded, because an edit may begin or end inside a character.
  for (const TextEdit& edit : changed_blocks(rewrite.before, rewrite.edits)) {
    bytes += stored(Span(copied, edit.span.begin).of(rewrite.before));
    const std::size_t begin = bytes.size();
    bytes += stored(edit.span.of(rewrite.before));
    edits.push_back({{begin, bytes.size()}, stored(edit.text)});
    copied = edit.span.end;
  }
  bytes += stored(rewrite.before.substr(copied));
  HunkWriter(bytes, masking, rewrite.encoding == Encoding::Utf8Bom ? 3 : 1)
      .append_hunks(edits, out);
}

}  // namespace

HunkWriter::HunkWriter(std::string_view text, Masking masking, std::size_t context)
    : text_(text), context_(context), secrets_(text, masking), lines_(text) {}

std::string HunkWriter::hunks(const TextEdits& edits) {
  std::string out;
  append_hunks(edits, out);
  return out;
}

void HunkWriter::append_hunks(const TextEdits& edits, std::string& out) {
  const TextEdits exact = changed_blocks(text_, edits);
  const TextEdits masked = secrets_.empty() ? TextEdits() : secrets_.masked(exact);
  const TextEdits& blocks = secrets_.empty() ? exact : masked;
  growth_ = 0;
  for (auto first = blocks.begin(); first != blocks.end();) {
    auto last = first;
    while (last + 1 != blocks.end() && share_hunk(last->span, (last + 1)->span)) ++last;
    write_hunk(first, last, !std::equal(first, last + 1, exact.begin() + (first - blocks.begin())),
               out);
    first = last + 1;
  }
}

bool HunkWriter::share_hunk(Span first, Span second) const {
  if (next_line(text_, first.end) == second.begin) return true;
  const Span between(first.end, second.begin);
  return count_line_feeds(between.of(text_)) <= 2 * context_ && !secrets_.overlap(between);
}

Span HunkWriter::with_context(Span changed) const {
  // `patch` takes a hunk with less context after it than before it for the end of the file.
  std::size_t wanted = context_;
  std::size_t end = changed.end;
  for (std::size_t taken = 0; taken < wanted && end < text_.size(); ++taken) {
    const Span line(end, next_line(text_, end));
    if (secrets_.overlap(line)) wanted = std::max<std::size_t>(taken, 1);
    if (taken < wanted) end = line.end;
  }
  std::size_t begin = changed.begin;
  for (; wanted > 0 && begin > 0; --wanted) {
    const Span line(line_start(text_, begin - 1), begin);
    if (secrets_.overlap(line)) break;
    begin = line.begin;
  }
  return {begin, end};
}

void HunkWriter::write_hunk(Block first, Block last, bool adds_secret, std::string& out) {
  const Span shown = with_context({first->span.begin, last->span.end});
  const std::size_t start = out.size();
  std::size_t size = shown.size();
  for (auto block = first; block <= last; ++block) size += block->text.size();
  // With room for the signs and the header.
  out.reserve(start + size + (size / 8));
  const bool holds_secret = secrets_.overlap(shown);
  if (adds_secret || holds_secret) out += kMaskedNotice;
  const auto write_old = [&](char sign, Span lines) {
    return holds_secret ? write_lines(sign, secrets_.masked(lines), out)
                        : write_lines(sign, lines.of(text_), out);
  };
  std::size_t kept = 0;
  std::size_t removed = 0;
  std::size_t added = 0;
  std::size_t offset = shown.begin;
  for (auto block = first; block <= last; ++block) {
    kept += write_old(' ', {offset, block->span.begin});
    removed += write_old('-', block->span);
    added += write_lines('+', block->text, out);
    offset = block->span.end;
  }
  kept += write_old(' ', {offset, shown.end});

  const std::size_t old_start = lines_.position(shown.begin).line - 1;
  const auto new_start = static_cast<std::size_t>(static_cast<std::ptrdiff_t>(old_start) + growth_);
  out.insert(start, fmt::format(FMT_COMPILE("@@ -{} +{} @@\n"), range(old_start, kept + removed),
                                range(new_start, kept + added)));
  growth_ += static_cast<std::ptrdiff_t>(added) - static_cast<std::ptrdiff_t>(removed);
}

std::string file_header(std::string_view path) {
  // The tab tells `patch` where a name with spaces ends.
  return fmt::format("diff --git {0} {1}\n--- {0}{2}\n+++ {1}{2}\n", header_name("a/", path),
                     header_name("b/", path), contains(path, " ") ? "\t" : "");
}

std::string patch_of(const Rewrite& rewrite, Masking masking) {
  std::string patch = file_header(rewrite.path);
  const std::size_t header = patch.size();
  append_stored_hunks(rewrite, masking, patch);
  if (patch.size() == header) patch.clear();
  return patch;
}

bool is_masked(std::string_view patch) { return contains(patch, kMaskedNotice); }

}  // namespace migrate::diff
