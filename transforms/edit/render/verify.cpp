#include "transforms/edit/render/verify.hpp"

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/edit/scalar_printer.hpp"
#include "transforms/syntax/parse.hpp"
#include "transforms/syntax/tree/scalar_map.hpp"
#include "transforms/syntax/tree/yaml_scalar.hpp"

namespace migrate {
namespace {

bool is_string(const Node& scalar) {
  return scalar.style != Style::Plain || !reads_as_non_string(scalar.value());
}

bool same_scalar(const Node& old, const Draft& draft, const Node& now) {
  const Draft::State* state = draft.state(old);
  if (state == nullptr || (!state->value && state->splices.empty())) {
    // A word changes with the commands that are substituted in it.
    const bool holds_commands = old.style == Style::Word && old.value().find_first_of("(`") != npos;
    return holds_commands || (old.is_null() && now.is_null()) ||
           (old.value() == now.value() &&
            (old.style == now.style || is_string(old) == is_string(now)));
  }
  const std::string value = final_value(old, draft);
  // A block scalar drops the blank lines that an edit of the code in it leaves at its end.
  const bool is_chomped =
      !state->value && (old.style == Style::Literal || old.style == Style::Folded) &&
      value.starts_with(now.value()) && value.find_first_not_of('\n', now.value().size()) == npos;
  if (value != now.value() && !is_chomped) return false;
  return !state->value || state->type != ValueType::String || is_string(now);
}

/// Whether an edit gave `entry` a key that another entry of the map has.
bool repeats_a_key(const Node& entry, const Draft& draft, const Node& map) {
  const Draft::State* state = draft.state(entry);
  if (state == nullptr || !state->key || map.kind != Kind::Map) return false;
  const auto has_key = [&](const Node& other) { return other.key() == state->key->view(); };
  // The branches of a template may each hold the key.
  const bool may_repeat = (!entry.inserted || entry.kind != Kind::Scalar || state->origin) &&
                          !entry.region->actions.empty();
  return !may_repeat && std::count_if(map.begin(), Node::end(), has_key) > 1;
}

bool same_data(const Node& old, const Draft& draft, const Node& now);

/// In a template, a new entry may have to wait for the end of a block, so order does not count.
bool same_entries(const Node& old, const Draft& draft, const Node& now) {
  std::vector<const Node*> wanted = draft.children(old);
  std::vector<const Node*> written = Draft().children(now);
  std::ranges::stable_sort(wanted, {}, [&](const Node* entry) { return draft.key(*entry); });
  std::ranges::stable_sort(written, {}, &Node::key);
  return std::ranges::equal(wanted, written, [&](const Node* entry, const Node* counterpart) {
    return draft.key(*entry) == counterpart->key() && same_data(*entry, draft, *counterpart) &&
           !repeats_a_key(*entry, draft, now);
  });
}

bool same_data(const Node& old, const Draft& draft, const Node& now) {
  if (old.kind == Kind::Alias || now.kind == Kind::Alias) {
    return old.kind == now.kind && old.value() == now.value() &&
           same_data(old.resolved(), draft, now.resolved());
  }
  if (draft.kind(old) != now.kind) return false;
  if (now.kind == Kind::Scalar) return same_scalar(old, draft, now);
  if (now.kind == Kind::Map && !now.region->actions.empty()) return same_entries(old, draft, now);
  const Node* counterpart = now.first;
  bool same = true;
  draft.for_each_child(old, [&](const Node& child) {
    same = same && counterpart != nullptr && draft.key(child) == counterpart->key() &&
           same_data(child, draft, *counterpart) && !repeats_a_key(child, draft, now);
    if (same) counterpart = counterpart->next;
  });
  return same && counterpart == nullptr;
}

/// The commands of a substitution come and go with the word that holds them.
/// A variable of Make may lose all its words.
std::vector<const Node*> outer_roots(const Region& region, const Draft& draft) {
  std::vector<const Node*> outer;
  for (const Node* root : region.roots) {
    if (region.language == Language::Make && root->is_list() && draft.children(*root).empty())
      continue;
    if (outer.empty() || root->span.begin >= outer.back()->span.end) outer.push_back(root);
  }
  return outer;
}

/// The root around the last edit before `offset`, which counts in the new text.
const Node* root_behind(const Region& region, const TextEdits& edits, std::size_t offset) {
  std::size_t place = edits.front().span.begin;
  std::size_t shift = 0;
  for (const TextEdit& edit : edits) {
    if (edit.span.begin + shift > offset) break;
    place = edit.span.begin;
    shift += edit.text.size() - edit.span.size();
  }
  const auto next = std::partition_point(
      region.roots.begin() + 1, region.roots.end(),
      [&](const Node* root) { return line_start(region.text, root->span.begin) <= place; });
  return *(next - 1);
}

/// Where the new text has one of the old text's actions with its quotes escaped, or `npos`. That
/// reads back as the same value, but a template is rendered before its YAML is read.
std::size_t find_escaped_action(const Region& region, const TextEdits& edits,
                                std::string_view now) {
  const auto has_escape = [](const TextEdit& edit) {
    return contains(edit.text, "\\\"") || contains(edit.text, "''");
  };
  if (std::ranges::none_of(edits, has_escape)) return npos;
  for (const Action& action : region.actions) {
    for (const Quoting quoting : {Quoting::Double, Quoting::YamlSingle}) {
      const std::string escaped = escape(action.span.of(region.text), quoting);
      if (escaped.size() > action.span.size() && contains(now, escaped) &&
          !contains(region.text, escaped))
        return now.find(escaped);
    }
  }
  return npos;
}

std::vector<const Node*> mismatched_in_whole(const Region& region, const Draft& draft,
                                             const TextEdits& edits) {
  Source scratch(File{.bytes = apply_edits(region.text, edits)});
  const Region& now = parse_as(scratch, region.language);
  if (now.error) return {root_behind(region, edits, now.error->offset)};
  if (const std::size_t action = find_escaped_action(region, edits, now.text); action != npos)
    return {root_behind(region, edits, action)};
  const std::vector<const Node*> before = outer_roots(region, draft);
  const std::vector<const Node*> after = outer_roots(now, draft);
  if (before.size() != after.size() || now.language != region.language) return region.roots;
  std::vector<const Node*> mismatched;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (!same_data(*before[i], draft, *after[i])) mismatched.push_back(before[i]);
  }
  return mismatched;
}

/// Letters, digits, dots and dashes around a slash are the same string in any YAML or JSON style.
bool is_inert(std::string_view value) {
  return is_letter(char_at(value, 0)) && contains(value, "/") &&
         std::all_of(value.begin(), value.end(),
                     [](char c) { return is_identifier(c) || c == '.' || c == '-' || c == '/'; });
}

/// The documents that have an edit other than one inert value, such as an API version, for another.
std::vector<const Node*> documents_to_parse(const std::vector<const Node*>& touched,
                                            const Draft& draft) {
  std::vector<const Node*> documents;
  for (const Node* node : touched) {
    const Draft::State& state = *draft.state(*node);
    if (state.value && state.splices.empty() && !state.key && state.enclosures.empty() &&
        node->style <= Style::DoubleQuoted && is_inert(node->value()) && is_inert(*state.value)) {
      continue;
    }
    while (node->parent != nullptr) node = node->parent;
    documents.push_back(node);
  }
  std::sort(documents.begin(), documents.end(),
            [](const Node* a, const Node* b) { return a->span < b->span; });
  documents.erase(std::unique(documents.begin(), documents.end()), documents.end());
  return documents;
}

/// Parses one document of a YAML stream by itself.
bool reads_back_alone(const Node& document, const Draft& draft, const TextEdits& edits) {
  const std::string_view text = document.region->text;
  std::size_t end = next_line(text, document.span.end);
  while (end < text.size() && !one_of(text.substr(end, 3), {"---", "..."}))
    end = next_line(text, end);
  const Span lines(line_start(text, document.span.begin), end);
  const auto first = std::partition_point(edits.begin(), edits.end(), [&](const TextEdit& edit) {
    return edit.span.end < lines.begin;
  });
  const auto last = std::partition_point(
      first, edits.end(), [&](const TextEdit& edit) { return edit.span.begin <= lines.end; });
  if (first != last && !lines.contains(Span(first->span.begin, (last - 1)->span.end))) return false;
  Source scratch(File{.bytes = apply_edits(text, lines, TextEdits(first, last))});
  const Region& now = parse_as(scratch, Language::Yaml);
  return now.roots.size() == 1 && same_data(document, draft, now.root());
}

}  // namespace

std::vector<const Node*> mismatched_roots(const Region& region,
                                          const std::vector<const Node*>& touched,
                                          const Draft& draft, const TextEdits& edits) {
  if (!is_data(region.language)) return mismatched_in_whole(region, draft, edits);
  const std::vector<const Node*> documents = documents_to_parse(touched, draft);
  // A template's actions, or a directive, can tie a document to the text around it.
  const auto reads_back = [&](const Node* document) {
    return region.language == Language::Yaml && region.actions.empty() &&
           reads_back_alone(*document, draft, edits);
  };
  if (std::all_of(documents.begin(), documents.end(), reads_back)) return {};
  return mismatched_in_whole(region, draft, edits);
}

}  // namespace migrate
