#include "transforms/passes/readers/pass.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/passes/conversion/translation.hpp"
#include "transforms/passes/readers/paths.hpp"
#include "transforms/syntax/prose.hpp"

namespace migrate::readers {
namespace {

/// Something that a kind loses and no conversion step describes: an entry of a rule's `lost`.
struct Loss {
  enum class Form : std::uint8_t { Field, Condition, Phase, Column };

  explicit Loss(const Node& entry) {
    const Params params(
        entry, {"kinds", "field", "condition", "phase", "column", "becomes", "say", "level"});
    const auto forms = {std::pair{"field", Form::Field},
                        {"condition", Form::Condition},
                        {"phase", Form::Phase},
                        {"column", Form::Column}};
    for (const auto& [key, its_form] : forms) {
      if (!params.has(key)) continue;
      form = its_form;
      names = params.texts(key);
    }
    if (names.empty()) throw CatalogError(entry, "give field, condition, phase or column");
    kinds = params.texts("kinds");
    becomes = params.text_or("becomes", "");
    say = params.text_or("say", "");
    level = read_level(params);
  }

  bool covers(std::string_view kind) const { return kinds.empty() || has(kinds, kind); }

  Form form = Form::Field;
  std::vector<std::string_view> kinds;
  std::vector<std::string_view> names;
  /// The successor. A reader that names it too is written for both versions.
  std::string_view becomes;
  std::string_view say;
  Level level;
};

struct ReaderRule {
  ReaderRule(const Rule& of_rule, const Catalog& catalog) : rule(&of_rule) {
    const Params params(*rule->with, {"from", "to", "conversion", "lost", "mentions"});
    from = params.texts("from");
    if (from.empty()) from = {params.text("from")};
    to = params.text("to");
    mentions = params.texts("mentions");
    for (const Node& entry : params.list("lost")) losses.emplace_back(entry);
    if (!params.has("conversion")) return;
    const Rule* conversion = catalog.find(params.text("conversion"));
    if (conversion == nullptr || conversion->shape != "conversion")
      throw CatalogError(params["conversion"], "expected the id of a conversion rule");
    conversions.emplace(Rules{conversion}, catalog);
  }

  const Rule* rule;
  std::vector<std::string_view> from;
  std::string_view to;
  std::optional<ConversionTable> conversions;
  std::vector<Loss> losses;
  std::vector<std::string_view> mentions;
};

std::string dotted_text(const std::vector<std::string>& keys) {
  return replace_all(fmt::format("{}", fmt::join(keys, ".")), ".[0]", "[]");
}

/// Whether the path leads to the field or below it. A template has its kind's fields below
/// `spec.template`.
bool names(const NamedPath& path, std::string_view field) {
  const std::string text = dotted_text(path.keys);
  const auto leads_to = [&](const std::string& place) {
    return text.starts_with(place) && !is_identifier(char_at(text, place.size()));
  };
  return leads_to(std::string(field)) || leads_to(fmt::format("spec.template.{}", field));
}

/// Checks what one reader names of one kind against one rule.
struct Review {
  const ReaderRule& rule;
  const Reader& reader;
  const std::vector<NamedPath>& paths;
  const Subject& subject;
  const Source& source;
  /// Where the file has findings already.
  std::set<std::pair<const Rule*, std::size_t>>& reported;
  DiagnosticSink& report;

  void run() const {
    for (const NamedPath& path : paths) {
      if (rule.conversions && path.keys.front() == "spec") translate(path);
    }
    for (const Loss& loss : rule.losses) {
      if (!loss.covers(subject.resource->kind)) continue;
      for (const std::string_view name : loss.names) {
        if (loss.form == Loss::Form::Field) check_field(loss, name);
        if (loss.form == Loss::Form::Column) check_columns(loss, name);
        if (loss.form == Loss::Form::Condition) check_condition(loss, name);
        if (loss.form == Loss::Form::Phase) check_phase(loss, name);
      }
    }
  }

  void tell(Level level, Span span, std::string_view what) const {
    if (reader.command == nullptr && is_prose(source, span.begin)) return;
    if (!reported.emplace(rule.rule, span.begin).second) return;
    // A reader that asks for the old version works for as long as that is served.
    const bool waits = has(rule.from, subject.version);
    report.diagnostics.push_back(
        {rule.rule,
         waits ? Level::Note : level,
         {&source, span},
         fmt::format("{} {}, {}", waits ? "once this asks for" : "in", rule.to, what)});
  }

  std::string of_kind(std::string_view what) const {
    const std::string_view kind = subject.resource->kind;
    return fmt::format("{} {}'s {}", contains("AEIO", kind.substr(0, 1)) ? "an" : "a", kind, what);
  }

  bool names_path(std::string_view field) const {
    return std::ranges::any_of(
        paths, [&](const NamedPath& path) { return !field.empty() && names(path, field); });
  }

  void translate(const NamedPath& path) const {
    const Resource& resource = *subject.resource;
    const auto follow = [&](FieldPath old) {
      return translate_path(*rule.conversions, {resource.group, rule.from.front()}, resource.kind,
                            std::move(old), PathUse::Read);
    };
    const PathTranslation now = follow({.keys = path.keys});
    const std::string old = of_kind(dotted_text(path.keys));
    const std::string successor = dotted_text(now.path.keys);
    if (now.is_gone) {
      tell(Level::Manual, path.span, old + " is gone, and nothing replaces it");
    } else if (!now.problem.empty()) {
      tell(Level::Manual, path.span, fmt::format("{} cannot be used: {}", old, now.problem));
    } else if (now.path.keys != path.keys && !names_path(successor)) {
      tell(Level::Manual, path.span,
           fmt::format("{} becomes {}{}{}", old, successor,
                       now.new_form.empty() ? "" : ", which holds ", now.new_form));
    } else if (now.path.keys == path.keys && !now.new_form.empty() &&
               !follow(now.path.parent()).new_form.empty()) {
      // The path goes on by a key into a map that is now a list.
      tell(Level::Manual, path.span, fmt::format("{} is in {}", old, now.new_form));
    }
  }

  std::string advice(const Loss& loss, std::string_view what) const {
    return fmt::format("{} {}", of_kind(what),
                       loss.say.empty() ? fmt::format("becomes {}", loss.becomes) : loss.say);
  }

  void check_field(const Loss& loss, std::string_view field) const {
    for (const NamedPath& path : paths) {
      if (names(path, field) && !names_path(loss.becomes))
        tell(loss.level, path.span, advice(loss, field));
    }
  }

  /// Where the text has the name as a value: in quotes, or after `=` or `:`.
  std::vector<Span> find_value(Span within, std::string_view name) const {
    const std::string_view text = within.of(source.text());
    std::vector<Span> found;
    for (const Span span : find_word(text, name)) {
      const std::string_view before = trim(text.substr(0, span.begin));
      const bool is_sentence = char_at(text, span.end) == ' ' && before.ends_with('"');
      if (!is_sentence && !before.empty() && contains("\"'`=:", before.substr(before.size() - 1)))
        found.push_back(span.shifted(within.begin));
    }
    return found;
  }

  Level level_of_value(const Loss& loss) const {
    return subject.is_doubtful ? Level::Note : loss.level;
  }

  void check_condition(const Loss& loss, std::string_view name) const {
    const std::string text = lowercase(reader.span.of(source.text()));
    const bool is_about_conditions = contains(text, "condition") && !contains(text, "deprecated");
    if (!is_about_conditions) return;
    if (!loss.becomes.empty() && !find_value(reader.span, loss.becomes).empty()) return;
    std::vector<Span> places = find_value(reader.span, name);
    // kubectl wait ignores the case of a condition.
    const std::vector<Span> waits = find_word(text, "condition=" + lowercase(name));
    if (places.empty() && !waits.empty()) places = {waits.front().shifted(reader.span.begin)};
    for (const Span span : places)
      tell(level_of_value(loss), span, advice(loss, fmt::format("condition {}", name)));
  }

  void check_phase(const Loss& loss, std::string_view name) const {
    if (!names_path("status.phase")) return;
    // A script compares a command's output shortly after it.
    constexpr std::size_t kReach = 200;
    Span within = reader.span;
    if (reader.command != nullptr) {
      const std::string_view after = source.text().substr(within.end, kReach);
      within = {within.begin, within.end + std::min(after.find("kubectl"), after.size())};
    }
    for (const Span span : find_value(within, name))
      tell(level_of_value(loss), span, advice(loss, fmt::format("phase {}", name)));
  }

  /// `first` is the number of the first column that moves.
  void check_columns(const Loss& loss, std::string_view first) const {
    static const RE2 other_output(R"(\s(-o|--output)[ =]?["']?[^w\s="'])", RE2::Latin1);
    static const RE2 all_namespaces(R"(\s(-A|--all-namespaces)\b)", RE2::Latin1);
    static const RE2 picker(R"(\|\s*((?:awk|cut)\b.*))", RE2::Latin1);
    static const RE2 column(R"((?:\$|-f ?)(\d+))", RE2::Latin1);
    const std::string text(reader.span.of(source.text()));
    re2::StringPiece rest;
    if (RE2::PartialMatch(text, other_output) || !RE2::PartialMatch(text, picker, &rest)) return;
    const int moved = (first.front() - '0') + (RE2::PartialMatch(text, all_namespaces) ? 1 : 0);
    for (int number = 0; RE2::FindAndConsume(&rest, column, &number);) {
      if (number >= moved)
        tell(level_of_value(loss), reader.span, advice(loss, fmt::format("column {}", number)));
    }
  }
};

class ReaderPass : public Pass {
 public:
  ReaderPass(const Rules& rules, const Selection& selection) : finder_(selection.catalog()) {
    rules_.reserve(rules.size());
    for (const Rule* rule : rules) rules_.emplace_back(*rule, selection.catalog());
  }

  void add_search_terms(SearchTerms& terms) const override {
    for (const std::string_view word : finder_.triggers()) terms.triggers.emplace_back(word);
    terms.file_names.emplace_back("health.lua");
    for (const ReaderRule& rule : rules_) {
      for (const std::string_view word : rule.mentions) {
        // Go's own fields differ in case, and a fieldPath is kustomize's, which the conversion
        // follows.
        const auto is_read = [word](std::string_view text, Span span) {
          const std::string_view lead = Span(line_start(text, span.begin), span.begin).of(text);
          return span.of(text) == word && !contains(lead, "fieldPath") &&
                 !contains(lead, "jsonPath:");
        };
        terms.mentions.push_back({rule.rule, std::string(word), is_read});
      }
    }
  }

  void load_dependencies(Index& index) override { finder_.survey(index); }

  void visit(const IndexedFile& file, const Index& index, DiagnosticSink& report) const override {
    std::set<std::pair<const Rule*, std::size_t>> reported;
    for (const Reader& reader : finder_.find(file, index)) {
      const std::vector<NamedPath> paths = paths_in(reader, file.source, index);
      for (const NamedPath& path : paths) {
        if (path.span.of(file.source.text()).starts_with(path.keys.front() + "."))
          report.understood({&file.source, path.span});
      }
      for (const ReaderRule& rule : rules_) {
        for (const Subject& subject : reader.subjects) {
          // Naming the old version is what keeps a command's meaning, so it needs no remark.
          const bool is_pinned = !subject.version.empty() && subject.version != rule.to;
          if (is_pinned && (reader.command != nullptr || !has(rule.from, subject.version)))
            continue;
          Review{rule, reader, paths, subject, file.source, reported, report}.run();
        }
      }
    }
  }

 private:
  ReaderFinder finder_;
  std::vector<ReaderRule> rules_;
};

}  // namespace

std::unique_ptr<Pass> make_reader_pass(const Rules& rules, const Selection& selection) {
  return make_pass<ReaderPass>(rules, selection);
}

}  // namespace migrate::readers
