#include "cmd/arguments/candidates.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "transforms/catalog/catalog.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

/// Collects the candidates that start with what was typed.
class Candidates {
 public:
  explicit Candidates(std::string_view typed) : typed_(typed) {}

  void offer(std::string_view word, std::string_view description = "") {
    if (!word.starts_with(typed_) || !offered_.emplace(word).second) return;
    lines_ += fmt::format("{}{}{}{}\n", kept_, word, description.empty() ? "" : "\t", description);
  }

  void offer_values(Completes completes, const std::vector<std::string>& choices) {
    paths_ = completes == Completes::Paths;
    for (const std::string& choice : choices) offer(choice);
    if (completes != Completes::RuleIds && completes != Completes::Releases) return;
    // Both are lists with commas, of which only the last item is being typed.
    const std::size_t item = typed_.rfind(',') + 1;
    kept_ = typed_.substr(0, item);
    typed_.remove_prefix(item);
    const Catalog catalog;
    if (completes == Completes::RuleIds) {
      for (const Rule& rule : catalog.rules()) offer(rule.id, rule.title);
      return;
    }
    for (const Product& product : catalog.products()) {
      for (const auto& target : product.targets) {
        offer(fmt::format("{}={}", product.name, target.name));
      }
    }
  }

  std::string text() const { return lines_ + (paths_ ? ":0\n" : ":4\n"); }

 private:
  std::string_view typed_;
  std::string_view kept_;
  std::set<std::string> offered_;
  std::string lines_;
  bool paths_ = false;
};

std::string command_candidates(const Commands& commands, const std::vector<std::string>& before,
                               std::string_view typed) {
  const std::string start = before.empty() ? "" : fmt::format("{} ", fmt::join(before, " "));
  Candidates candidates(typed);
  for (const Command& command : commands) {
    if (!command.name.starts_with(start)) continue;
    const std::string_view rest = command.name.substr(start.size());
    candidates.offer(rest.substr(0, rest.find(' ')), contains(rest, " ") ? "" : command.summary);
  }
  return candidates.text();
}

const Flag* flag_taking_value(const Command& command, std::string_view word) {
  const auto found =
      std::find_if(command.flags.begin(), command.flags.end(), [&](const Flag& flag) {
        return word == fmt::format("--{}", flag.name) || word == std::string{'-', flag.letter};
      });
  return found != command.flags.end() && found->takes_value() ? &*found : nullptr;
}

}  // namespace

std::string completion_candidates(const Commands& commands, std::vector<std::string> words) {
  if (words.empty()) words.emplace_back();
  std::string typed = words.back();
  words.pop_back();
  const Command* command = take_command(commands, words);
  if (command == nullptr) return command_candidates(commands, words, typed);

  // For `--flag=value` the protocol wants the value alone.
  if (const std::size_t equals = typed.find('='); typed.starts_with('-') && equals != npos) {
    words.push_back(typed.substr(0, equals));
    typed.erase(0, equals + 1);
  }
  Candidates candidates(typed);
  if (const Flag* flag = words.empty() ? nullptr : flag_taking_value(*command, words.back())) {
    candidates.offer_values(flag->completes, flag->choices);
  } else if (typed.starts_with('-')) {
    for (const Flag& each : command->flags) {
      candidates.offer(fmt::format("--{}", each.name), each.help.substr(0, each.help.find(". ")));
    }
  } else {
    candidates.offer_values(command->completes, command->choices);
  }
  return candidates.text();
}

}  // namespace migrate::cli
