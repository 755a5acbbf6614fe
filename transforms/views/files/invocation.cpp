#include "transforms/views/files/invocation.hpp"

#include <algorithm>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/syntax/language.hpp"
#include "transforms/views/files/variables.hpp"

namespace migrate {
namespace {

bool is_assignment_word(std::string_view word) {
  const std::size_t sign = word.find('=');
  return sign != npos && sign > 0 && std::all_of(word.begin(), word.begin() + sign, is_identifier);
}

/// Words that run the command after them, shell keywords, and a manual's prompt.
bool is_wrapper(std::string_view name) {
  return one_of(name, {"sudo",     "doas",  "env",   "exec",     "command", "time",   "timeout",
                       "nohup",    "nice",  "xargs", "watch",    "retry",   "tini",   "dumb-init",
                       "microk8s", "k3s",   "k0s",   "minikube", "if",      "then",   "elif",
                       "else",     "while", "until", "do",       "eval",    "setsid", "stdbuf",
                       "call",     "!",     "{",     "$",        "%"});
}

/// Options of a wrapper, and their values where those cannot be the program.
bool belongs_to_wrapper(std::string_view word, std::string_view before) {
  return word.starts_with('-') || is_digit(char_at(word, 0)) || one_of(before, {"-u", "-g", "-s"});
}

/// The name in `$HELM`, `${HELM:-helm}`, `$(HELM_BIN)` or `{{ .Values.helm }}`.
std::string variable_name(std::string_view word) {
  std::string name = replace_all(lowercase(variable_named(word)), "_", "-");
  for (const std::string_view suffix : {"-bin", "-binary", "-cmd", "-path", "-exe", "-cli"}) {
    if (name.ends_with(suffix)) name.resize(name.size() - suffix.size());
  }
  return name;
}

std::string program_named(std::string_view word) {
  std::string_view name = word.substr(word.find_last_of("/\\") + 1);
  // With a tag or a digest it is an image.
  if (name.find_first_of(":@", 1) < name.find_first_of("${")) return {};
  if (name.size() > 2 && name.starts_with('%') && name.ends_with('%'))
    return variable_name(name.substr(1, name.size() - 2));
  // A default such as `${HELM:-bin/helm}` ends in a brace.
  if (is_templated(name) || name.ends_with('}')) {
    const std::size_t variable = name.find_first_of("${");
    if (variable == 0 || variable == npos || name[variable - 1] != '-') return variable_name(name);
    name = name.substr(0, variable - 1);
  }
  // Downloads keep their platform or version in their name.
  std::string program = lowercase(name.substr(name.starts_with('@') ? 1 : 0));
  for (const std::string_view suffix : {".exe", "-linux", "-darwin", "-windows", "-v0.", "-v1."})
    program.resize(std::min(program.size(), program.find(suffix)));
  return program;
}

void append_words(const Node& list, Words& words) {
  for (const Node& word : list) words.push_back(&word);
}

/// The command that `kubectl exec POD -- ...`, `docker exec NAME ...` or `ssh HOST ...` runs
/// elsewhere.
Words remote_command(const Invocation& outer) {
  const Words& words = outer.arguments;
  auto last = words.end();
  if (outer.program == "kubectl") {
    last = std::find_if(words.begin(), words.end(),
                        [](const Node* word) { return word->text() == "--"; });
  } else if (one_of(outer.program, {"docker", "podman", "nerdctl"})) {
    const Words positional =
        positional_words(words, {"d", "i", "t", "detach", "interactive", "tty", "privileged"});
    if (positional.size() > 1 && positional[0]->text() == "exec") {
      last = std::find(words.begin(), words.end(), positional[1]);
    }
  } else if (outer.program == "ssh") {
    const Words positional = positional_words(words, {"t", "T", "n", "q", "A"});
    if (!positional.empty()) last = std::find(words.begin(), words.end(), positional.front());
  }
  return last == words.end() ? Words{} : Words(last + 1, words.end());
}

void add_invocation(const Words& words, std::vector<Invocation>& found) {
  std::optional<Invocation> invocation = Invocation::from(words);
  if (!invocation) return;
  std::optional<Invocation> remote = Invocation::from(remote_command(*invocation));
  found.push_back(std::move(*invocation));
  if (remote) found.push_back(std::move(*remote));
}

void collect_command_lists(const Node& node, std::vector<Invocation>& found) {
  for (const Node& child : node) {
    if (child.is_scalar()) continue;
    if (!child.is_list() || !is_command_key(child.key())) {
      collect_command_lists(child, found);
    } else if (child.key() != "args" || !node["command"]) {
      Words words;
      append_words(child, words);
      if (child.key() == "command" && node["args"].is_list()) append_words(node["args"], words);
      add_invocation(words, found);
    }
  }
}

/// In JSON form, `CMD` holds the arguments of the `ENTRYPOINT` before it.
void collect_instructions(const Region& region, std::vector<Invocation>& found) {
  Words entrypoint;
  for (const Node* root : region.roots) {
    const Region* json = root->key().empty() ? nullptr : region.source->region_in(*root);
    if (json == nullptr) continue;
    Words words = root->key() == "cmd" ? std::exchange(entrypoint, {}) : Words{};
    append_words(json->root(), words);
    if (root->key() == "entrypoint") std::swap(words, entrypoint);
    add_invocation(words, found);
  }
  add_invocation(entrypoint, found);
}

/// In a word such as `-itC`, the position of the first letter that is no switch. That one takes the
/// rest of the word, or the next word, as its value.
std::size_t past_switches(std::string_view word, const Switches& switches) {
  std::size_t letter = 1;
  while (letter < word.size() && has(switches, word.substr(letter, 1))) ++letter;
  return letter;
}

std::optional<Setting> flag_in(const Node& word, std::string_view name, Arity arity,
                               const Switches& switches) {
  const std::string_view text = word.text();
  if (!text.starts_with('-')) return {};
  const bool is_long = text.starts_with("--");
  Setting flag = Setting::assignment(word, is_long ? 2 : 1);
  if (same_name(flag.name(), name) && (is_long || name.size() == 1)) return flag;
  if (is_long || name.size() != 1) return {};

  const std::size_t letter = text.substr(0, past_switches(text, switches) + 1).find(name);
  if (letter == npos || (letter == 1 && arity == Arity::Switch)) return {};
  // `-v4` or `-oyaml`. But `-vmodule=x` is a long flag with one dash.
  if (flag.value_node != nullptr && name == "v") return {};
  const bool has_value = arity == Arity::Value && letter + 1 < text.size();
  return Setting{{&word},
                 &word,
                 Span(letter, letter + 1),
                 has_value ? &word : nullptr,
                 has_value ? letter + (text[letter + 1] == '=' ? 2 : 1) : 0};
}

}  // namespace

std::optional<Invocation> Invocation::from(const Words& words) {
  bool is_wrapped = false;
  std::string_view before;
  for (auto word = words.begin(); word != words.end(); before = (*word++)->text()) {
    const std::string_view text = (*word)->text();
    if (is_assignment_word(text) || (is_wrapped && belongs_to_wrapper(text, before))) continue;
    if (text.empty() || text.starts_with('-')) break;
    Invocation invocation{program_named(text), *word};
    if (is_wrapper(invocation.program)) {
      is_wrapped = true;
      continue;
    }
    invocation.arguments.assign(word + 1, words.end());
    return invocation;
  }
  return {};
}

std::vector<Invocation> find_invocations(const Source& source) {
  std::vector<Invocation> found;
  for (const Region& region : source.regions()) {
    for (const Node* root : region.roots) {
      if (is_data(region.language)) collect_command_lists(*root, found);
      if (!is_script(region.language) || !root->is_list()) continue;
      Words words;
      append_words(*root, words);
      add_invocation(words, found);
    }
    if (region.language == Language::Dockerfile) collect_instructions(region, found);
  }
  return found;
}

std::vector<Setting> find_flags(const Words& words, std::string_view name, Arity arity,
                                const Switches& switches) {
  std::vector<Setting> flags;
  for (auto word = words.begin(); word != words.end() && (*word)->text() != "--"; ++word) {
    std::optional<Setting> flag = flag_in(**word, name, arity, switches);
    if (!flag) continue;
    if (flag->value_node == nullptr && arity == Arity::Value && word + 1 != words.end() &&
        !word[1]->text().starts_with("--")) {
      flag->value_node = *++word;
      flag->entries.push_back(*word);
    }
    flags.push_back(std::move(*flag));
  }
  return flags;
}

Words positional_words(const Words& words, const Switches& switches) {
  Words positional;
  bool is_value = false;
  for (const Node* word : words) {
    const std::string_view text = word->text();
    if (text == "--") break;
    if (text.size() < 2 || !text.starts_with('-')) {
      if (!std::exchange(is_value, false)) positional.push_back(word);
      continue;
    }
    const std::string_view name = text.substr(text.starts_with("--") ? 2 : 1);
    const auto is_switch = [&](std::string_view known) { return same_name(known, name); };
    const bool ends_in_name =
        text.starts_with("--") || past_switches(text, switches) + 1 == text.size();
    is_value = !contains(name, "=") && ends_in_name &&
               std::none_of(switches.begin(), switches.end(), is_switch);
  }
  return positional;
}

}  // namespace migrate
