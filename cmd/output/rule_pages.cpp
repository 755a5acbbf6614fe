#include "cmd/output/rule_pages.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "cmd/output/json.hpp"
#include "cmd/output/patch.hpp"
#include "cmd/terminal/text.hpp"
#include "transforms/core/text.hpp"
#include "transforms/diff/unified.hpp"

namespace migrate::cli {
namespace {

bool is_general(const Rule& rule) { return rule.shape == kBuiltIn; }

std::string release_of(const Rule& rule) {
  return is_general(rule) ? "any" : fmt::format("{} {}", rule.product, rule.breaks.text());
}

std::string titled_release(const Rule& rule, const Catalog& catalog) {
  return fmt::format("{} {}", catalog.product(rule.product)->title, rule.breaks.text());
}

/// When the rule matters, in sentences.
std::string timeline(const Rule& rule, const Catalog& catalog) {
  if (is_general(rule)) return "The rule applies to every release.";
  // In the order of Timing.
  constexpr std::array<std::string_view, 5> kEffects{
      "The old form stops working in {}.",
      "The old form changes its meaning in {}. It is fixed only when the upgrade is known to cross "
      "that release, and reported otherwise.",
      "A default changes in {}. The rule runs only with --from.",
      "This matters while upgrading to {}.",
      "The change is optional from {}. It is made only when --only selects the rule.",
  };
  // An API version is served for many releases after its successor appears.
  const bool outlives_release = !rule.ends.empty() || rule.shape == "conversion";
  std::string text = fmt::format(
      fmt::runtime(outlives_release ? "The rule runs when the target is {} or later."
                                    : kEffects.at(static_cast<std::size_t>(rule.timing))),
      titled_release(rule, catalog));
  if (rule.ends == "never") {
    text += " The old form keeps working.";
  } else if (!rule.ends.empty()) {
    text += fmt::format(" The old form stops working in {}.", rule.ends);
  }
  if (rule.deprecated) text += fmt::format(" It is deprecated in {}.", rule.deprecated->text());
  if (rule.since) text += fmt::format(" The new form works from {}.", rule.since->text());
  if (rule.until) text += fmt::format(" The rule applies to targets up to {}.", rule.until->text());
  return text;
}

/// The whole example as the body of one hunk.
std::string example_diff(const Example& example) {
  const TextEdit edit{{0, example.before.size()}, std::string(example.after)};
  const std::string hunk =
      diff::HunkWriter(example.before, Masking::Off, example.before.size()).hunks({edit});
  return hunk.substr(next_line(hunk, 0));
}

std::string indented(std::string_view lines) {
  if (lines.ends_with('\n')) lines.remove_suffix(1);
  return "  " + replace_all(lines, "\n", "\n  ") + '\n';
}

std::string markdown_entry(const Rule& rule, const Catalog& catalog) {
  std::string text = fmt::format(
      "\n### {}\n\n**{}.** {} {}\n\n{}\n", printable(rule.id), markdown_text(rule.title),
      markdown_text(rule.why), markdown_text(rule.action), markdown_text(timeline(rule, catalog)));
  if (!rule.example.after.empty()) {
    text += '\n' + markdown_fence("diff", example_diff(rule.example));
  } else if (!rule.example.before.empty()) {
    text += "\nReported:\n\n" + markdown_fence("text", rule.example.before);
  }
  std::vector<std::string> evidence(rule.evidence.size());
  std::transform(rule.evidence.begin(), rule.evidence.end(), evidence.begin(), markdown_code);
  if (!evidence.empty()) text += fmt::format("\nEvidence: {}\n", fmt::join(evidence, ", "));
  return text;
}

}  // namespace

std::string rule_table(const Rules& rules) {
  std::size_t width = 0;
  for (const Rule* rule : rules) width = std::max(width, rule->id.size());
  const auto row = [&](std::string_view id, std::string_view release, std::string_view title) {
    return printable(fmt::format("{:<{}}   {:<13}   {}", id, width, release, title)) + '\n';
  };
  std::string text = row("ID", "RELEASE", "TITLE");
  for (const Rule* rule : rules) text += row(rule->id, release_of(*rule), rule->title);
  return text;
}

std::string rule_page(const Rule& rule, const Catalog& catalog, const Screen& screen) {
  std::string text = screen.paint(Ink::Bold, fmt::format("{}: {}", rule.id, rule.title)) + "\n\n" +
                     wrap_labelled("Why:   ", rule.why) + wrap_labelled("Do:    ", rule.action) +
                     wrap_labelled("When:  ", timeline(rule, catalog));
  const Example& example = rule.example;
  if (!example.before.empty()) {
    text += fmt::format("\n{} in {}:\n", example.after.empty() ? "Example, reported" : "Example",
                        printable(example.file));
    text += indented(example.after.empty() ? printable_lines(example.before)
                                           : painted_hunks(screen, example_diff(example)));
  }
  if (!example.keeps.empty()) text += "\nLeft alone:\n" + indented(printable_lines(example.keeps));
  if (!rule.evidence.empty()) text += "\nEvidence upstream:\n";
  for (const std::string_view evidence : rule.evidence) text += indented(printable(evidence));
  return text;
}

std::string rules_as_json(const Rules& rules) {
  Json list = Json::array();
  for (const Rule* rule : rules) {
    list.push_back({{"id", rule->id},
                    {"product", rule->product},
                    {"release", rule->breaks.text()},
                    {"title", rule->title},
                    {"why", rule->why},
                    {"action", rule->action},
                    {"evidence", rule->evidence}});
  }
  return json_text({{"version", 1}, {"rules", list}});
}

std::string rules_as_markdown(const Rules& rules, const Catalog& catalog) {
  const std::string_view product = rules.front()->product;
  const auto is_of_product = [&](const Rule* rule) { return rule->product == product; };
  std::string text = "# Rules";
  if (std::ranges::all_of(rules, is_of_product)) {
    text += " for " + markdown_text(catalog.product(product)->title);
  }
  text += fmt::format(
      "\n\nThis page was written by `{} rules`. The evidence for a rule names a tag and a file in "
      "the product's own repository.\n",
      kProgram);
  std::string heading;
  Rules sorted = rules;
  std::stable_sort(sorted.begin(), sorted.end(), [](const Rule* a, const Rule* b) {
    return std::tuple(is_general(*a), a->product, a->breaks) <
           std::tuple(is_general(*b), b->product, b->breaks);
  });
  for (const Rule* rule : sorted) {
    const std::string release =
        is_general(*rule) ? "Any release" : markdown_text(titled_release(*rule, catalog));
    if (std::exchange(heading, release) != release) text += fmt::format("\n## {}\n", release);
    text += markdown_entry(*rule, catalog);
  }
  return text;
}

}  // namespace migrate::cli
