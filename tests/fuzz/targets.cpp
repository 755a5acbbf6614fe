#include "tests/fuzz/targets.hpp"

#include <stdexcept>

#include "tests/support/cases.hpp"
#include "tests/support/editing.hpp"
#include "transforms/catalog/params.hpp"
#include "transforms/config/config.hpp"
#include "transforms/core/text.hpp"
#include "transforms/diff/secrets.hpp"
#include "transforms/diff/unified.hpp"
#include "transforms/syntax/go/alignment.hpp"
#include "transforms/syntax/go/imports.hpp"
#include "transforms/syntax/go/module_file.hpp"
#include "transforms/syntax/parse.hpp"
#include "transforms/syntax/promql/promql.hpp"
#include "transforms/syntax/prose.hpp"
#include "transforms/views/files/invocation.hpp"
#include "transforms/views/files/object.hpp"

namespace migrate::test {
namespace {

void require(bool holds, const std::string& problem) {
  if (!holds) throw std::logic_error(problem);
}

void require_inside(Span span, std::string_view text) {
  require(span.begin <= span.end && span.end <= text.size(), "a span lies outside its text");
}

Dice dice_for(const std::string& input) { return Dice(std::hash<std::string>{}(input)); }

void check_spans(const Node& node) {
  const std::string_view file = node.region->source->text();
  require_inside(node.entry_span(), node.region->text);
  require_inside(locate(node).span, file);
  if (node.kind == Kind::Scalar) require_inside(locate(node, {0, node.value().size()}).span, file);
  if (node.kind == Kind::Alias) return;
  for (const Node& child : node) check_spans(child);
}

/// Parses the input as a file of this name, looks at it as the passes do, and edits it.
void read_and_edit(const char* path, const std::string& input) {
  Source source(File{path, input});
  parse(source);
  require(count_line_feeds(diff::mask_secrets(input, Masking::Live)) == count_line_feeds(input),
          "masking changes the number of lines");
  Dice dice = dice_for(input);
  for (const Region& region : source.regions()) {
    for (const Node* root : region.roots) check_spans(*root);
  }
  find_objects(source);
  find_invocations(source);
  if (!source.text().empty()) is_prose(source, dice.below(source.text().size()));
  const auto chosen = static_cast<std::ptrdiff_t>(dice.below(source.regions().size()));
  const Region& region = *std::next(source.regions().begin(), chosen);
  for (const TextEdit& edit : render_verified(random_edits(region, dice)).edits) {
    require_inside(edit.span, source.text());
  }
}

void fuzz_shell(const std::string& input) {
  for (const char* path : {"a.sh", "Makefile", "Dockerfile", "a.service"}) {
    read_and_edit(path, input);
  }
}

void fuzz_promql(const std::string& input) {
  for (const promql::Query& query : promql::parse_lines(input)) {
    for (std::size_t i = 0; i < query.terms.size(); ++i) {
      for (const std::size_t operand : query.terms[i].operands) {
        require(operand < i, "an operand follows its term");
      }
    }
  }
  promql::parse(input);
}

void edit_go(const go::Tokens& tokens, Dice dice) {
  const std::vector<go::Import> imports = go::read_imports(tokens);
  if (!imports.empty()) {
    go::ImportChanges changes;
    changes.replaced[dice.below(imports.size())] = std::nullopt;
    changes.replaced[dice.below(imports.size())] = go::ImportSpec{"b", "example.com/b"};
    for (const TextEdit& edit : go::edit_imports(tokens.text(), imports, changes)) {
      require_inside(edit.span, tokens.text());
    }
  }
  if (const std::size_t token = dice.below(tokens.size() + 1); tokens.is_name(token)) {
    for (const TextEdit& edit : go::realign(tokens, {{tokens.span(token), "renamed"}})) {
      require_inside(edit.span, tokens.text());
    }
  }
}

void fuzz_go(const std::string& input) {
  go::ModuleFile::parse(input);
  try {
    const go::Tokens fragment(input, go::Tokens::Extent::Fragment);
    edit_go(go::Tokens(input), dice_for(input));
  } catch (const SyntaxError& error) {
    require(error.offset <= input.size(), "an error lies outside its text");
  }
}

/// A refusal is fine. A verified result must be the drafted data for another parser too.
void fuzz_editor(const std::string& input) {
  Source source(File{"a.yaml", input});
  const Region& region = parse_as(source, Language::Yaml);
  Dice dice = dice_for(input);
  const Edits edits = random_edits(region, dice);
  const Rendering rendering = render_verified(edits);
  if (rendering.edits.empty() || !rendering.failures.empty() || !region.actions.empty()) return;
  if (as_data(std::string(source.text())) != drafted_data(region, {})) return;
  // yaml-cpp rejects some valid YAML, which says nothing about the edit.
  const std::string after = apply_edits(source.text(), rendering.edits);
  const std::string data = as_data(after);
  require(data.empty() || data == drafted_data(region, draft_of(edits)),
          "yaml-cpp reads other data after\n" + describe(edits) + after);
}

/// The input is the files of a case.
void fuzz_migration(const std::string& input) {
  Options options;
  options.unsafe = Unsafe::Apply;
  if (contains(input, "capi=v1beta2"))
    read_releases(built_in_catalog(), "capi=v1beta2", options.to);
  const Trial run(parse_case(input).given, options);
  for (const Rewrite& rewrite : run.migration().rewrites()) {
    rewrite.stored_after();
    diff::patch_of(rewrite, Masking::Files);
  }
}

/// A refusal is fine. A file that loads must load again with one more ignore.
void fuzz_configuration(const std::string& input) {
  std::string extended;
  std::size_t count = 0;
  try {
    const Config config(File{"config.yaml", input});
    for (const Config::Value& value : config.values()) {
      Releases releases;
      if (value.key == "to") read_releases(built_in_catalog(), value.text, releases);
      if (value.key == "skip") read_rule_pattern(built_in_catalog(), value.text);
    }
    count = config.acknowledged().size();
    extended = config.with_ignores({{"ours", "a b.yaml", Level::Manual, "1e3"}}, {}).stored_after();
  } catch (const std::runtime_error&) {
    return;
  }
  require(Config(File{"config.yaml", extended}).acknowledged().size() > count,
          "the ignore is missing from\n" + extended);
}

/// The input is a rule file. If it loads, each of its rules runs on its own example.
void fuzz_rule_file(const std::string& input) {
  Catalog catalog;
  const std::size_t built_in = catalog.rules().size();
  try {
    catalog.add({"rules.yaml", input});
    Options options{.unsafe = Unsafe::Apply};
    Files files;
    for (std::size_t at = built_in; at < catalog.rules().size(); ++at) {
      const Rule& rule = catalog.rules()[at];
      options.to[std::string(rule.product)] = rule.breaks;
      options.only.emplace_back(rule.id);
      files[std::string(rule.example.file)] = rule.example.before;
    }
    Trial(files, options, catalog).result();
  } catch (const CatalogError&) {
    return;
  } catch (const OptionError&) {
    return;
  }
}

}  // namespace

const std::map<std::string_view, FuzzTarget>& fuzz_targets() {
  static const std::map<std::string_view, FuzzTarget> targets = {
      {"configuration", fuzz_configuration},
      {"editor", fuzz_editor},
      {"go", fuzz_go},
      {"hcl", [](const std::string& input) { read_and_edit("a.tf", input); }},
      {"json", [](const std::string& input) { read_and_edit("a.json", input); }},
      {"markdown", [](const std::string& input) { read_and_edit("a.md", input); }},
      {"migration", fuzz_migration},
      {"promql", fuzz_promql},
      {"rules", fuzz_rule_file},
      {"shell", fuzz_shell},
      {"template", [](const std::string& input) { read_and_edit("a.yaml", input); }},
  };
  return targets;
}

}  // namespace migrate::test
