#include "cmd/commands/commands.hpp"
#include "cmd/output/rule_pages.hpp"
#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

Rules rules_matching(const Catalog& catalog, const std::string& pattern) {
  Rules rules;
  std::vector<std::string> ids;
  for (const Rule& rule : catalog.rules()) {
    if (glob_match(pattern, rule.id)) rules.push_back(&rule);
    ids.emplace_back(rule.id);
  }
  if (rules.empty()) throw std::runtime_error(unknown_name("rule", pattern, ids));
  return rules;
}

Exit run_rules(const Arguments& arguments) {
  const Setup setup({.flags = arguments.flags});
  const std::string pattern = arguments.operands.empty() ? "*" : arguments.operands[0];
  const Rules rules = rules_matching(setup.catalog(), pattern);
  const Screen out(Stream::Out, arguments);
  const std::string format = arguments.value("output");
  if (format == "json") {
    out.print(rules_as_json(rules));
  } else if (format == "markdown") {
    out.print(rules_as_markdown(rules));
  } else {
    out.print(rules[0]->id == pattern ? rule_page(*rules[0], out) : rule_table(rules));
  }
  return Exit::Clean;
}

}  // namespace

Command rules_command() {
  const Flag output{.name = "output",
                    .letter = 'o',
                    .choices = {"text", "json", "markdown"},
                    .help = "Output format."};
  return {
      .name = "rules",
      .operands = "[ID]",
      .completes = Completes::RuleIds,
      .summary = "List the rules, or explain one",
      .examples = {{"List the rules for Cluster API", "rules 'capi-*'"},
                   {"Explain one, with an example and its evidence", "rules karmada-lease-flags"}},
      .flags = {output, rules_flag(), color_flag()},
      .run = run_rules,
  };
}

}  // namespace migrate::cli
