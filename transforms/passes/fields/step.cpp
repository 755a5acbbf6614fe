#include "transforms/passes/fields/step.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "transforms/catalog/params.hpp"
#include "transforms/core/limits.hpp"

namespace migrate {
namespace {

constexpr std::array<std::string_view, 15> kVerbs = {
    "steps",      "use",  "remove", "move",   "copy",   "map",     "set", "default",
    "drop-empty", "wrap", "join",   "report", "refuse", "require", "warn"};

Step::Verb verb_of_step(const Params& params) {
  const auto is_given = [&](std::string_view verb) { return params.has(verb); };
  if (std::count_if(kVerbs.begin(), kVerbs.end(), is_given) != 1) {
    throw CatalogError(params.node(), "a step does one thing, such as remove, move or report");
  }
  return static_cast<Step::Verb>(std::find_if(kVerbs.begin(), kVerbs.end(), is_given) -
                                 kVerbs.begin());
}

std::vector<FieldPath> single_paths(const Node& where, std::vector<FieldPath> paths) {
  for (const FieldPath& path : paths) {
    if (!path.is_single() || path.keys.empty()) {
      throw CatalogError(where, "this path must name one field; go to each item with \"at\"");
    }
  }
  return paths;
}

std::vector<Step::Move> read_moves(const Node& table) {
  std::vector<Step::Move> moves;
  for (const Node& entry : table) {
    const auto from = single_paths(entry, read_paths(entry.key(), entry));
    const auto to = single_paths(entry, read_paths(entry.text(), entry));
    if (from.size() != to.size()) throw CatalogError(entry, "both paths need as many choices");
    for (std::size_t i = 0; i < from.size(); ++i) moves.push_back({from[i], to[i]});
  }
  return moves;
}

}  // namespace

Steps StepReader::read(const Node& list) {
  if (list && !list.is_list()) throw CatalogError(list, "steps must be a list");
  auto steps = std::make_shared<std::vector<Step>>();
  if (++depth_ > limits::kNesting) throw CatalogError(list, "steps are nested past the limit");
  std::size_t count = 0;
  for (const Node& entry : list) {
    count += steps->emplace_back(read_step(entry)).count;
    if (count > limits::kSteps)
      throw CatalogError(list, fmt::format("this list stands for more than the limit of {} steps",
                                           limits::kSteps));
  }
  --depth_;
  return steps;
}

Steps StepReader::read_named(const Node& name) {
  if (const auto [known, is_new] = named_.try_emplace(name.text()); !is_new) {
    if (known->second == nullptr) throw CatalogError(name, "these steps use themselves");
    return known->second;
  }
  std::vector<std::string> names;
  for (const Node* table : tables_) {
    if (const Node& list = (*table)[name.text()]) return named_[name.text()] = read(list);
    for (const Node& entry : *table) names.emplace_back(entry.key());
  }
  throw CatalogError(name, unknown_name("steps", name.text(), names));
}

Step StepReader::read_step(const Node& entry) {
  using Verb = Step::Verb;
  const Params params(
      entry, {"at",    "when",   "unless",  "steps",      "use",     "remove",   "move",    "copy",
              "map",   "set",    "default", "drop-empty", "report",  "require",  "warn",    "as",
              "value", "values", "keep",    "opaque",     "fragile", "prune",    "message", "note",
              "risk",  "wrap",   "into",    "refuse",     "join",    "separator"});
  Step step{.verb = verb_of_step(params),
            .at = read_paths(entry["at"]),
            .when = Condition(params.map("when")),
            .unless = Condition(params.map("unless")),
            .as = static_cast<Reshape>(params.choice(
                "as", {"is", "seconds", "group", "name-value-list", "named-list", "name-objects",
                       "names", "negated", "integer", "list", "comma-list", "items"})),
            .keep = read_paths(entry["keep"]),
            .opaque = read_paths(entry["opaque"]),
            .fragile = read_paths(entry["fragile"]),
            .prune = params.flag("prune"),
            .message = params.text_or("message", ""),
            .note = params.text_or("note", ""),
            .risk = params.text_or("risk", "")};
  const std::string_view verb = kVerbs.at(static_cast<std::size_t>(step.verb));
  if (step.verb == Verb::Steps || step.verb == Verb::Use) {
    step.steps = step.verb == Verb::Use ? read_named(params[verb]) : read(params[verb]);
    for (const Step& inner : *step.steps) {
      step.reshapes |= inner.reshapes;
      step.count += inner.count * std::max<std::size_t>(1, step.at.size());
    }
  } else if (step.verb == Verb::Move || step.verb == Verb::Copy) {
    step.moves = read_moves(params.map(verb));
    step.reshapes = true;
  } else {
    step.paths = read_paths(params[verb]);
  }
  if (step.verb == Verb::Set || step.verb == Verb::Default || step.verb == Verb::Require ||
      step.verb == Verb::Wrap) {
    step.paths = single_paths(params[verb], std::move(step.paths));
  }
  if (step.verb == Verb::Set || step.verb == Verb::Default) step.value = &params.required("value");
  if (step.verb == Verb::Wrap || step.verb == Verb::Join) {
    step.into = params.text("into");
    step.reshapes = true;
  }
  if (step.verb == Verb::Join) step.separator = params.text("separator");
  if (step.as >= Reshape::List && step.verb != Verb::Wrap)
    throw CatalogError(entry, fmt::format("only wrap takes \"as: {}\"", params.text("as")));
  if (step.verb == Verb::Map) step.value = &params.required("values");
  if (step.verb >= Verb::Report) step.message = params.text("message");
  return step;
}

}  // namespace migrate
