#include "transforms/syntax/go/imports.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <tuple>
#include <utility>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"

namespace migrate::go {
namespace {

/// Reads the import that starts at token `i`, if one does, and returns the next position.
std::size_t read_import(const Tokens& tokens, std::size_t i, std::vector<Import>& imports) {
  const bool aliased = tokens.is_name(i) || tokens[i] == ".";
  const std::size_t path = aliased ? i + 1 : i;
  if (!tokens.is_string(path)) return i + 1;
  imports.push_back({.alias = aliased ? tokens[i] : "",
                     .path = tokens[path].substr(1, tokens[path].size() - 2),
                     .span = tokens.span(i, path),
                     .grouped = tokens.parent(i) != Tokens::kNone});
  return path + 1;
}

struct ImportLine {
  ImportSpec spec;
  std::string margin;
  std::string code;
  /// The rest of the line: a comment with the spaces before it.
  std::string tail;

  static ImportLine of(const ImportSpec& spec, std::string_view margin, std::string_view tail) {
    const std::string code = (spec.alias.empty() ? "" : spec.alias + " ") + '"' + spec.path + '"';
    return {spec, std::string(margin), code, std::string(tail)};
  }
  bool has_comment() const { return trim(tail).starts_with('/'); }
  bool sorts_after(const ImportLine& other) const {
    return std::tie(spec.path, spec.alias) > std::tie(other.spec.path, other.spec.alias);
  }
};
using ImportLines = std::vector<ImportLine>;

void align_import_comments(ImportLines& lines) {
  for (auto first = lines.begin(); first != lines.end();) {
    const auto last = std::find_if_not(first, lines.end(), std::mem_fn(&ImportLine::has_comment));
    std::size_t width = 0;
    for (auto line = first; line != last; ++line) width = std::max(width, line->code.size());
    for (auto line = first; line != last; ++line) {
      line->tail = std::string(width + 1 - line->code.size(), ' ').append(trim(line->tail));
    }
    first = last == first ? last + 1 : last;
  }
}

/// Rewrites blocks: imports on consecutive lines, which gofmt sorts.
class ImportEditor {
 public:
  ImportEditor(std::string_view text, const std::vector<Import>& imports,
               const ImportChanges& changes)
      : text_(text), imports_(imports), changes_(changes) {}

  TextEdits run() {
    for (std::size_t first = 0, last = 0; first < imports_.size(); first = ++last) {
      while (continues_block(last + 1)) ++last;
      const auto touches = [&](const auto& map) {
        return map.lower_bound(first) != map.upper_bound(last);
      };
      if (touches(changes_.replaced) || touches(changes_.added)) edit_block(first, last);
    }
    return std::move(edits_);
  }

 private:
  bool ends_line(const Import& import) const {
    const std::size_t next = skip_blanks(text_, import.span.end);
    if (text_.substr(next, 2) != "/*")
      return next == text_.size() || is_break(text_[next]) || text_.substr(next, 2) == "//";
    const std::string_view rest = trim(Span(next, line_end(text_, next)).of(text_));
    return rest.find("*/") == rest.size() - 2;
  }

  bool has_own_line(const Import& import) const {
    return import.grouped && ends_line(import) && starts_line(text_, import.span.begin);
  }

  bool continues_block(std::size_t i) const {
    if (i >= imports_.size() || !has_own_line(imports_[i]) || !has_own_line(imports_[i - 1])) {
      return false;
    }
    return next_line(text_, imports_[i - 1].span.end) == line_start(text_, imports_[i].span.begin);
  }

  ImportLine line_of(const Import& import) const {
    const auto [begin, end] = import.span;
    return {
        {std::string(import.alias), std::string(import.path)},
        std::string(has_own_line(import) ? Span(line_start(text_, begin), begin).of(text_) : "\t"),
        std::string(import.span.of(text_)),
        std::string(ends_line(import) ? Span(end, line_end(text_, end)).of(text_) : "")};
  }

  ImportLines new_lines(std::size_t first, std::size_t last) const {
    ImportLines lines;
    ImportLines arrivals;
    for (std::size_t i = first; i <= last; ++i) {
      const ImportLine line = line_of(imports_[i]);
      const auto replaced = changes_.replaced.find(i);
      if (replaced == changes_.replaced.end()) {
        lines.push_back(line);
      } else if (const std::optional<ImportSpec>& spec = replaced->second) {
        lines.push_back(ImportLine::of(*spec, line.margin, line.tail));
      }
      // The comment of a dropped import passes to its successor.
      std::string orphan =
          replaced != changes_.replaced.end() && !replaced->second ? line.tail : "";
      for (auto [added, end] = changes_.added.equal_range(i); added != end; ++added) {
        arrivals.push_back(ImportLine::of(added->second, line.margin, std::exchange(orphan, "")));
      }
    }
    lines.insert(lines.end(), arrivals.begin(), arrivals.end());
    // A block that its owner keeps in another order stays in it.
    const auto block = std::span(imports_).subspan(first, last - first + 1);
    if (std::ranges::is_sorted(block, {}, &Import::path)) {
      std::ranges::stable_sort(lines,
                               [](const auto& a, const auto& b) { return b.sorts_after(a); });
    }
    align_import_comments(lines);
    return lines;
  }

  void edit_block(std::size_t first, std::size_t last) {
    const Import& head = imports_[first];
    const ImportLines lines = new_lines(first, last);
    if (!has_own_line(head) && (head.grouped || !ends_line(head))) return edit_inline(head, lines);
    const Span whole(line_start(text_, head.span.begin), line_end(text_, imports_[last].span.end));
    if (lines.empty()) return remove_lines({whole.begin, next_line(text_, whole.end)});

    const std::string line_break(line_break_at(text_, whole.begin));
    std::string block;
    for (const ImportLine& line : lines) {
      block += (block.empty() ? "" : line_break) + line.margin + line.code + line.tail;
    }
    if (head.grouped) return add({whole, block});
    add({{head.span.begin, whole.end},
         lines.size() == 1 ? block.substr(1) : "(" + line_break + block + line_break + ")"});
  }

  /// For imports that share a line with other code, which gofmt never writes.
  void edit_inline(const Import& import, const ImportLines& lines) {
    std::string code;
    for (const ImportLine& line : lines) {
      if (!code.empty()) code += import.grouped ? "; " : "; import ";
      code += line.code;
    }
    if (code.empty()) code = ImportLine::of({"_", std::string(import.path)}, "", "").code;
    add({import.span, code});
  }

  /// Takes along a blank line that would be left with nothing to separate.
  void remove_lines(Span lines) {
    const Span above(line_start(text_, lines.begin == 0 ? 0 : lines.begin - 1), lines.begin);
    const Span below(lines.end, next_line(text_, lines.end));
    const std::string_view before = trim(above.of(text_));
    const std::string_view after = trim(below.of(text_));
    if (before.empty() && (after.empty() || after == ")")) lines.begin = above.begin;
    if (before.ends_with('(') && after.empty()) lines.end = below.end;
    if (!edits_.empty()) lines.begin = std::max(lines.begin, edits_.back().span.end);
    edits_.push_back({lines, ""});
  }

  void add(TextEdit edit) {
    // An alias needs a space after `import`, which a bare path can do without.
    if (is_letter(char_at(text_, std::size_t{edit.span.begin} - 1))) edit.text.insert(0, " ");
    edits_.push_back(shrink(text_, edit.span, edit.text));
  }

  std::string_view text_;
  const std::vector<Import>& imports_;
  const ImportChanges& changes_;
  TextEdits edits_;
};

}  // namespace

std::string_view Import::name() const { return alias.empty() ? base_name(path) : alias; }

std::vector<Import> read_imports(const Tokens& tokens) {
  std::vector<Import> imports;
  for (std::size_t i = 0; i < tokens.size(); i = tokens.after(i)) {
    if (tokens[i] != "import") continue;
    if (tokens[i + 1] != "(") read_import(tokens, i + 1, imports);
    for (std::size_t k = i + 2; k < tokens.partner(i + 1);) k = read_import(tokens, k, imports);
  }
  return imports;
}

TextEdits edit_imports(std::string_view text, const std::vector<Import>& imports,
                       const ImportChanges& changes) {
  return ImportEditor(text, imports, changes).run();
}

}  // namespace migrate::go
