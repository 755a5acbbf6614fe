#include <algorithm>
#include <span>
#include <string>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/syntax/parse.hpp"
#include "transforms/views/commands/places.hpp"
#include "transforms/views/commands/resolved_program.hpp"

namespace migrate {
namespace {

using Form = Installer::Form;

const Node& entry_named(const Node& map, std::string_view key, bool any_case) {
  return any_case && !map[key] ? map.in_any_case(key) : map[key];
}

/// Writes a flag into a program's section, under its own key if the installer has one for it.
CommandLine::Adder section_adder(const Installer& installer, const Node& section) {
  return [&section, keys = installer.keys, flags_key = installer.flags, form = installer.form,
          any_case = installer.any_case](Edits& edits, const NewFlag& flag, const Node* /*after*/) {
    const auto own = std::ranges::find(keys, flag.name, [](const auto& key) { return key.second; });
    if (own != keys.end()) {
      const bool is_number = std::ranges::all_of(flag.value, is_digit);
      edits.put(section, own->first, flag.value, is_number ? ValueType::Bare : ValueType::String);
      return;
    }
    const Node* flags = &entry_named(section, flags_key, any_case);
    const Kind kind = form == Form::Map ? Kind::Map : Kind::List;
    if (!*flags) flags = &edits.insert(section, flags_key, kind);
    if (form == Form::Map) {
      edits.insert(*flags, flag.name, flag.value);
    } else if (form == Form::Words) {
      edits.insert(*flags, "", flag.word());
    } else {
      const Node& pair = edits.insert(*flags, flag.name, Kind::Map);
      edits.insert(pair, "name", flag.name);
      edits.insert(pair, "value", flag.value);
    }
  };
}

void read_free_flags(CommandLine& line, const Installer& installer, const Values& layer,
                     const std::string& path) {
  if (installer.form == Form::Map) {
    for (const Setting& flag : layer.entries(path)) line.entries.push_back({flag.name(), flag});
    return;
  }
  for (const Setting& list : layer.find(path)) {
    if (list.value_node == nullptr) continue;
    for (const Node* item : words_of(*list.value_node)) {
      if (installer.form == Form::Words) {
        line.words.push_back(item);
      } else if (item->is_map()) {
        const Setting flag = Setting::pair(*item);
        line.entries.push_back({flag.name(), flag});
      }
    }
  }
}

void read_keys(CommandLine& line, const Installer::Keys& keys, const Values& layer,
               const std::string& prefix) {
  for (const auto& [key, flag] : keys) {
    const std::string path = prefix + std::string(key);
    for (const Setting& item : layer.entries(path)) line.entries.push_back({flag, item, true});
    for (const Setting& whole : layer.find(path)) {
      if (whole.value_node != nullptr && !whole.value_node->is_map()) {
        line.entries.push_back({flag, whole});
      }
    }
  }
}

/// One line for each program of the installer. `origin` stands for the layer as a whole.
void add_sections(LineSearch& search, const Installer& installer, const Values& layer,
                  const Node& origin, bool is_patch) {
  for (const auto& [path, program] : installer.sections) {
    const std::string section(path);
    CommandLine line;
    line.program = program;
    line.place = CommandLine::Place::Installer;
    line.extent = CommandLine::Extent::Layer;
    line.origin = &origin;
    line.layer = origin["op"] ? origin.parent : &origin;
    read_keys(line, installer.common_keys, layer, "");
    read_keys(line, installer.keys, layer, section + ".");
    if (!installer.flags.empty()) {
      read_free_flags(line, installer, layer, section + "." + std::string(installer.flags));
    }
    for (const Setting& found : layer.find(section)) {
      if (found.value_node == nullptr || !found.value_node->is_map()) continue;
      line.origin = found.value_node;
      if (!is_patch) line.add = section_adder(installer, *found.value_node);
    }
    const bool is_blank = line.origin == &origin && line.entries.empty();
    if (is_blank) line.extent = CommandLine::Extent::Blank;
    // Findings about a program that a file does not configure are given once for that file.
    if (is_blank && (is_patch || !search.left_blank.insert(program.get()).second)) continue;
    search.lines.push_back(std::move(line));
  }
}

/// Whether the layer is known to go to a chart that has nothing to do with the installer. A fork,
/// or a chart of the user's own, may well start the same programs.
bool is_for_other_chart(const Values& values, const Installer& installer,
                        const LineSearch& search) {
  return !values.chart.empty() && !contains(values.chart, installer.chart) &&
         !search.local_charts.contains(values.chart);
}

/// Settings that look like the installer's, but that something else reads.
void add_inert_sections(LineSearch& search, const Installer& installer, const Values& layer,
                        const Node& origin) {
  const std::size_t first = search.lines.size();
  add_sections(search, installer, layer, origin, true);
  for (CommandLine& line : std::span(search.lines).subspan(first))
    line.place = CommandLine::Place::Inert;
}

/// Whether the object is another project's kind of the same name. A wrong group within the
/// installer's own domain is taken for a typing error instead.
bool is_namesake(const Object& object, const Installer& installer) {
  const std::string_view domain = installer.group.substr(installer.group.find('.') + 1);
  return contains(object.group, ".") && !is_templated(object.group) &&
         !object.group.ends_with(domain) && object.is(object.group, installer.kind);
}

void add_layer(LineSearch& search, const Installer& installer, const Values& values) {
  if (values.anchor() == nullptr) return;
  // A copy of the chart is reported as a whole. Only flags that were added to it matter here.
  if (values.is_defaults && installer.flags.empty()) return;
  if (values.chart == installer.chart) {
    add_sections(search, installer, values, *values.anchor(), false);
  } else if (has(values.other_charts, installer.chart)) {
    const std::size_t first = search.lines.size();
    add_sections(search, installer, values, *values.anchor(), true);
    for (CommandLine& line : std::span(search.lines).subspan(first))
      line.obstacle = values.obstacle();
  } else if (is_for_other_chart(values, installer, search)) {
    add_inert_sections(search, installer, values, *values.anchor());
  }
}

/// The flags in the value of a flag such as `--karmada-scheduler-extra-args`.
/// A piece without dashes continues the value before it.
const Node& carried_flags(const Setting& carrier) {
  const std::string_view text = carrier.value();
  std::vector<Span> pieces;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find(",--", begin), text.size());
    pieces.emplace_back(begin, end);
    begin = end + 1;
  }
  return embed_list(carrier.value_node->resolved(), carrier.value_offset, pieces, carrier.entries);
}

void add_carried(LineSearch& search, std::vector<Setting> carriers, ProgramRef program) {
  Words words;
  for (Setting& carrier : carriers) {
    // This value starts with dashes even when it is a word of its own.
    if (const Node* next = carrier.name_node->next;
        carrier.value_node == nullptr && next != nullptr) {
      carrier.value_node = next;
      carrier.entries.push_back(next);
    }
    if (carrier.value().empty()) continue;
    for (const Node& word : carried_flags(carrier)) words.push_back(&word);
  }
  if (words.empty()) return;
  CommandLine line = line_of_words(std::move(program), std::move(words), nullptr);
  line.place = CommandLine::Place::Installer;
  line.extent = CommandLine::Extent::Layer;
  search.lines.push_back(std::move(line));
}

}  // namespace

void find_in_values(LineSearch& search) {
  for (const Installer& installer : search.programs.installers()) {
    if (installer.chart.empty()) continue;
    for (const Values& values : search.helm.values.in(search.file))
      add_layer(search, installer, values);
    for (const ChartRelease& release : search.helm.releases.in(search.file)) {
      const bool runs_on_defaults =
          release.role == ChartRelease::Role::Install && release.layers.empty();
      if (release.chart == installer.chart && runs_on_defaults) {
        add_sections(search, installer, Values{}, *release.node, false);
      }
    }
  }
}

void find_in_installer_object(LineSearch& search, const Installer& installer, const Node& root) {
  if (root.is_map()) {
    const bool is_patch = !root["kind"] || search.builds.is_merge_patch(root);
    add_sections(search, installer, Values{.tree = &root, .any_case = installer.any_case}, root,
                 is_patch);
    return;
  }
  for (const Node& operation : root) {
    add_sections(search, installer, Values{.assignments = {Setting::operation(operation)}},
                 operation, true);
  }
}

void find_in_object(LineSearch& search, const Object& object) {
  for (const Installer& installer : search.programs.installers()) {
    if (installer.kind.empty()) continue;
    if (object.is(installer.group, installer.kind)) {
      find_in_installer_object(search, installer, *object.node);
    } else if (is_namesake(object, installer)) {
      add_inert_sections(search, installer, Values{.tree = object.node}, *object.node);
    }
  }
}

void find_in_installer_patch(LineSearch& search, const Patch& patch) {
  if (!patch.is_json() || patch.selector == nullptr) return;
  const std::vector<const Object*> targets = patch.meant_targets();
  const Object* target = targets.empty() ? nullptr : targets.front();
  const std::string_view kind = target != nullptr ? target->kind : (*patch.selector)["kind"].text();
  const std::string_view group =
      target != nullptr ? target->group : (*patch.selector)["group"].text();
  for (const Installer& installer : search.programs.installers()) {
    if (!kind.empty() && installer.kind == kind && (group.empty() || installer.group == group)) {
      find_in_installer_object(search, installer, *patch.body);
    }
  }
}

void find_in_carrier_flags(LineSearch& search) {
  const std::size_t count = search.lines.size();
  for (const Installer& installer : search.programs.installers()) {
    for (std::size_t i = 0; i < count; ++i) {
      if (search.lines[i].program->name != installer.command) continue;
      for (const auto& [flag, program] : installer.sections) {
        add_carried(search, search.lines[i].find(flag), program);
      }
    }
  }
}

}  // namespace migrate
