#include <algorithm>
#include <utility>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/markdown.hpp"
#include "transforms/syntax/parse.hpp"
#include "transforms/views/commands/places.hpp"
#include "transforms/views/commands/resolved_program.hpp"

namespace migrate {
namespace {

/// Containers are a place of their own, where the image and the name count too.
bool is_in_container(const Node& word) {
  const Node* holder = word.parent->parent;
  if (!is_data(word.region->language) || holder == nullptr) return false;
  return holder->key() == "value" ||
         (holder->parent != nullptr &&
          one_of(holder->parent->key(), {"containers", "initContainers"}));
}

/// Whether the text only names a command, as documentation and lists do, and starts nothing.
bool only_names(const CommandLine& line, const Node& executable) {
  const Node* host = executable.region->host;
  const bool is_in_sentence = host != nullptr && host->key() == kInlineCode;
  // A server takes no operands, so one with nothing but those is an item of a list or a sentence.
  const auto may_be_flag = [](const Node* word) {
    return word->text().starts_with('-') || (!word->is_literal() && !contains(word->text(), "/"));
  };
  if (!line.program->has_subcommands)
    return is_in_sentence || std::ranges::none_of(line.words, may_be_flag);
  return is_in_sentence && line.words.size() <= 1;
}

void add_command(LineSearch& search, ResolvedProgram resolved, const Node& executable) {
  const std::string_view word = resolved.program->word;
  if (resolved.program->is_stock && !flags_show(resolved.arguments, word) &&
      !contains(base_name(search.file.path()), word)) {
    return;
  }
  CommandLine line = line_of_words(resolved.program, std::move(resolved.arguments), &executable);
  line.origin = &executable;
  if (resolved.is_wrapped) line.extent = CommandLine::Extent::Open;
  if (only_informs(line) || only_names(line, executable)) line.extent = CommandLine::Extent::Layer;
  search.lines.push_back(std::move(line));
}

void add_container_run(LineSearch& search, const Invocation& run) {
  static const std::vector<std::string_view> switches = {
      "d",  "i",      "t",          "it",   "ti",        "dit",         "itd", "P",
      "rm", "detach", "privileged", "init", "read-only", "interactive", "tty", "replace"};
  const Words operands = positional_words(run.arguments, switches);
  const auto verb = std::ranges::find_if(operands, [](const Node* word) {
    return one_of(word->text(), {"run", "create"});
  });
  if (verb == operands.end() || std::next(verb) == operands.end()) return;
  const Node* image = *std::next(verb);
  const auto split_at = std::ranges::find(run.arguments, image);

  ResolvedProgram resolved =
      resolve_program(search.programs, {std::next(split_at), run.arguments.end()}, image->text());
  for (const Setting& entry_point : find_flags({run.arguments.begin(), split_at}, "entrypoint")) {
    if (resolved.by_executable) break;
    resolved.program = search.programs.by_executable(base_name(entry_point.value()));
  }
  if (!resolved.program) return;
  if (resolved.program->has_subcommands) resolved.is_wrapped = false;
  add_command(search, std::move(resolved), *image);
}

/// Whether `resource` is kubectl's name for the installer's kind: singular or plural, with or
/// without the group.
bool names_kind(std::string_view resource, const Installer& installer) {
  const std::string name = lowercase(resource.substr(0, resource.find('.')));
  const std::string kind = lowercase(installer.kind);
  if (kind.empty() || (name != kind && name != kind + "s")) return false;
  return name.size() == resource.size() || resource.ends_with(installer.group);
}

void add_patch_body(LineSearch& search, const Node& body, std::string_view resource,
                    std::string_view name) {
  for (const Installer& installer : search.programs.installers()) {
    if (names_kind(resource, installer)) find_in_installer_object(search, installer, body);
  }
  const ProgramRef program = search.programs.by_workload(name);
  if (program && body.is_list()) find_in_workload_patch(search, body, program);
}

void add_kubectl_patch(LineSearch& search, const Invocation& kubectl) {
  const Words operands = positional_words(kubectl.arguments, {"local", "insecure-skip-tls-verify"});
  const auto verb = std::ranges::find(operands, "patch", &Node::text);
  if (verb == operands.end() || std::next(verb) == operands.end()) return;
  std::vector<std::string_view> target = split(verb[1]->text(), '/');
  if (operands.end() - verb > 2) target.push_back(verb[2]->text());

  for (const std::string_view flag : {"p", "patch"}) {
    for (const Setting& patch : find_flags(kubectl.arguments, flag)) {
      if (patch.value_node == nullptr) continue;
      const std::string_view text = trim(patch.value());
      const bool is_json = text.starts_with("{\"") || text.starts_with("[{\"");
      const Region& region = embed(patch.value_node->resolved(),
                                   is_json ? Language::Json : Language::Yaml, patch.value_offset);
      add_patch_body(search, region.root(), target[0], target.size() > 1 ? target[1] : "");
    }
  }
}

}  // namespace

void find_in_invocation(LineSearch& search, const Invocation& invocation) {
  if (one_of(invocation.program, {"docker", "podman", "nerdctl"})) {
    add_container_run(search, invocation);
  } else if (ResolvedProgram resolved = resolve_invocation(search.programs, invocation);
             resolved.program) {
    if (!is_in_container(*invocation.executable))
      add_command(search, std::move(resolved), *invocation.executable);
  } else if (one_of(invocation.program, {"kubectl", "oc"})) {
    add_kubectl_patch(search, invocation);
  }
}

}  // namespace migrate
