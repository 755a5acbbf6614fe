#include "transforms/passes/go/use.hpp"

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/passes/go/upgrade_table.hpp"

namespace migrate::go {
namespace {

/// How many tokens `...` may stand for, which keeps matching linear.
constexpr std::size_t kLongestGap = 40;

std::vector<std::string_view> read_steps(const Node& code, std::string_view text) {
  std::vector<std::string_view> steps;
  try {
    const Tokens tokens(text, Tokens::Extent::Fragment);
    for (std::size_t i = 0; i < tokens.size(); ++i) steps.push_back(tokens[i]);
  } catch (const SyntaxError& error) {
    throw CatalogError(code, error.what());
  }
  if (steps.empty() || steps.front() == "..." || std::ranges::count(steps, "...") > 1) {
    throw CatalogError(code, "expected Go tokens, with at most one ... after the first");
  }
  return steps;
}

}  // namespace

Use::Use(const Node& entry, std::string_view module) {
  const Params params(entry,
                      {"package", "symbol", "member", "code", "unless", "unless_line", "say"});
  params.required("package");
  for (const std::string_view package : params.texts("package")) {
    packages_.push_back(import_path(module, package));
  }
  advice_ = params.text("say");
  unless_ = params.text_or("unless", "");
  unless_line_ = params.texts("unless_line");
  const auto forms = {
      std::pair{"symbol", Form::Symbol}, {"member", Form::Member}, {"code", Form::Code}};
  for (const auto& [key, form] : forms) {
    if (!params.has(key)) continue;
    if (form_ != Form::Import) throw CatalogError(entry, "give one of symbol, member and code");
    form_ = form;
    names_ = params.texts(key);
  }
  for (const std::string_view code : params.texts("code"))
    pieces_.push_back(read_steps(entry, code));
}

bool Use::covers(const Import* import) const {
  return import != nullptr && any_glob_matches(packages_, import->path);
}

bool Use::may_occur(std::string_view text, const std::vector<std::string_view>& paths) const {
  const auto is_covered = [&](std::string_view path) { return any_glob_matches(packages_, path); };
  const auto has_name = [&](std::string_view name) {
    name = name.substr(name.find('.') + 1);
    return contains(text, name.substr(0, name.find_first_of("*?[")));
  };
  const auto has_tokens = [&](const std::vector<std::string_view>& steps) {
    return std::ranges::all_of(steps, [&](std::string_view step) {
      return one_of(step, {"$", "_", "..."}) || contains(text, step);
    });
  };
  if (std::ranges::none_of(paths, is_covered)) return false;
  if (form_ == Form::Code) return std::ranges::any_of(pieces_, has_tokens);
  return form_ == Form::Import || std::ranges::any_of(names_, has_name);
}

std::vector<Span> Use::find(const Code& code, std::optional<std::vector<Member>>& members) const {
  std::vector<Span> found;
  for (const Import& import : code.imports()) {
    if (covers(&import)) found.push_back(import.span);
  }
  if (form_ == Form::Import || found.empty()) return found;
  found.clear();
  if (form_ == Form::Symbol) find_symbols(code, found);
  if (form_ == Form::Member) {
    if (!members) members = go::find_members(code);
    find_members(code, *members, found);
  }
  if (form_ == Form::Code) find_code(code, found);
  const std::string_view text = code.tokens().text();
  std::erase_if(found, [&](Span span) {
    return std::ranges::any_of(unless_line_, [&](std::string_view sign) {
      return contains(Span(line_start(text, span.begin), line_end(text, span.end)).of(text), sign);
    });
  });
  return found;
}

void Use::find_code(const Code& code, std::vector<Span>& found) const {
  const Tokens& tokens = code.tokens();
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const auto starts_here = [&](const auto& steps) { return matches(code, i, steps); };
    if (std::ranges::none_of(pieces_, starts_here)) continue;
    found.push_back(tokens.span(!tokens.is_name(i) && tokens.is_name(i + 1) ? i + 1 : i));
  }
}

void Use::find_symbols(const Code& code, std::vector<Span>& found) const {
  const Tokens& tokens = code.tokens();
  const bool dotted = std::ranges::any_of(
      code.imports(), [&](const Import& import) { return import.alias == "." && covers(&import); });
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!tokens.is_name(i) || !any_glob_matches(names_, tokens[i])) continue;
    const bool declares_method = tokens[i - 1] == ")" && !tokens.ends_statement(i - 1);
    if (tokens.is_free_name(i) ? dotted && !declares_method : covers(code.import_at(i - 2))) {
      found.push_back(tokens.span(i));
    }
  }
}

void Use::find_members(const Code& code, const std::vector<Member>& members,
                       std::vector<Span>& found) const {
  for (const Member& member : members) {
    const auto is_named = [&](std::string_view name) {
      const std::size_t dot = name.find('.');
      return name.substr(dot + 1) == code.tokens()[member.token] &&
             (dot == npos || member.holder.ends_with(name.substr(0, dot)));
    };
    if (std::ranges::any_of(names_, is_named) && covers(member.origin)) {
      found.push_back(code.tokens().span(member.token));
    }
  }
}

/// `$` stands for the package's qualifier, `_` for any name, and `...` for tokens within brackets.
bool Use::matches(const Code& code, std::size_t token,
                  std::span<const std::string_view> steps) const {
  const Tokens& tokens = code.tokens();
  for (; !steps.empty() && steps.front() != "..."; steps = steps.subspan(1), ++token) {
    const std::string_view wanted = steps.front();
    const bool stands_in =
        wanted == "$" ? covers(code.import_at(token)) : wanted == "_" && tokens.is_name(token);
    if (!stands_in && tokens[token] != wanted) return false;
  }
  if (steps.empty()) return true;
  for (std::size_t gap = 0; gap < kLongestGap; ++gap, token = tokens.after(token)) {
    if (matches(code, token, steps.subspan(1))) return true;
    if (tokens.partner(token) < token) break;
  }
  return false;
}

}  // namespace migrate::go
