#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "transforms/catalog/catalog.hpp"
#include "transforms/passes/fields/condition.hpp"

namespace migrate {

/// What a moved value turns into.
enum class Reshape : std::uint8_t {
  None,
  Seconds,        ///< `5m` becomes 300.
  Group,          ///< `group/version` becomes `group`.
  NameValueList,  ///< `{a: b}` becomes `[{name: a, value: b}]`, sorted by name.
  NamedList,      ///< `{a: {x: y}}` becomes `[{name: a, x: y}]`, sorted by name.
  NameObjects,    ///< `[a]` becomes `[{name: a}]`.
  Names,          ///< `[{name: a}]` becomes `[a]`.
  Negated,        ///< `true` becomes `false`, and the reverse.
  Integer,        ///< `"8.5"` becomes 8.
  List,           ///< For `wrap`: `a` becomes `[a]`, and `{}` becomes `[]`.
  CommaList,      ///< For `wrap`: `a,b` becomes `[a, b]`.
  Items,          ///< For `wrap`: `a` and `[b, c]` become `[a, b, c]`.
};

struct Step;
using Steps = std::shared_ptr<const std::vector<Step>>;

/// One instruction of a rule about fields. docs/rule-files.md describes each.
struct Step {
  enum class Verb : std::uint8_t {
    Steps,
    Use,
    Remove,
    Move,
    Copy,
    Map,
    Set,
    Default,
    DropEmpty,
    Wrap,
    Join,
    Report,
    Refuse,
    Require,
    Warn,
  };
  struct Move {
    FieldPath from;
    FieldPath to;
  };

  Verb verb = Verb::Steps;
  /// Where the step runs. Its other paths start there.
  std::vector<FieldPath> at;
  Condition when;
  Condition unless;

  Steps steps;
  std::vector<FieldPath> paths;
  std::vector<Move> moves;
  Reshape as = Reshape::None;
  /// The list that `wrap` makes, or the text that `join` makes.
  std::string_view into;
  std::string_view separator;
  /// What `set` and `default` write, or the table of `map`.
  const Node* value = nullptr;
  /// For `drop-empty`, ends of paths: those that may be empty, those not to look into, and those
  /// that must not depend on a variable without a default.
  std::vector<FieldPath> keep;
  std::vector<FieldPath> opaque;
  std::vector<FieldPath> fragile;
  bool prune = false;

  std::string_view message;
  std::string_view note;
  std::string_view risk;
  /// Whether it, or a step in it, moves or converts a value, which must then be visible.
  bool reshapes = false;
  /// How many steps it stands for, itself included.
  std::size_t count = 1;
};

/// Reads steps from the catalog. A list that `use` names, from `tables.steps`, is read once.
class StepReader {
 public:
  explicit StepReader(const Catalog& catalog) : tables_(catalog.tables("steps")) {}

  /// The missing node gives no steps. Throws CatalogError.
  Steps read(const Node& list);

 private:
  Step read_step(const Node& entry);
  Steps read_named(const Node& name);

  std::vector<const Node*> tables_;
  std::map<std::string_view, Steps> named_;
  std::size_t depth_ = 0;
};

}  // namespace migrate
