#include "cmd/commands/commands.hpp"
#include "cmd/output/rule_pages.hpp"
#include "transforms/catalog/options.hpp"
#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

Rules rules_matching(const Catalog& catalog, const std::string& pattern,
                     const std::string& product) {
  if (!product.empty() && catalog.product(product) == nullptr) {
    throw UsageError(unknown_name("product", product, catalog.product_names()));
  }
  Rules rules;
  for (const Rule& rule : catalog.rules()) {
    if (!product.empty() && rule.product != product) continue;
    if (glob_match(pattern, rule.id)) rules.push_back(&rule);
  }
  if (rules.empty()) throw UsageError("that product has no such rule");
  return rules;
}

Exit run_rules(const Arguments& arguments) {
  const Setup setup({.flags = arguments.flags});
  const std::string pattern =
      read_rule_pattern(setup.catalog(), arguments.operands.empty() ? "*" : arguments.operands[0]);
  const Rules rules = rules_matching(setup.catalog(), pattern, arguments.value("product"));
  const Screen out(Stream::Out, arguments);
  const std::string format = arguments.value("output");
  if (format == "json") {
    out.print(rules_as_json(rules));
  } else if (format == "markdown") {
    out.print(rules_as_markdown(rules, setup.catalog()));
  } else {
    out.print(rules[0]->id == pattern ? rule_page(*rules[0], setup.catalog(), out)
                                      : rule_table(rules));
  }
  return Exit::Clean;
}

}  // namespace

Command rules_command() {
  const Flag output{.name = "output",
                    .letter = 'o',
                    .choices = {"text", "json", "markdown"},
                    .help = "Output format."};
  const Flag product{.name = "product", .value = "NAME", .help = "List only this product's rules."};
  return {
      .name = "rules",
      .operands = "[ID]",
      .completes = Completes::RuleIds,
      .summary = "List the rules, or explain one",
      .examples = {{"List the rules for Cluster API", "rules --product capi"},
                   {"Explain one, with an example and its evidence", "rules karmada-lease-flags"}},
      .flags = {output, product, rules_flag(), color_flag()},
      .run = run_rules,
  };
}

}  // namespace migrate::cli
