#include "transforms/passes/conversion/duration_variables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "transforms/core/line_index.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/fields/duration.hpp"
#include "transforms/syntax/prose.hpp"
#include "transforms/views/files/variables.hpp"

namespace migrate {
namespace {

constexpr std::string_view kSuffix = "_SECONDS";

void add_duration_keys(const Steps& steps, std::set<std::string_view>& keys) {
  for (const Step& step : *steps) {
    if (step.steps != nullptr) add_duration_keys(step.steps, keys);
    for (const Step::Move& move : step.moves) {
      if (step.as == Reshape::Seconds) keys.insert(move.from.keys.back());
    }
  }
}

/// The name in a text that is `${NAME}`, with or without a default; or "".
std::string_view braced_name(std::string_view text) {
  if (!text.starts_with("${") || !text.ends_with('}') || contains(text.substr(1), "$")) return "";
  return {text.begin() + 2, std::find_if_not(text.begin() + 2, text.end(), is_identifier)};
}

std::string_view unquoted(std::string_view text) {
  const bool is_quoted =
      text.size() >= 2 && text.front() == text.back() && one_of(text.substr(0, 1), {"\"", "'"});
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

/// `5m`, `${NAME}` or `${NAME:-"5m"}` in seconds.
std::optional<std::string> value_in_seconds(std::string_view text, std::string_view name) {
  if (const auto seconds = duration_seconds(unquoted(text))) return std::to_string(*seconds);
  if (name.empty() || braced_name(text) != name) return {};
  const std::string_view rest = Span(2 + name.size(), text.size() - 1).of(text);
  const std::string_view sign = rest.substr(0, rest.find_first_not_of(":=-"));
  const std::optional<std::string> fallback =
      rest.empty() ? "" : value_in_seconds(rest.substr(sign.size()), "");
  if (!fallback || (sign.empty() && !rest.empty())) return {};
  return fmt::format("${{{}{}{}{}}}", name, kSuffix, sign, *fallback);
}

/// A map's entry `NAME: 5m`, or a word `NAME=5m` of a script.
struct DurationDefinition {
  const Node* node;
  std::string value;
  bool is_entry;
};

std::optional<DurationDefinition> duration_definition(const Node& node, const std::string& name) {
  const bool is_entry = node.key() == name;
  const bool is_word = node.style == Style::Word && node.text().starts_with(name + "=");
  if (node.kind != Kind::Scalar || (!is_entry && !is_word)) return {};
  const std::optional<std::string> value =
      value_in_seconds(node.text().substr(is_entry ? 0 : name.size() + 1), name);
  return value ? std::optional(DurationDefinition{&node, *value, is_entry}) : std::nullopt;
}

/// The places in the repository that name a variable.
struct Occurrences {
  std::vector<DurationDefinition> definitions;
  /// The first that may set it in a way that cannot be converted, and whether another still reads
  /// it.
  std::optional<Location> unreadable;
  bool has_other_reader = false;

  void add_file(const IndexedFile& file, const std::string& name,
                const std::set<const Node*>& renamed) {
    const std::string_view text = file.source.text();
    const std::vector<Span> words = find_word(text, name);
    std::vector<Span> explained;
    const auto visit = [&](const Node& node) {
      const std::optional<DurationDefinition> definition = duration_definition(node, name);
      if (definition) definitions.push_back(*definition);
      if (definition || renamed.contains(&node)) explained.push_back(locate_entry(node).span);
    };
    for (const Region& region : file.source.regions()) {
      for (const Node* root : words.empty() ? std::vector<const Node*>{} : region.roots)
        walk(*root, visit);
    }
    for (const Span word : words) {
      if (std::ranges::any_of(explained, [&](Span span) { return span.contains(word); }) ||
          is_prose(file.source, word.begin))
        continue;
      const bool is_read = char_at(text, word.begin - 1) == '{' ||
                           char_at(text, word.begin - 1) == '$' ||
                           assigned_value(text, word.end).empty();
      has_other_reader |= is_read;
      if (!is_read && !unreadable && file.region().language != Language::Markdown)
        unreadable = Location{&file.source, word};
    }
  }
};

/// Adds the variables that are the whole value of one of the keys.
void add_variables(const Node& object, const std::set<std::string_view>& keys,
                   std::set<std::string>& names) {
  if (keys.empty()) return;
  walk(object, [&](const Node& node) {
    if (!braced_name(node.text()).empty() && keys.contains(node.key()))
      names.emplace(braced_name(node.text()));
  });
}

/// Where something else still reads the old variable, the new one is set beside it.
void convert_definition(const DurationDefinition& definition, const std::string& name,
                        bool keeps_old, Fix& fix) {
  const Node& node = *definition.node;
  const std::string new_name = name + std::string(kSuffix);
  const std::string text =
      definition.is_entry ? definition.value : fmt::format("{}={}", new_name, definition.value);
  if (keeps_old) {
    fix.edits.insert(*node.parent, definition.is_entry ? new_name : "", text,
                     definition.is_entry ? ValueType::String : ValueType::Bare, &node);
  } else if (definition.is_entry) {
    fix.edits.rename(node, new_name);
    fix.edits.set(node, definition.value);
  } else {
    // The name and the value may stand in different quotes.
    fix.edits.splice(node, {0, name.size()}, new_name);
    fix.edits.splice(node, {name.size() + 1, node.text().size()}, definition.value);
  }
  fix.detail(locate(node), fmt::format("{} gives this duration in seconds", new_name));
}

}  // namespace

DurationVariables::DurationVariables(Index& index, const ConversionTable& table) : index_(&index) {
  std::map<const Conversion*, std::set<std::string_view>> keys;
  std::set<std::string> names;
  for (const IndexedFile* file : index.files()) {
    if (!contains(file->source.text(), "${")) continue;
    for (const Object& object : file->objects) {
      for (const Conversion& conversion : table.of_kind(object.is_reference ? "" : object.kind)) {
        const auto [known, is_new] = keys.try_emplace(&conversion);
        for (const Steps& steps : is_new ? conversion.steps : std::vector<Steps>())
          add_duration_keys(steps, known->second);
        if (object.version != conversion.to.version)
          add_variables(*object.node, known->second, names);
      }
    }
  }
  names_.assign(names.begin(), names.end());
  if (!names_.empty()) index.load_containing(names_);
}

std::optional<std::string> DurationVariables::in_seconds(std::string_view text) const {
  const std::string_view name = braced_name(text);
  return has(names_, name) ? value_in_seconds(text, name) : std::nullopt;
}

void DurationVariables::rename_definitions(DiagnosticSink& report) const {
  for (const std::string& name : names_) {
    std::set<const Node*> renamed;
    std::vector<Fix*> users;
    for (Fix& fix : report.fixes) {
      for (const Edit& edit : fix.edits) {
        if (edit.op != Edit::Op::Set || braced_name(edit.text) != name + std::string(kSuffix))
          continue;
        renamed.insert(edit.node);
        users.push_back(&fix);
      }
    }
    if (users.empty()) continue;
    Occurrences found;
    for (const IndexedFile* file : index_->files()) found.add_file(*file, name, renamed);
    Fix& fix = report.add({.rule = users.front()->rule});
    for (const DurationDefinition& definition : found.definitions) {
      if (index_->file_of(*definition.node).skip_reason.empty())
        convert_definition(definition, name, found.has_other_reader, fix);
    }
    if (const auto& place = found.unreadable) {
      fix.blocker = fmt::format(
          "{}:{} sets {} to something that cannot be turned into seconds", place->source->path(),
          LineIndex(place->source->text()).position(place->span.begin).line, name);
    }
    for (Fix* user : users) {
      user->risk = fmt::format(
          "{0} becomes {0}{1}, which whoever sets it outside the repository has to give in seconds",
          name, kSuffix);
      // If the old variable stays, one object that is withheld need not hold back the others.
      found.has_other_reader ? user->follows(fix) : user->link(fix);
      fix.risk = user->risk;
    }
  }
}

}  // namespace migrate
