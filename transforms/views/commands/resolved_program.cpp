#include "transforms/views/commands/resolved_program.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/template_actions.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"

namespace migrate {
namespace {

/// Kubebuilder's name for every controller's executable and container.
constexpr std::string_view kManager = "manager";

/// Whether a variable that stands as an operand, such as `"$@"` or `$OPTS`, is likely to be flags.
bool suggests_flags(const Node& word) {
  const std::string text = lowercase(word.text());
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"@", "*", "flag", "args", "opt", "param", "extra"},
      [&](std::string_view hint) { return contains(text, hint); });
}

bool may_hide_flags(const CommandLine& line) {
  const bool is_unseen = std::ranges::any_of(line.words, [](const Node* word) {
    const bool has_unknown_name = word->text().starts_with('-') &&
                                  is_templated(word->text().substr(0, word->text().find('=')));
    return has_unknown_name || word->parent->template_filled || word->parent->maybe_template_filled;
  });
  if (is_unseen) return true;
  if (line.program->has_subcommands) {
    return std::ranges::any_of(line.operands(), [](const Node* word) {
      return !word->is_literal() && suggests_flags(*word);
    });
  }
  return !std::ranges::all_of(positional_words(line.words, line.program->switches),
                              &Node::is_literal);
}

/// Whether a template's condition takes in the subcommand, or parts a flag from its value.
bool is_split_by_template(const CommandLine& line) {
  const Words& words = line.words;
  if (words.empty() || words.front()->region->actions.empty()) return false;
  const auto are_parted = [&](const Node* flag, const Node* next) {
    const std::string_view name =
        flag->text().substr(std::min(flag->text().find_first_not_of('-'), flag->text().size()));
    return flag->text().starts_with('-') && !contains(name, "=") &&
           !has(line.program->switches, name) && !next->text().starts_with("--") &&
           branch_of(*flag) != branch_of(*next);
  };

  return std::ranges::adjacent_find(words, are_parted) != words.end() ||
         (line.program->has_subcommands && std::ranges::any_of(line.operands(), is_conditional));
}

bool shows_product(const Node& container, const Node& workload, const ResolvedProgram& resolved) {
  const std::string_view word = resolved.program->word;
  const std::string_view name_space = workload.at("metadata.namespace").text();
  if (contains(workload.at("metadata.name").text(), word)) return true;
  if (name_space == "kube-system") return false;
  return contains(name_space, word) || contains(container["name"].text(), word) ||
         flags_show(resolved.arguments, word);
}

}  // namespace

ResolvedProgram resolve_invocation(const Programs& programs, const Invocation& invocation) {
  const Words& words = invocation.arguments;
  if (invocation.program == "kubectl" && !words.empty()) {
    if (ProgramRef plugin = programs.by_executable("kubectl-" + std::string(words.front()->text())))
      return {std::move(plugin), {words.begin() + 1, words.end()}, true};
  }
  return {programs.by_executable(invocation.program), words, true};
}

std::vector<ProgramRef> programs_in_branches(const Programs& programs, const Node& container) {
  std::vector<ProgramRef> found;
  const auto is_branch = [](const Action& action) { return action.role == Action::Role::Branch; };
  if (std::ranges::none_of(actions_in(*container.region, container.span), is_branch)) return found;
  const auto add = [&](const Node& word, bool is_image) {
    std::string names(word.text());
    for (const Action& action : find_actions(word.text()))
      names.replace(action.span.begin, action.span.size(), action.span.size(), ' ');
    for (const std::string_view name : split(names, ' ')) {
      ProgramRef program =
          is_image ? programs.by_image(name) : programs.by_executable(base_name(name));
      if (program && !has(found, program)) found.push_back(std::move(program));
    }
  };
  for (const Node& entry : container) {
    if (entry.key() == "image" && !container["command"]) add(entry, true);
    if (entry.key() != "command") continue;
    for (const Node& word : entry) {
      if (!word.text().starts_with('-')) add(word, false);
    }
  }
  return found;
}

ResolvedProgram resolve_program(const Programs& programs, const Words& words,
                                std::string_view image) {
  const bool names_executable = !words.empty() && !words.front()->text().starts_with('-');
  if (!names_executable) return {.program = programs.by_image(image), .arguments = words};
  if (std::optional<Invocation> invocation = Invocation::from(words)) {
    if (ResolvedProgram resolved = resolve_invocation(programs, *invocation); resolved.program)
      return resolved;
  }
  if (base_name(words.front()->text()) == kManager)
    return {.program = programs.by_image(image), .arguments = {words.begin() + 1, words.end()}};
  return {.program = programs.by_image(image), .arguments = words, .is_wrapped = true};
}

ResolvedProgram resolve_container(const Programs& programs, const Node& container,
                                  const Node& workload) {
  Words words = words_of(container["command"]);
  const bool has_command =
      !words.empty() && words.front()->is_literal() && base_name(words.front()->text()) != kManager;
  for (const Node* word : words_of(container["args"])) words.push_back(word);

  const std::string_view image = container["image"].text();
  ResolvedProgram resolved = resolve_program(programs, words, image);
  const bool has_image = !image.empty() && !is_templated(image_name(image));
  if (!resolved.program && !has_command && !has_image) {
    const Node& name =
        container["name"].text() == kManager ? workload.at("metadata.name") : container["name"];
    resolved.program = programs.by_workload(name.text());
  }
  if (!resolved.program) return resolved;
  // The image's own entry point takes a subcommand as its first argument.
  if (resolved.program->has_subcommands && !container["command"]) resolved.is_wrapped = false;
  if (resolved.program->is_stock && !shows_product(container, workload, resolved))
    resolved.program = {};
  return resolved;
}

bool flags_show(const Words& words, std::string_view word) {
  const std::string as_value = "=" + std::string(word);
  const std::string as_folder = "/" + std::string(word);
  return std::ranges::any_of(words, [&](const Node* flag) {
    return flag->text().ends_with(as_value) || contains(flag->text(), as_folder);
  });
}

bool only_informs(const CommandLine& line) {
  const auto has_flag = [&](std::string_view flag) { return !line.find(flag).empty(); };
  return has_flag("help") || has_flag("h") ||
         (!line.program->has_subcommands && has_flag("version"));
}

Words words_of(const Node& list) {
  Words words;
  if (!list.is_list()) return words;
  for (const Node& word : list) words.push_back(&word);
  return words;
}

CommandLine line_of_words(ProgramRef program, Words words, const Node* last) {
  CommandLine line;
  line.program = std::move(program);
  line.words = std::move(words);
  line.origin = line.words.empty() ? last : line.words.front();
  if (may_hide_flags(line)) line.extent = CommandLine::Extent::Open;
  if (is_split_by_template(line))
    line.obstacle = "a template decides what the words of this command mean";

  const auto end_of_flags = std::ranges::find(line.words, "--", &Node::text);
  if (end_of_flags != line.words.begin()) last = *std::prev(end_of_flags);
  if (last == nullptr) return line;
  line.add = [last](Edits& edits, const NewFlag& flag, const Node* after) {
    const Node& neighbour = after != nullptr ? *after : *last;
    // No neighbour means last, which keeps several added flags in the order they were added.
    edits.insert(*neighbour.parent, "", flag.word(), ValueType::String,
                 after == nullptr && last->next == nullptr ? nullptr : &neighbour);
  };
  return line;
}

}  // namespace migrate
