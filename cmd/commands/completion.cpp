#include "cmd/commands/commands.hpp"
#include "cmd/system/streams.hpp"

namespace migrate::cli {
namespace {

// Each script asks the program itself, in the protocol that kubectl uses for its plugins.

constexpr std::string_view kBashScript = R"script(_karmada_migrate() {
  local line=${COMP_LINE:0:COMP_POINT} words typed candidate
  read -ra words <<<"$line"
  [[ $line == *' ' ]] && words+=('')
  typed=${words[${#words[@]} - 1]}
  [[ $typed == -*=* ]] && typed=${typed#*=}
  COMPREPLY=()
  while IFS=$'\t' read -r candidate _; do
    case $candidate in
      :0) compopt -o default 2>/dev/null ;;
      :*) ;;
      # bash replaces only what follows the last equals sign.
      *) COMPREPLY+=("${candidate#"${typed%"${typed##*=}"}"}") ;;
    esac
  done < <("$1" __complete "${words[@]:1}")
}
complete -F _karmada_migrate kubectl-karmada_migrate kubectl-karmada-migrate
)script";

constexpr std::string_view kZshScript =
    R"script(#compdef kubectl-karmada_migrate kubectl-karmada-migrate
_karmada_migrate() {
  local -a lines candidates
  lines=("${(@f)$("${words[1]}" __complete "${(@)words[2,CURRENT-1]}" "$PREFIX")}")
  candidates=("${(@)lines[1,-2]/$'\t'/:}")
  compset -P 1 '-*='
  _describe karmada-migrate candidates || { [[ ${lines[-1]} == :0 ]] && _files }
}
if [[ ${zsh_eval_context[-1]} == loadautofunc ]]; then
  _karmada_migrate "$@"
else
  compdef _karmada_migrate kubectl-karmada_migrate kubectl-karmada-migrate
fi
)script";

constexpr std::string_view kFishScript = R"script(function __karmada_migrate
    set -l words (commandline -opc)
    set -l program $words[1]
    set -e words[1]
    set -l typed (commandline -ct)
    set -l flag (string match -r -- '^-[^=]*=' "$typed")
    for line in ($program __complete $words "$typed")
        switch $line
            case :0
                __fish_complete_path "$typed"
            case ':*'
            case '*'
                printf '%s%s\n' "$flag" $line
        end
    end
end
complete -c kubectl-karmada_migrate -f -a '(__karmada_migrate)'
complete -c kubectl-karmada-migrate -f -a '(__karmada_migrate)'
)script";

Exit run_completion(const Arguments& arguments) {
  if (arguments.operands.empty()) throw UsageError("name a shell: bash, zsh or fish");
  const std::string& shell = arguments.operands[0];
  if (shell == "bash") print(Stream::Out, kBashScript);
  if (shell == "zsh") print(Stream::Out, kZshScript);
  if (shell == "fish") print(Stream::Out, kFishScript);
  return Exit::Clean;
}

}  // namespace

Command completion_command() {
  return {
      .name = "completion",
      .operands = "SHELL",
      .choices = {"bash", "zsh", "fish"},
      .summary = "Print the completion script for bash, zsh or fish",
      .description =
          "The script completes kubectl-karmada_migrate when it is run directly. For "
          "kubectl to complete the plugin, put a link to it on PATH under the name "
          "kubectl_complete-karmada_migrate.",
      .examples = {{"Install it for bash",
                    "completion bash > "
                    "~/.local/share/bash-completion/completions/kubectl-karmada_migrate"}},
      .run = run_completion,
  };
}

}  // namespace migrate::cli
