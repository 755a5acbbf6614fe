#include "transforms/syntax/tree/scalar_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "transforms/core/encoding.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/node.hpp"
#include "transforms/syntax/tree/shell_word.hpp"
#include "transforms/syntax/tree/yaml_scalar.hpp"

namespace migrate {
namespace {

std::string escape_double_quoted(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      escaped.append({'\\', c});
    } else if (const std::size_t known = std::string_view("\n\r\t").find(c); known != npos) {
      escaped.append({'\\', char_at("nrt", known)});
    } else if (static_cast<unsigned char>(c) < ' ') {
      escaped += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      escaped += c;
    }
  }
  return escaped;
}

/// What all the lines of `raw` that hold text start with: blanks, and a block quote's `>`.
std::string_view shared_margin(std::string_view raw, std::string_view margin_characters) {
  std::optional<std::string_view> margin;
  for (const std::string_view line : split(raw, '\n')) {
    const std::size_t size = line.find_first_not_of(margin_characters);
    if (size == npos || line[size] == '\r') continue;
    if (!margin || margin->size() > size) margin = line.substr(0, size);
  }
  return margin.value_or("");
}

/// A backslash at the end of a line stays, because the script inside joins the lines too.
void decode_heredoc(std::string_view text, Span body, ScalarMap& map) {
  for (std::size_t at = body.begin; at < body.end; ++at) {
    if (text[at] == '\\' && at + 1 < body.end && contains("$`\\", text.substr(at + 1, 1))) {
      map.add({at, at + 2}, text.substr(at + 1, 1), Quoting::Heredoc);
      ++at;
    } else {
      map.copy({at, at + 1}, Quoting::Heredoc);
    }
  }
}

}  // namespace

std::string escape(std::string_view text, Quoting quoting) {
  switch (quoting) {
    case Quoting::YamlSingle:
      return replace_all(text, "'", "''");
    case Quoting::Double:
      return escape_double_quoted(text);
    case Quoting::ShellBare:
      return shell_word(text, false);
    case Quoting::ShellSingle:
      return replace_all(text, "'", R"('\'')");
    case Quoting::ShellDouble:
      return replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"");
    case Quoting::Heredoc:
      return replace_all(text, "\\", "\\\\");
    case Quoting::None:
      break;
  }
  return std::string(text);
}

ScalarMap::ScalarMap(const Node& scalar) : text_(scalar.region->text), start_(scalar.content) {
  const Span raw(scalar.content, scalar.span.end);
  value_.reserve(raw.size());
  if (scalar.style == Style::Verbatim) {
    copy(raw, Quoting::None);
  } else if (scalar.style == Style::Indented) {
    const bool is_markdown = scalar.region->language == Language::Markdown;
    copy_lines(raw, shared_margin(raw.of(text_), is_markdown ? " \t>" : " \t"));
  } else if (scalar.style == Style::Heredoc) {
    decode_heredoc(text_, raw, *this);
  } else if (scalar.style == Style::Base64) {
    add(raw, decode_base64(raw.of(text_)), Quoting::None);
  } else if (scalar.style == Style::Word) {
    decode_shell_word(text_, raw, *this);
  } else {
    decode_yaml_scalar(scalar, *this);
  }
  agrees_ = value_ == scalar.value();
  if (scalar.style == Style::Folded && !value_.empty()) {
    const std::size_t first = raw_begin(value_.find_first_not_of('\n'));
    margin_ = Span(line_start(text_, first), first).of(text_);
  }
}

void ScalarMap::copy(Span raw, Quoting quoting) {
  if (raw.empty() || pieces_.empty() || pieces_.back().raw.end != raw.begin ||
      pieces_.back().quoting != quoting || !pieces_.back().is_copy()) {
    add(raw, raw.of(text_), quoting);
    return;
  }
  value_.append(raw.of(text_));
  pieces_.back().raw.end = raw.end;
  pieces_.back().value.end += static_cast<std::uint32_t>(raw.size());
}

void ScalarMap::add(Span raw, std::string_view text, Quoting quoting) {
  pieces_.push_back({{value_.size(), value_.size() + text.size()}, raw, quoting});
  value_.append(text);
}

void ScalarMap::copy_lines(Span raw, std::string_view margin) {
  by_lines_ = true;
  margin_ = margin;
  start_ = raw.begin;
  for (std::size_t line = raw.begin; line < raw.end; line = next_line(text_, line)) {
    const std::size_t end = line_end(text_, line);
    std::size_t begin = line;
    while (begin < end && begin - line < margin.size() && text_[begin] == margin[begin - line]) {
      ++begin;
    }
    const Span line_break(end, next_line(text_, line));
    const bool ends_in_lf = line_break.of(text_) == "\n";
    copy({begin, ends_in_lf ? line_break.end : end}, Quoting::None);
    if (!ends_in_lf && !line_break.empty()) add(line_break, "\n", Quoting::None);
  }
}

void ScalarMap::truncate(std::size_t size) {
  value_.resize(std::min(size, value_.size()));
  while (!pieces_.empty() && pieces_.back().value.end > size) {
    Piece& last = pieces_.back();
    if (last.value.begin >= size || !last.is_copy()) {
      pieces_.pop_back();
    } else {
      last.raw = {last.raw.begin, last.raw.begin + size - last.value.begin};
      last.value = {last.value.begin, size};
    }
  }
}

/// The piece that spells the byte at `offset`, or the last one.
std::size_t ScalarMap::piece_at(std::size_t offset) const {
  const auto piece = std::partition_point(pieces_.begin(), pieces_.end() - 1,
                                          [&](const Piece& p) { return p.value.end <= offset; });
  return static_cast<std::size_t>(piece - pieces_.begin());
}

std::size_t ScalarMap::raw_begin(std::size_t offset) const {
  if (pieces_.empty()) return start_;
  const Piece& piece = pieces_[piece_at(offset)];
  if (offset >= piece.value.end) return piece.raw.end;
  return piece.raw.begin + (piece.is_copy() ? offset - piece.value.begin : 0);
}

std::size_t ScalarMap::raw_end(std::size_t offset) const {
  if (pieces_.empty() || offset == 0) return raw_begin(0);
  const Piece& piece = pieces_[piece_at(offset - 1)];
  if (offset >= piece.value.end || !piece.is_copy()) return piece.raw.end;
  return piece.raw.begin + offset - piece.value.begin;
}

Span ScalarMap::to_region(Span part) const {
  const std::size_t begin = raw_begin(part.begin);
  return {begin, part.empty() ? begin : raw_end(part.end)};
}

std::size_t ScalarMap::to_value(std::size_t offset) const {
  const auto piece = std::partition_point(pieces_.begin(), pieces_.end(),
                                          [&](const Piece& p) { return p.raw.end <= offset; });
  if (piece == pieces_.end()) return value_.size();
  const bool is_inside = piece->is_copy() && offset > piece->raw.begin;
  return piece->value.begin + (is_inside ? offset - piece->raw.begin : 0);
}

/// Quotes between the pieces stay, so they remain balanced whatever is cut.
void ScalarMap::lift_within_line(const TextEdit& edit, TextEdits& lifted) const {
  const auto spell = [&](Quoting quoting) {
    std::string text = escape(edit.text, quoting);
    if (margin_.empty()) return text;
    return replace_all(text, "\n", std::string(line_break_at(text_, start_)) + margin_);
  };
  const auto is_space_in_line = [&](std::size_t at) {
    return char_at(value_, at) == ' ' && to_region({at, at + 1}).of(text_) == " ";
  };
  if (edit.text.empty() && char_at(value_, edit.span.begin) == ' ' &&
      !is_space_in_line(edit.span.begin) && is_space_in_line(edit.span.end)) {
    // Of the two spaces around a cut, the one that is written as a line break stays.
    lift_within_line({edit.span.shifted(1), ""}, lifted);
    return;
  }
  if (edit.span.empty()) {
    const std::size_t before = std::max<std::size_t>(edit.span.begin, 1) - 1;
    const Quoting quoting = pieces_.empty() ? Quoting::None : pieces_[piece_at(before)].quoting;
    const std::size_t at = raw_end(edit.span.begin);
    lifted.push_back({{at, at}, spell(quoting)});
    return;
  }
  const std::size_t first = piece_at(edit.span.begin);
  const Span whole = to_region(edit.span);
  for (std::size_t i = first; i < pieces_.size() && pieces_[i].raw.begin < whole.end; ++i) {
    const Span raw(std::max(whole.begin, pieces_[i].raw.begin),
                   std::min(whole.end, pieces_[i].raw.end));
    if (i == first) {
      lifted.push_back({raw, spell(pieces_[i].quoting)});
    } else if (lifted.back().span.end == raw.begin) {
      lifted.back().span.end = raw.end;
    } else {
      lifted.push_back({raw, ""});
    }
  }
}

/// Writes whole lines of the value again, each after the margin. Those that did not change keep
/// their bytes: they may have a line break, or a margin, of their own.
TextEdit ScalarMap::lift_lines(Span lines, const TextEdits& edits) const {
  const std::size_t first = raw_begin(lines.begin);
  const Span raw(line_start(text_, first), lines.empty() ? first : raw_end(lines.end));
  std::multimap<std::string_view, std::string_view> spellings;
  for (std::size_t line = lines.begin, at = raw.begin; line < lines.end;
       line = next_line(value_, line), at = next_line(text_, at)) {
    const Span old(at, std::min<std::size_t>(next_line(text_, at), raw.end));
    spellings.emplace(Span(line, next_line(value_, line)).of(value_), old.of(text_));
  }
  const std::string now = apply_edits(value_, lines, edits);
  std::string written;
  for (std::size_t line = 0; line < now.size(); line = next_line(now, line)) {
    const std::string_view whole = Span(line, next_line(now, line)).of(now);
    if (const auto old = spellings.lower_bound(whole);
        old != spellings.end() && old->first == whole) {
      written.append(spellings.extract(old).mapped());
      continue;
    }
    const std::size_t end = line_end(now, line);
    written.append(margin_, 0, end > line ? npos : margin_.find_last_not_of(" \t") + 1);
    written.append(now, line, end - line);
    if (end < now.size()) written.append(line_break_at(text_, first));
  }
  return shrink(text_, raw, written);
}

TextEdits ScalarMap::lift(const TextEdits& edits) const {
  TextEdits lifted;
  for (auto edit = edits.begin(); edit != edits.end();) {
    if (!by_lines_) {
      lift_within_line(*edit++, lifted);
      continue;
    }
    // Appending after the last line break has no line of its own to rewrite, so it takes the last.
    const std::size_t last = std::max<std::size_t>(value_.size(), 1) - 1;
    Span lines(line_start(value_, std::min<std::size_t>(edit->span.begin, last)), edit->span.end);
    TextEdits together;
    for (; edit != edits.end() && edit->span.begin <= lines.end; ++edit) {
      lines = {lines.begin, next_line(value_, edit->span.end)};
      together.push_back(*edit);
    }
    lifted.push_back(lift_lines(lines, together));
  }
  return lifted;
}

}  // namespace migrate
