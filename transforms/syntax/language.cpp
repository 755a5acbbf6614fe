#include "transforms/syntax/language.hpp"

#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/markdown.hpp"

namespace migrate {
namespace {

/// By a file extension or a fence's language.
std::optional<Language> language_named(std::string_view name) {
  if (one_of(name, {"yaml", "yml"})) return Language::Yaml;
  if (one_of(name, {"json", "jsonc"})) return Language::Json;
  if (one_of(name, {"sh", "bash", "zsh", "ksh", "bats", "shell", "console", "shell-session",
                    "sh-session", "shell-script", "terminal", "envrc"})) {
    return Language::Shell;
  }
  if (one_of(name, {"ps1", "psm1", "powershell", "pwsh", "bat", "batch", "cmd"}))
    return Language::PowerShell;
  if (one_of(name, {"mk", "make", "makefile", "gnumakefile", "justfile"})) return Language::Make;
  if (one_of(name, {"dockerfile", "containerfile", "docker"})) return Language::Dockerfile;
  if (one_of(name, {"service", "systemd"})) return Language::Systemd;
  if (one_of(name, {"md", "mdx", "markdown", "org"})) return Language::Markdown;
  if (one_of(name, {"tf", "hcl", "terraform"})) return Language::Hcl;
  if (name == "go") return Language::Go;
  return {};
}

std::optional<Language> language_of_name(std::string_view path) {
  std::string name = lowercase(base_name(path));
  while (one_of(extension_of(name), {"j2", "jinja", "jinja2", "tmpl", "tpl", "gotmpl", "tftpl",
                                     "in", "template", "envsubst", "example", "sample", "dist"})) {
    name.resize(name.rfind('.'));
  }
  if (const auto language = language_named(extension_of(name))) return language;
  const std::string_view stem = std::string_view(name).substr(0, name.find('.'));
  return stem.ends_with("file") ? language_named(stem) : std::nullopt;
}

/// The first line that is no comment and no template action.
std::string_view first_statement(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); at = next_line(text, at)) {
    const std::string_view line = trim(Span(at, line_end(text, at)).of(text));
    if (!line.empty() && line[0] != '#' && line[0] != ';' &&
        !one_of(line.substr(0, 2), {"{{", "{%", "{#"})) {
      return line;
    }
  }
  return {};
}

bool starts_like_yaml(std::string_view line) {
  if (line.starts_with("---") || line.starts_with("- ") || line.starts_with("%YAML")) return true;
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  return word.size() > 1 && word.ends_with(':') && !one_of(lowercase(word), {"usage:", "error:"}) &&
         !one_of(word, {"Options:", "Flags:"});
}

std::optional<Language> language_of_text(std::string_view text) {
  // With a space and no path after it, this is a comment of ytt.
  if (text.starts_with("#!") && (!text.starts_with("#! ") || text.starts_with("#! /"))) {
    const std::string_view line = text.substr(0, line_end(text, 0));
    if (contains(line, "make")) return Language::Make;
    if (contains(line, "pwsh") || line.starts_with("#!win")) return Language::PowerShell;
    return line.ends_with("sh") || contains(line, "sh ") ? Language::Shell : Language::Text;
  }
  const std::string_view line = first_statement(text);
  if (line.starts_with('[') && contains(text, "[Service]") && contains(text, "Exec"))
    return Language::Systemd;
  if (line.starts_with("ExecStart=")) return Language::Systemd;
  if (line.starts_with("[ \"$")) return Language::Shell;
  const char second = line.empty() ? '\0' : char_at(trim(line.substr(1)), 0);
  if (line.starts_with('{') ||
      (line.starts_with('[') && contains(std::string_view("{\"\0", 3), {&second, 1}))) {
    return Language::Json;
  }
  if (starts_like_yaml(line)) return Language::Yaml;
  return {};
}

bool is_script_key(std::string_view key) {
  const std::string_view name = key.substr(key.rfind('.') + 1);
  return one_of(name, {"run", "runcmd", "cmd", "cmds", "shell", "raw", "sh", "inline", "entrypoint",
                       "bash", "pwsh", "powershell", "win_shell"}) ||
         name.ends_with("ommand") || name.ends_with("ommands") || name.ends_with("Script") ||
         name == "script" || name.ends_with("_script");
}

bool is_shell_option(std::string_view word) {
  return word.size() <= 6 && word.starts_with('-') && !word.starts_with("--") &&
         contains(word, "c");
}

bool is_shell(std::string_view word) {
  return one_of(base_name(word), {"sh", "bash", "ash", "dash", "zsh", "su"});
}

/// Whether the words before `scalar` hand it to a shell: `sh -c`, `eval`, `ssh host`.
bool is_run_by_shell(const Node& scalar) {
  const Node& list = *scalar.parent;
  const Node& command =
      list.key() == "args" && list.parent != nullptr ? (*list.parent)["command"] : Node::missing();
  // It keeps the work on a long list linear.
  std::size_t words_left = 500;
  bool has_shell = false;
  bool has_option = false;
  for (const Node* words : {&command, &list}) {
    for (const Node& word : *words) {
      if (&word == &scalar) return has_option;
      if (--words_left == 0) return false;
      has_shell = has_shell || is_shell(word.text());
      has_option = has_option || (has_shell && is_shell_option(word.text())) ||
                   (is_script(list.region->language) && one_of(word.text(), {"eval", "ssh"}));
    }
  }
  return false;
}

/// Shell, unless a line goes on as lines do in PowerShell or cmd.
Language shell_of_text(std::string_view text) {
  for (const char sign : {'`', '^'}) {
    for (std::size_t at = text.find(sign); at != npos; at = text.find(sign, at + 1)) {
      if (char_at(text, at - 1) == ' ' && is_break(char_at(text, at + 1)))
        return Language::PowerShell;
    }
  }
  return Language::Shell;
}

/// Whether a word in the node may name Windows or one of its shells.
bool names_windows(const Node& node) {
  constexpr std::size_t kLongest = 1000;
  const std::string text =
      lowercase(node.resolved().span.of(node.region->text).substr(0, kLongest));
  return contains(text, "windows") || contains(text, "powershell") || contains(text, "pwsh") ||
         one_of(text, {"cmd", "cmd.exe", "ps", "pscore", "batch", "cmdline@2"}) ||
         text.starts_with("cmd ") || text.starts_with("win/");
}

/// The shell that a step of a CI system runs in: the one that it or its job names, or else that of
/// any machine on which it may run.
Language shell_of_step(const Node& script, std::string_view key) {
  if (key == "bash") return Language::Shell;
  if (one_of(key, {"pwsh", "powershell"}) || contains(key, "win_")) return Language::PowerShell;
  bool may_be_windows = false;
  for (const Node* holder = script.parent; holder != nullptr; holder = holder->parent) {
    // The limit keeps the work on a large map linear.
    std::size_t entries_left = holder->is_map() ? 50 : 0;
    for (const Node& entry : *holder) {
      if (entries_left-- == 0) break;
      const Node& shell = entry.key() == "defaults" ? entry.at("run.shell") : entry;
      if (&shell != &script && one_of(shell.key(), {"shell", "scriptType"}))
        return names_windows(shell) ? Language::PowerShell : shell_of_text(script.value());
      may_be_windows |=
          one_of(entry.key(), {"runs-on", "strategy", "pool", "executor", "task", "tags", "os"}) &&
          names_windows(entry);
    }
  }
  return may_be_windows ? Language::PowerShell : shell_of_text(script.value());
}

std::optional<Language> language_in_data(const Node& scalar) {
  const std::string_view text = scalar.value();
  const Node* list = scalar.parent != nullptr && scalar.parent->is_list() ? scalar.parent : nullptr;
  const std::string_view key = list != nullptr ? list->key() : scalar.key();
  if (holds_prose(scalar)) return {};
  if (list != nullptr && is_command_key(key)) {
    if (is_run_by_shell(scalar)) return Language::Shell;
    if (text.starts_with('-')) return {};
  }
  if (is_script_key(key))
    return text.starts_with("#!") ? language_of_text(text).value_or(Language::Shell)
                                  : shell_of_step(scalar, key);
  const bool has_lines = contains(text, "\n");
  if (has_lines && contains(key, ".")) {
    if (const auto language = language_of_name(key)) return language;
  }
  const std::optional<Language> language = language_of_text(text);
  if (has_lines || language == Language::Json || one_of(key, {"patch", "values"})) return language;
  return {};
}

std::optional<Language> language_in_script(const Node& scalar) {
  const std::optional<Language> language = language_of_text(scalar.value());
  if (scalar.style != Style::Word) {
    if (language || scalar.parent == nullptr) return language;
    const auto runs_it = [](const Node& word) {
      return is_shell(word.value()) || word.value() == "ssh";
    };
    const bool is_script = std::any_of(scalar.parent->begin(), Node::end(), runs_it);
    return is_script ? std::optional(Language::Shell) : std::nullopt;
  }
  // A substitution's commands belong to this region already.
  if (scalar.value().starts_with("$(")) return {};
  if (scalar.parent != nullptr && is_run_by_shell(scalar)) return Language::Shell;
  return language == Language::Json || contains(scalar.value(), "\n") ? language : std::nullopt;
}

std::optional<Language> language_in_markdown(const Node& code) {
  if (code.key() == kInlineCode) return Language::Shell;
  const std::optional<Language> label = language_named(code.key());
  if (!label && !one_of(code.key(), {"", "text", "txt", "plain", "plaintext"})) return {};
  // Labels are often wrong, so a clear first line outranks them.
  const std::string_view first = first_statement(code.value());
  if (first.starts_with("apiVersion:")) return Language::Yaml;
  if (first.starts_with("$ ") || first.starts_with("kubectl ")) {
    return label == Language::PowerShell ? label : shell_of_text(code.value());
  }
  const std::optional<Language> apparent = language_of_text(code.value());
  const Language language =
      label && apparent != Language::Systemd ? *label : apparent.value_or(Language::Shell);
  return language == Language::Shell ? shell_of_text(code.value()) : language;
}

}  // namespace

Language language_of_file(std::string_view path, std::string_view text) {
  if (const auto language = language_of_name(path)) {
    const bool is_for_windows =
        language == Language::Dockerfile &&
        (contains(text, "escape=`") || contains(text, "[\"powershell") ||
         contains(text, "[\"pwsh") || contains(text, "mcr.microsoft.com/windows"));
    return is_for_windows ? Language::PowerShell : *language;
  }
  const bool is_helm_partial = base_name(path).starts_with('_') && contains(path, "templates/");
  if (is_helm_partial && contains(text, "define \"")) return Language::Yaml;
  if (const auto language = language_of_text(text)) return *language;
  return extension_of(path).empty() && !base_name(path).starts_with("README") ? Language::Shell
                                                                              : Language::Text;
}

std::optional<Language> language_in(const Node& scalar) {
  // Code has at least two words, or is compact JSON.
  const auto is_sign_of_code = [](char c) { return c == ' ' || c == '\n' || c == '"'; };
  if (std::none_of(scalar.value().begin(), scalar.value().end(), is_sign_of_code)) return {};
  const Language outer = scalar.region->language;
  if (outer == Language::Markdown) return language_in_markdown(scalar);
  if (outer == Language::PowerShell) return {};
  if (is_script(outer)) return language_in_script(scalar);
  if (is_data(outer) || outer == Language::Hcl) return language_in_data(scalar);
  return {};
}

bool holds_prose(const Node& scalar) {
  // An annotation's key has a prefix.
  const std::string_view key = base_name(scalar.key());
  if (one_of(key, {"name", "title", "summary", "message", "msg", "help", "desc", "note", "notes",
                   "displayName"}))
    return contains(scalar.value(), " ");
  return one_of(key, {"description", "comment", "$comment", "change-cause", "changes"});
}

bool is_command_key(std::string_view key) {
  return one_of(key, {"command", "args", "argv", "entrypoint", "cmd"});
}

}  // namespace migrate
