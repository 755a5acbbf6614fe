#include "cmd/output/patch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "cmd/terminal/text.hpp"
#include "transforms/core/parallel.hpp"
#include "transforms/core/text.hpp"
#include "transforms/diff/unified.hpp"

namespace migrate::cli {
namespace {

constexpr std::size_t kFilesPerWrite = 16;

using Lines = std::vector<std::string_view>;

bool is_word_byte(char c) { return is_identifier(c) || static_cast<unsigned char>(c) >= 0x80; }

/// The whole words of `line` in which it differs from `other`. Both start with their sign.
Span differing_words(std::string_view line, std::string_view other) {
  const std::size_t shorter = std::min(line.size(), other.size());
  std::size_t head = 1;
  while (head < shorter && line[head] == other[head]) ++head;
  while (head > 1 && is_word_byte(line[head - 1])) --head;
  std::size_t tail = 0;
  while (head + tail < shorter && line[line.size() - 1 - tail] == other[other.size() - 1 - tail]) {
    ++tail;
  }
  while (tail > 0 && is_word_byte(line[line.size() - tail])) --tail;
  const bool shares_nothing = tail == 0 && trim(line.substr(1, head - 1)).empty();
  return shares_nothing ? Span{} : Span(head, line.size() - tail);
}

std::string painted_change(const Screen& screen, std::string_view line, std::string_view other) {
  const Ink ink = line[0] == '-' ? Ink::Red : Ink::Green;
  const Span words = screen.has_color() && !other.empty() ? differing_words(line, other) : Span{};
  if (words.empty()) return screen.paint(ink, line);
  return fmt::format("{}\x1b[7m{}{}", screen.paint(ink, line.substr(0, words.begin)),
                     screen.paint(ink, words.of(line)), screen.paint(ink, line.substr(words.end)));
}

/// Paints the removed and added lines from `first` on, each against its counterpart, and returns
/// the position after them.
std::size_t paint_run(const Screen& screen, const Lines& lines, std::size_t first,
                      std::string& out) {
  const auto end_of = [&](char sign, std::size_t at) {
    while (at < lines.size() && lines[at].starts_with(sign)) ++at;
    return at;
  };
  const std::size_t added = end_of('-', first);
  const std::size_t end = end_of('+', added);
  const std::size_t removed = added - first;
  const std::size_t pairs = std::min(removed, end - added);
  for (std::size_t at = first; at < end; ++at) {
    const bool paired = at - (at < added ? first : added) < pairs;
    const std::size_t other = at < added ? at + removed : at - removed;
    out += painted_change(screen, lines[at], paired ? lines[other] : "") + '\n';
  }
  return end;
}

std::string painted_patch(const Screen& screen, const Rewrite& rewrite, Masking masking) {
  std::string out;
  const std::string header = diff::file_header(rewrite.path);
  for (const std::string_view line : split(header, '\n')) {
    if (!line.empty()) out += screen.paint(Ink::Bold, line) + '\n';
  }
  return out +
         painted_hunks(screen, diff::HunkWriter(rewrite.before, masking).hunks(rewrite.edits));
}

/// The patches of the files that hold secrets, and nothing for the others.
std::vector<std::optional<std::string>> patches_with_secrets(const std::vector<Rewrite>& rewrites,
                                                             Masking masking) {
  std::vector<std::optional<std::string>> patches(rewrites.size());
  parallel_in_runs(rewrites.size(), kFilesPerWrite, [&](std::size_t at) {
    if (!rewrites[at].may_hold_secrets || diff::Secrets(rewrites[at].before, masking).empty())
      return;
    patches[at] = diff::patch_of(rewrites[at], masking);
  });
  return patches;
}

}  // namespace

std::string painted_hunks(const Screen& screen, std::string_view hunks) {
  Lines lines = split(hunks, '\n');
  lines.pop_back();
  for (std::string_view& line : lines) {
    if (line.ends_with('\r')) line.remove_suffix(1);
  }
  std::string out;
  for (std::size_t at = 0; at < lines.size();) {
    if (lines[at].starts_with('-') || lines[at].starts_with('+')) {
      at = paint_run(screen, lines, at, out);
      continue;
    }
    const std::string_view line = lines[at++];
    const bool is_own = line.starts_with('@') || line.starts_with('!');
    out += is_own ? screen.paint(line[0] == '@' ? Ink::Cyan : Ink::Yellow, line) : printable(line);
    out += '\n';
  }
  return out;
}

bool print_patch(const Screen& screen, const std::vector<Rewrite>& rewrites, Masking masking) {
  // `patch` changes one file after another, so it must meet a masked one before any other.
  std::vector<std::optional<std::string>> made(rewrites.size());
  if (!screen.is_for_people()) made = patches_with_secrets(rewrites, masking);
  bool is_masked = false;
  for (std::optional<std::string>& patch : made) {
    if (!patch || !diff::is_masked(*patch)) continue;
    screen.print(std::exchange(*patch, ""));
    is_masked = true;
  }

  const auto patch_of_file = [&](std::size_t at) {
    if (screen.is_for_people()) return painted_patch(screen, rewrites[at], masking);
    return made[at] ? std::move(*made[at]) : diff::patch_of(rewrites[at], Masking::Off);
  };
  const auto patch_of_run = [&](std::size_t run) {
    std::string text;
    const std::size_t end = std::min(rewrites.size(), (run + 1) * kFilesPerWrite);
    for (std::size_t at = run * kFilesPerWrite; at < end; ++at) {
      // This takes over the patch of a huge file, where += would copy it.
      text = std::move(text) + patch_of_file(at);
    }
    return text;
  };
  parallel_in_order((rewrites.size() + kFilesPerWrite - 1) / kFilesPerWrite, patch_of_run,
                    [&](const std::string& text) { screen.print(text); });
  return is_masked;
}

}  // namespace migrate::cli
