#include "transforms/views/builds/replacements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "transforms/core/text.hpp"
#include "transforms/edit/json_tree.hpp"
#include "transforms/model/field_path.hpp"
#include "transforms/views/files/variables.hpp"

namespace migrate {
namespace {

/// The `delimiter` and `index` of a replacement's source or target.
struct Piece {
  explicit Piece(const Node& holder) {
    const Node& options = holder.in_any_case("options");
    delimiter = options.in_any_case("delimiter").text();
    is_prefix = options.in_any_case("index").text().starts_with('-');
    index = position_in(options.in_any_case("index").text()).value_or(0);
  }

  /// Where it lies in `text`. A piece that is not there is empty, at the end where it would be
  /// added.
  Span in(std::string_view text) const {
    if (delimiter.empty()) return {0, text.size()};
    if (is_prefix) return {};
    std::size_t begin = 0;
    for (std::size_t i = 0; i < index; ++i) {
      begin = text.find(delimiter, begin);
      if (begin == npos) return {text.size(), text.size()};
      begin += delimiter.size();
    }
    return {begin, std::min(text.find(delimiter, begin), text.size())};
  }

  std::string written_into(std::string_view text, std::string_view value) const {
    const Span old = in(text);
    const bool is_suffix = old.begin == text.size() && !text.ends_with(delimiter);
    return fmt::format("{}{}{}{}{}", text.substr(0, old.begin), is_suffix ? delimiter : "", value,
                       is_prefix ? delimiter : "", text.substr(old.end));
  }

  std::string_view delimiter;
  bool is_prefix;
  std::size_t index;
};

/// What the generators of a ConfigMap set a key to, in `literals` and in `envs`.
std::vector<LocatedText> generated_values(FileSet& files, const Builds& builds,
                                          const Node& source) {
  const std::string_view path = source.in_any_case("fieldPath").text();
  const std::string prefix = fmt::format("{}=", path.substr(path.find('.') + 1));
  std::vector<LocatedText> values;
  const auto add = [&](std::string_view line, Location where) {
    if (line.starts_with(prefix))
      values.push_back({std::string(trim(line.substr(prefix.size()))), where});
  };
  for (const Kustomization& layer : builds.kustomizations()) {
    for (const Node* generator : layer.items("configMapGenerator")) {
      if ((*generator)["name"].text() != source.in_any_case("name").text()) continue;
      for (const Node& literal : (*generator)["literals"])
        add(literal.text(), locate_value(literal));
      for (const Node& entry : (*generator)["envs"]) {
        const IndexedFile* file =
            files.load(path_of_entry(files, layer.folder, entry.text()).value_or(""));
        if (file == nullptr) continue;
        for (const std::string_view line : split(file->source.text(), '\n'))
          add(line, {&file->source, span_of(line, file->source.text())});
      }
    }
  }
  return values;
}

}  // namespace

std::vector<FilledText> fill_replacements(FileSet& files, const Builds& builds) {
  const PatchTrace& trace = builds.trace();
  if (trace.replaced_fields.empty()) return {};
  // By a replacement's `source`.
  std::unordered_map<const Node*, std::vector<LocatedText>> values;
  for (const EntryUse& use : trace.entry_uses) {
    if (use.entry->is_scalar() && equal_ignoring_case(use.path->key(), "fieldPath"))
      values[use.path->parent].push_back(
          {std::string(use.entry->text()), locate_entry(*use.entry)});
  }
  std::vector<FilledText> all;
  std::set<std::string> texts;
  for (const ReplacedField& field : trace.replaced_fields) {
    const Node& target = *field.path->parent->parent;
    const Node* replacement = target.parent == nullptr ? nullptr : target.parent->parent;
    if (replacement == nullptr) continue;
    const Node& source = replacement->in_any_case("source").resolved();
    const auto [found, is_new] = values.try_emplace(&source);
    if (is_new) found->second = generated_values(files, builds, source);
    if (const Node& given = replacement->in_any_case("sourceValue"))
      found->second = {{std::string(given.text()), locate_entry(given)}};
    for (const auto& [text, origin] : found->second) {
      const std::string value =
          json_text(Piece(target).written_into(field.old_text, Piece(source).in(text).of(text)));
      const Span span(field.before.size(), field.before.size() + value.size());
      FilledText filled{"built.yaml",
                        field.before + value + field.after,
                        locate_value(*field.holder),
                        {{span, origin, locate_value(*field.path)}}};
      if (texts.insert(filled.text).second) all.push_back(std::move(filled));
    }
  }
  return all;
}

}  // namespace migrate
