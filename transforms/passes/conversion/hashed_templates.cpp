#include "transforms/passes/conversion/hashed_templates.hpp"

#include <algorithm>
#include <set>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/template_actions.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

std::vector<std::string> hash_functions() {
  return {"sha256sum", "sha512sum", "sha1sum", "adler32sum"};
}

/// The strings in double quotes.
std::vector<std::string_view> quoted_in(std::string_view action) {
  std::vector<std::string_view> strings;
  const std::vector<std::string_view> pieces = split(action, '"');
  for (std::size_t i = 1; i < pieces.size(); i += 2) strings.push_back(pieces[i]);
  return strings;
}

/// The names of the templates and files that are included and hashed.
std::set<std::string_view> hashed_names(const Index& index) {
  const WordSet functions(hash_functions());
  std::set<std::string_view> names;
  for (const IndexedFile* file : index.files()) {
    const std::string_view text = file->source.text();
    if (!functions.occurs_in(text)) continue;
    for (const Action& action : find_actions(text)) {
      const std::string_view code = action.span.of(text);
      // An annotation that restarts pods renames nothing.
      const bool is_annotation = contains(
          Span(line_start(text, action.span.begin), action.span.begin).of(text), "checksum/");
      if (is_annotation || !functions.occurs_in(code) || !contains(code, "include")) continue;
      for (const std::string_view name : quoted_in(code)) names.insert(base_name(name));
    }
  }
  return names;
}

std::vector<Span> definitions_of(const std::set<std::string_view>& names, std::string_view text) {
  std::vector<Span> spans;
  std::vector<const Action*> open;
  const std::vector<Action> actions = find_actions(text);
  for (const Action& action : actions) {
    if (action.role == Action::Role::Open) open.push_back(&action);
    if (action.role != Action::Role::Close || open.empty()) continue;
    const std::string_view opener = open.back()->span.of(text);
    const std::vector<std::string_view> strings = quoted_in(opener);
    if (contains_word(opener, "define") && !strings.empty() && names.contains(strings.front())) {
      spans.emplace_back(open.back()->span.begin, action.span.end);
    }
    open.pop_back();
  }
  return spans;
}

}  // namespace

HashedTemplates::HashedTemplates(Index& index) {
  index.load_containing(hash_functions());
  const std::set<std::string_view> names = hashed_names(index);
  if (names.empty()) return;
  for (const IndexedFile* file : index.files()) {
    const std::string_view text = file->source.text();
    spans_[&file->source] = names.contains(base_name(file->path()))
                                ? std::vector<Span>{{0, text.size()}}
                                : definitions_of(names, text);
  }
}

bool HashedTemplates::covers(Location where) const {
  const auto found = spans_.find(where.source);
  return found != spans_.end() && std::any_of(found->second.begin(), found->second.end(),
                                              [&](Span span) { return span.contains(where.span); });
}

}  // namespace migrate
