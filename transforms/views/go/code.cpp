#include "transforms/views/go/code.hpp"

#include <algorithm>
#include <unordered_map>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"

namespace migrate::go {
namespace {

/// Follows, token by token, which names a local declaration hides.
///
/// It is told only of names that imports have too. A package's name never stands without its dot,
/// so any such name either declares a local or uses one, and both may count as declarations.
class Scopes {
 public:
  explicit Scopes(const Tokens& tokens) : tokens_(tokens), frames_(1) {}

  bool hides(std::string_view name) const {
    const auto found = depth_.find(name);
    return found != depth_.end() && found->second > 0;
  }

  /// False where the name declares no local: a field, a key, a label or a method.
  bool declare(std::size_t i) {
    const std::size_t parent = tokens_.parent(i);
    if (parent == Tokens::kNone || tokens_.opens_members(parent) || tokens_[i + 1] == ":")
      return false;
    if (tokens_[parent - 1] == "import") return false;
    frames_.back().pending.push_back(tokens_[i]);
    return true;
  }

  void pass(std::size_t i) {
    const std::string_view token = tokens_[i];
    if (tokens_.partner(i) > i) {
      open(i);
    } else if (tokens_.partner(i) < i) {
      close(tokens_.partner(i));
    } else if (token == ";") {
      activate(frames_.back().pending);
    } else if (token == "case" || token == "default") {
      release(0);
    } else if (one_of(token, {"if", "for", "switch"}) && frames_.back().header == npos) {
      frames_.back().header = frames_.back().active.size();
    }
    if (tokens_.ends_statement(i)) end_statement();
  }

 private:
  using List = std::vector<std::string_view>;

  /// What one pair of brackets declares.
  struct Frame {
    List active;
    /// In scope from the end of their statement.
    List pending;
    /// In scope in the next block of this statement.
    List parameters;
    /// Within an `if`, `for` or `switch`: how many names were active before it.
    std::size_t header = npos;
  };

  void activate(List& names) {
    for (const std::string_view name : names) ++depth_[frames_.back().active.emplace_back(name)];
    names.clear();
  }

  void release(std::size_t keep) {
    for (List& active = frames_.back().active; active.size() > keep; active.pop_back()) {
      --depth_[active.back()];
    }
  }

  void open(std::size_t i) {
    List parameters;
    if (tokens_[i] == "{" && !tokens_.opens_members(i)) {
      if (frames_.back().header != npos) activate(frames_.back().pending);
      parameters.swap(frames_.back().parameters);
    }
    frames_.emplace_back();
    activate(parameters);
  }

  void close(std::size_t opener) {
    const Frame inner = frames_.back();
    release(0);
    frames_.pop_back();
    if (tokens_[opener] != "(") return;
    const bool group = tokens_.opens_declarations(opener);
    if (group && frames_.size() == 1) return;
    const List& names = group ? inner.active : inner.pending;
    List& outer = group ? frames_.back().pending : frames_.back().parameters;
    outer.insert(outer.end(), names.begin(), names.end());
  }

  void end_statement() {
    Frame& frame = frames_.back();
    activate(frame.pending);
    if (frame.header != npos) release(frame.header);
    frame.header = npos;
    frame.parameters.clear();
  }

  const Tokens& tokens_;
  std::vector<Frame> frames_;
  std::unordered_map<std::string_view, int> depth_;
};

Names mixed_parents(const std::vector<Import>& imports) {
  Names mixed;
  std::unordered_map<std::string_view, std::string_view> first;
  for (const Import& import : imports) {
    if (!is_api_version(base_name(import.path))) continue;
    const std::string_view parent = folder_of(import.path);
    if (first.emplace(parent, import.path).first->second != import.path) mixed.insert(parent);
  }
  return mixed;
}

/// Declares what controller-runtime's hubs or conversion-gen call.
bool declares_conversion(const Tokens& tokens) {
  for (std::size_t i = 0; i < tokens.size(); i = tokens.after(i)) {
    if (tokens[i] != "func") continue;
    if (tokens[i + 1].starts_with("Convert_")) return true;
    const std::size_t name = tokens.after(i + 1);
    const bool takes_hub = tokens[tokens.partner(name + 1) - 1] == "Hub";
    if (one_of(tokens[name], {"ConvertTo", "ConvertFrom"}) && takes_hub) return true;
  }
  return false;
}

}  // namespace

bool is_api_version(std::string_view name) {
  return name.starts_with('v') && is_digit(char_at(name, 1));
}

Code::Code(std::string_view text)
    : tokens_(text),
      imports_(read_imports(tokens_)),
      mixed_(mixed_parents(imports_)),
      converts_(declares_conversion(tokens_)) {
  std::unordered_map<std::string_view, std::size_t> by_name;
  for (std::size_t i = 0; i < imports_.size(); ++i) by_name.emplace(imports_[i].name(), i);
  by_name.erase("_");

  Scopes scopes(tokens_);
  for (std::size_t i = 0; i < tokens_.size(); scopes.pass(i++)) {
    if (!tokens_.is_free_name(i)) continue;
    const auto import = by_name.find(tokens_[i]);
    if (import == by_name.end() || scopes.hides(import->first)) continue;
    if (tokens_[i + 1] != ".") {
      if (scopes.declare(i)) shadowed_.insert(import->first);
    } else if (tokens_.is_name(i + 2)) {
      qualifiers_.push_back(i);
      qualified_.push_back(import->second);
    }
  }
}

std::optional<Code> Code::read(std::string_view text) {
  try {
    return Code(text);
  } catch (const SyntaxError&) {
    return std::nullopt;
  }
}

const Import* Code::import_at(std::size_t i) const {
  const auto found = std::ranges::lower_bound(qualifiers_, i);
  if (found == qualifiers_.end() || *found != i) return nullptr;
  return &imports_[qualified_[static_cast<std::size_t>(found - qualifiers_.begin())]];
}

Names Code::declared_names() const {
  Names names;
  for (std::size_t i = 0; i < tokens_.size(); ++i) {
    const std::size_t parent = tokens_.parent(i);
    const bool grouped =
        tokens_.opens_declarations(parent) && tokens_.parent(parent) == Tokens::kNone;
    if (!tokens_.is_name(i) || (parent != Tokens::kNone && !grouped)) continue;
    const bool starts_entry = grouped && (parent == i - 1 || tokens_.ends_statement(i - 1));
    const bool introduced = one_of(tokens_[i - 1], {"func", "var", "const", "type", ","});
    if (starts_entry || (introduced && tokens_[i + 1] != ".")) names.insert(tokens_[i]);
  }
  return names;
}

Names Code::used_names() const {
  Names names;
  for (const Import& import : imports_) names.insert(import.name());
  for (std::size_t i = 0; i < tokens_.size(); ++i) {
    if (tokens_.is_free_name(i) && tokens_[i - 1] != "package") names.insert(tokens_[i]);
  }
  return names;
}

bool Code::retains(const Import& import) const {
  return is_api_version(base_name(import.path)) &&
         (converts_ || mixed_.contains(folder_of(import.path)));
}

std::vector<std::string_view> quoted_with(std::string_view text, std::string_view word) {
  const auto is_in_path = [&](std::size_t i) {
    return is_identifier(char_at(text, i)) || has(std::string_view("./-"), char_at(text, i));
  };
  std::vector<std::string_view> paths;
  for (std::size_t end = 0, begin = find_text(text, word); begin != npos;
       begin = find_text(text, word, end)) {
    for (end = begin + word.size(); is_in_path(end);) ++end;
    while (is_in_path(begin - 1)) --begin;
    if (one_of(text.substr(end, 1), {"\"", "`"})) paths.push_back(Span(begin, end).of(text));
  }
  return paths;
}

std::vector<const Region*> regions_with(const Source& source, std::string_view word) {
  std::vector<const Region*> regions;
  for (const Region& region : source.regions()) {
    if (region.language == Language::Go && contains(region.text, word)) regions.push_back(&region);
  }
  return regions;
}

}  // namespace migrate::go
