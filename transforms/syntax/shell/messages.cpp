#include "transforms/syntax/shell/messages.hpp"

#include <string>

#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/source.hpp"

namespace migrate {
namespace {

bool prints_its_words(const Node& command, std::string_view word) {
  const std::string name = lowercase(word);
  if (name == "printf") return command.item(1).text() != "-v";
  return one_of(name, {"echo", "cat", "info", "warn", "warning", "error", "fatal", "log", "die"}) ||
         contains(name, "log_") || contains(name, "log::");
}

}  // namespace

void Messages::add(Node& command, std::string_view word) {
  if (one_of(word, {"{", "if", "case", "for", "while", "until"})) {
    open_group();
  } else if (one_of(word, {"}", "fi", "esac", "done"})) {
    close_group();
    if (word == "}" && groups_.size() == groups_around_function_) function_ = {};
  } else {
    last_ = commands_.size();
    commands_.push_back({&command, word, function_});
  }
}

void Messages::open_group() { groups_.push_back(commands_.size()); }

void Messages::close_group() {
  if (groups_.empty()) return;
  last_ = groups_.back();
  groups_.pop_back();
}

void Messages::define(std::string_view function) {
  function_ = function;
  groups_around_function_ = groups_.size();
}

void Messages::save() {
  for (; commands_.size() > last_; commands_.pop_back()) {
    // `exec` without a program redirects the rest of the script.
    const Command& command = commands_.back();
    if (command.name != "exec" || command.node->size() == 1) saved_.insert(command.name);
  }
}

void Messages::mark() const {
  if (saved_.contains("exec")) return;
  for (const auto& [node, name, function] : commands_) {
    if (!saved_.contains(function) && prints_its_words(*node, name))
      node->region->source->set_key(*node, {}, kMessage);
  }
}

}  // namespace migrate
