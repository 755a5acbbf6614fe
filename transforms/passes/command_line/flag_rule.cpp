#include "transforms/passes/command_line/flag_rule.hpp"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

#include "transforms/core/text.hpp"

namespace migrate::flags {
namespace {

void mark_understood(const std::vector<std::string_view>& flags, const CommandLine& line,
                     DiagnosticSink& report) {
  for (const std::string_view flag : flags) {
    for (const Setting& use : line.find(flag)) report.understood(use.extent());
  }
}

}  // namespace

FlagRule::FlagRule(const Rule& rule, const Programs& programs, const Selection& selection)
    : rule_(&rule), selection_(&selection) {
  read_case(*rule.with, programs, {});
}

void FlagRule::read_case(const Node& node, const Programs& programs, Case inherited) {
  const Params params(node,
                      {"programs", "subcommands", "cases",  "mentions", "mentions_after_program",
                       "kept_by",  "from",        "when",   "unless",   "message",
                       "becomes",  "rename",      "remove", "add",      "merge",
                       "items",    "level",       "report", "note",     "risk"});
  Case own = std::move(inherited);
  if (params.has("programs")) own.programs.clear();
  for (const std::string_view name : params.texts("programs")) {
    std::ranges::copy(programs.select(name, node["programs"]), std::back_inserter(own.programs));
  }
  if (params.has("subcommands")) own.subcommands = params.texts("subcommands");
  std::ranges::copy(params.texts("mentions"), std::back_inserter(mentions_));
  std::ranges::copy(params.texts("mentions_after_program"),
                    std::back_inserter(mentions_after_program_));
  for (const std::string_view name : params.texts("kept_by")) {
    for (const ProgramRef& keeper : programs.select(name, params["kept_by"])) {
      std::ranges::copy(keeper->executables, std::back_inserter(keepers_));
    }
  }
  if (params.has("from")) read_from(params, own);
  for (const Node& condition : params.list("when")) own.when.emplace_back(condition);
  for (const Node& condition : params.list("unless")) own.unless.emplace_back(condition);
  std::ranges::copy(params.texts("remove"), std::back_inserter(own.lost_flags));
  for (const Node& entry : node["rename"]) own.lost_flags.push_back(entry.key());
  own.only_reports = own.only_reports || params.has("report");
  own.has_risk = own.has_risk || params.has("risk");
  own.message = params.text_or("message", own.message);
  std::ranges::move(read_actions(params), std::back_inserter(own.actions));

  for (const Node& inner : params.list("cases")) read_case(inner, programs, own);
  if (params.has("cases")) return;
  if (own.programs.empty()) throw CatalogError(node, "the rule names no programs");
  if (own.actions.empty()) throw CatalogError(node, "the rule neither edits nor reports anything");
  cases_.push_back(std::move(own));
}

void FlagRule::read_from(const Params& params, Case& own) const {
  const std::optional<Version> given = selection_->from(rule_->product);
  bool is_given = false;
  bool is_pinned = false;
  for (const std::string_view text : params.texts("from")) {
    if (text == "unknown") {
      is_given = is_given || !given;
      continue;
    }
    const VersionRange range = read_interval(text, params["from"]);
    is_given = is_given || (given && range.holds(*given));
    is_pinned = is_pinned || selection_->may_run(rule_->product, range);
  }
  own.is_due = own.is_due && is_given;
  own.may_be_due = own.may_be_due && (is_given || is_pinned);
}

void FlagRule::add_search_terms(SearchTerms& terms) const {
  std::vector<std::string_view> executables;
  for (const Case& each : cases_) {
    for (const ProgramRef& program : each.programs) {
      if (!has(terms.triggers, program->word)) terms.triggers.emplace_back(program->word);
      std::ranges::copy(program->executables, std::back_inserter(executables));
    }
  }
  for (const std::string_view word : mentions_) {
    terms.mentions.push_back(mention_anywhere(*rule_, word, keepers_));
  }
  for (const std::string_view word : mentions_after_program_) {
    terms.mentions.push_back(mention_after(*rule_, word, executables));
  }
}

Fix* FlagRule::apply(const CommandLine& line, MergedLines merged, DiagnosticSink& report) const {
  const auto reaches = [&](const Case& each) { return each.program_of(line) != nullptr; };

  if (line.place == CommandLine::Place::Inert || std::ranges::none_of(cases_, reaches)) {
    if (!line.obstacle.empty()) return nullptr;
    mark_understood(mentions_, line, report);
    mark_understood(mentions_after_program_, line, report);
    return nullptr;
  }
  for (const Case& each : cases_) {
    FlagRuleContext context(*rule_, line, merged, *selection_);
    if (!reaches(each) || !each.fits(context)) continue;
    context.program = each.program_of(line)->name;
    context.message = each.message;
    for (const FlagAction& action : each.actions) action(context);
    const auto is_covered = [&](const ProgramRef& program) { return each.covers(program); };
    if (!is_covered(line.program) || !std::ranges::all_of(line.shared_with, is_covered)) {
      context.refuse("the same flags also reach another program");
    }
    if (!line.obstacle.empty()) context.refuse(std::string(line.obstacle.view()));
    return std::move(context).submit(report);
  }
  return nullptr;
}

void FlagRule::add_subcommands(std::set<std::string_view>& names) const {
  for (const Case& each : cases_) {
    for (const std::string_view name : each.subcommands)
      names.insert(name.substr(0, name.find(' ')));
  }
}

bool FlagRule::Case::covers(const ProgramRef& program) const {
  return program && std::ranges::any_of(programs, [&](const ProgramRef& own) {
           return own->name == program->name;
         });
}

ProgramRef FlagRule::Case::program_of(const CommandLine& line) const {
  if (covers(line.program)) return line.program;
  const auto other =
      std::ranges::find_if(line.shared_with, [&](const ProgramRef& each) { return covers(each); });
  return other == line.shared_with.end() ? nullptr : *other;
}

bool FlagRule::Case::fits(FlagRuleContext& context) const {
  const CommandLine& line = context.line;
  if (!(only_reports || has_risk ? may_be_due : is_due)) return false;
  if (!subcommands.empty() && !fits_subcommand(context)) return false;

  // A flag that a patch lacks may be in its base, so only the base is judged for it.
  const bool rests_on_absence = when.empty() && !unless.empty();
  const bool speaks_here = only_reports && line.place == CommandLine::Place::Installer;
  if (rests_on_absence && line.is_helper && !line.program->has_subcommands) return false;
  if (rests_on_absence && line.extent >= CommandLine::Extent::Layer && !speaks_here) return false;
  if (!when.empty()) context.matches = when.front().matches(context, line);
  if (!when.empty() && context.matches.empty()) return false;
  return context.merged.empty() ? holds_for(context, line) : fits_layers(context);
}

/// The flags of a patch go to the subcommand that its base runs.
bool FlagRule::Case::fits_subcommand(FlagRuleContext& context) const {
  const auto runs_it = [&](const CommandLine& flags) {
    return std::ranges::any_of(subcommands, [&](std::string_view subcommand) {
      std::optional<Words> operands = flags.operands_of(subcommand);
      if (operands) context.operands = std::move(*operands);
      return operands.has_value();
    });
  };
  const CommandLine& line = context.line;
  if (runs_it(line)) return true;
  const auto is_passed = [&](std::string_view flag) { return !line.find(flag).empty(); };
  if (line.place != CommandLine::Place::Patch ||
      (when.empty() && std::ranges::none_of(lost_flags, is_passed)))
    return false;
  // The layers are merged for one program only.
  if (!covers(line.program)) return true;
  // Operations that write single words do not show their order.
  const auto is_single = [](const Node* word) { return word->key() == "value"; };
  if (std::ranges::any_of(line.operands(), is_single)) {
    context.refuse("the patch also changes the words that name the subcommand");
    return true;
  }
  const auto builds = std::ranges::count_if(context.merged, runs_it, &MergedLine::line);
  if (builds < std::ssize(context.merged))
    context.refuse("the same flags also reach another subcommand");
  return builds > 0;
}

bool FlagRule::Case::holds_for(const FlagRuleContext& context, const CommandLine& flags) const {
  const auto holds = [&](const Condition& condition) {
    return !condition.matches(context, flags).empty();
  };
  return std::ranges::all_of(when, holds) && std::ranges::none_of(unless, holds);
}

/// One build or release is enough to report or to withhold. An edit has to be right for all.
bool FlagRule::Case::fits_layers(FlagRuleContext& context) const {
  const auto is_own = [&](const Location& place) {
    const auto is_there = [&](const Location& own) {
      return place.source == own.source && place.span == own.span;
    };
    return is_there(context.where()) || std::ranges::any_of(context.matches, is_there);
  };
  std::size_t judged = 0;
  std::size_t fitting = 0;
  for (const MergedLine* merged : context.merged) {
    const bool is_overridden =
        when.empty() ? !unless.empty() && merged->last_whole != nullptr &&
                           merged->last_whole != &context.line
                     : std::ranges::none_of(when.front().matches(context, merged->line), is_own);
    if (is_overridden) continue;
    ++judged;
    const bool may_hold = has_risk && unless.empty() && merged->has_unseen_layers;
    if (may_hold || holds_for(context, merged->line)) ++fitting;
  }
  if (judged == 0) return !only_reports && holds_for(context, context.line);
  if (fitting < judged && !has_risk)
    context.refuse("the edit is not right for every overlay or release that uses these flags");
  return fitting > 0;
}

}  // namespace migrate::flags
