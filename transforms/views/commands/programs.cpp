#include "transforms/views/commands/programs.hpp"

#include <algorithm>
#include <string>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"

namespace migrate {
namespace {

template <typename Matches>
ProgramRef first_program(const std::vector<ProgramRef>& programs, Matches matches) {
  const auto found = std::ranges::find_if(programs, [&](const auto& p) { return matches(*p); });
  return found == programs.end() ? nullptr : *found;
}

}  // namespace

Programs::Programs(const Catalog& catalog) {
  for (const Node* table : catalog.tables("switches")) {
    for (const Node& name : *table) common_switches_.push_back(name.text());
  }
  for (const Node* table : catalog.tables("programs")) {
    for (const Node& entry : *table) add_program(entry);
  }
  for (const Node* table : catalog.tables("installers")) {
    for (const Node& entry : *table) add_installer(entry);
  }
}

void Programs::add_program(const Node& entry) {
  const Params params(entry, {"name", "executables", "images", "workloads", "groups", "switches",
                              "word", "stock", "subcommands"});
  const std::string_view name = params.text("name");
  const auto or_name = [&](std::string_view key) {
    return params.has(key) ? params.texts(key) : std::vector{name};
  };
  if (first_program(programs_, [&](const Program& other) { return other.name == name; })) {
    throw CatalogError(entry, "the program " + std::string(name) + " is already defined");
  }
  std::vector<std::string_view> switches = params.texts("switches");
  switches.insert(switches.end(), common_switches_.begin(), common_switches_.end());
  programs_.push_back(std::make_shared<Program>(Program{
      .name = name,
      .executables = or_name("executables"),
      .images = or_name("images"),
      .workloads = or_name("workloads"),
      .groups = params.texts("groups"),
      .switches = std::move(switches),
      .word = params.text_or("word", name),
      .is_stock = params.flag("stock"),
      .has_subcommands = params.flag("subcommands"),
  }));
}

void Programs::add_installer(const Node& entry) {
  const Params params(entry, {"chart", "group", "kind", "command", "sections", "flags", "form",
                              "keys", "common_keys", "any_case", "words"});
  if (!params.has("chart") && !params.has("kind") && !params.has("command")) {
    throw CatalogError(entry, "an installer needs a chart, a kind or a command");
  }
  Installer& installer = installers_.emplace_back();
  installer.chart = params.text_or("chart", "");
  installer.group = params.text_or("group", "");
  installer.kind = params.text_or("kind", "");
  installer.command = params.text_or("command", "");
  installer.flags = params.text_or("flags", "");
  installer.form = static_cast<Installer::Form>(params.choice("form", {"map", "pairs", "words"}));
  installer.any_case = params.flag("any_case");
  installer.words = params.texts("words");
  for (const Node& section : params.map("sections")) {
    installer.sections.emplace_back(section.key(), select(section.text(), section).front());
  }
  for (const Node& key : params.map("keys")) installer.keys.emplace_back(key.key(), key.text());
  for (const Node& key : params.map("common_keys"))
    installer.common_keys.emplace_back(key.key(), key.text());
}

std::vector<ProgramRef> Programs::select(std::string_view name, const Node& where) const {
  std::vector<ProgramRef> selected;
  for (const ProgramRef& program : programs_) {
    if (program->name == name || has(program->groups, name)) selected.push_back(program);
  }
  if (!selected.empty()) return selected;
  std::vector<std::string> names;
  names.reserve(programs_.size());
  for (const ProgramRef& program : programs_) names.emplace_back(program->name);
  throw CatalogError(where, unknown_name("program", name, names));
}

ProgramRef Programs::by_executable(std::string_view executable) const {
  return first_program(programs_, [&](const Program& p) { return has(p.executables, executable); });
}

ProgramRef Programs::by_image(std::string_view image) const {
  const std::string_view name = image_name(image);
  // A pattern stands back for a program that has this very name.
  ProgramRef named =
      first_program(programs_, [&](const Program& p) { return has(p.images, name); });
  if (named || is_templated(name)) return named;
  return first_program(programs_,
                       [&](const Program& p) { return any_glob_matches(p.images, name); });
}

ProgramRef Programs::by_workload(std::string_view name) const {
  return first_program(programs_, [&](const Program& p) { return has(p.workloads, name); });
}

std::string_view image_name(std::string_view image) {
  const std::string_view segment = image.substr(image.rfind('/') + 1);
  return segment.substr(0, segment.find_first_of(":@"));
}

}  // namespace migrate
