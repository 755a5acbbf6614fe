#include "cmd/commands/resource_list.hpp"

#include <fmt/format.h>

#include "cmd/workspace/setup.hpp"
#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/parse.hpp"

namespace migrate::cli {
namespace {

std::vector<std::string> values_of(const Node& option) {
  if (option.is_scalar()) return {std::string(option.text())};
  std::vector<std::string> values;
  for (const Node& item : option) {
    values.push_back(fmt::format("{}{}{}", item.key(), option.is_map() ? "=" : "", item.text()));
  }
  return values;
}

void add_options(const Node& config, Arguments& arguments, const Screen& err) {
  std::vector<std::string> names;
  for (const Flag& flag : selection_flags()) names.emplace_back(flag.name);
  for (const Node& option : config["spec"] ? config["spec"] : config["data"]) {
    if (!has(names, option.key())) {
      const std::string mistake = "functionConfig: " + unknown_name("option", option.key(), names);
      if (config["kind"].text() == "KarmadaMigrate") throw std::runtime_error(mistake);
      err.warn(mistake);
      continue;
    }
    const std::vector<std::string> values = values_of(option);
    if (values.empty()) continue;
    std::vector<std::string>& typed = arguments.flags[std::string(option.key())];
    typed.insert(typed.begin(), values.begin(), values.end());
  }
}

}  // namespace

Arguments with_function_config(Arguments arguments, const File& input, const Screen& err) {
  if (!contains(input.bytes, "functionConfig")) return arguments;
  Source source(input);
  for (const Node* list : parse_as(source, Language::Yaml).roots) {
    if ((*list)["kind"].text() != "ResourceList") continue;
    add_options((*list)["functionConfig"], arguments, err);
  }
  return arguments;
}

}  // namespace migrate::cli
