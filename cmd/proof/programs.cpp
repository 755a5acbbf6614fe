#include "cmd/proof/programs.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <charconv>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "cmd/system/files.hpp"
#include "cmd/system/process.hpp"
#include "transforms/core/limits.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

/// A temporary folder that only its owner can enter, removed at the end.
class PrivateFolder {
 public:
  PrivateFolder()
      : path_(real_path(std::filesystem::temp_directory_path()) + "/karmada-migrate-XXXXXX") {
    if (::mkdtemp(path_.data()) == nullptr) throw_system_error("cannot make a temporary folder");
  }
  PrivateFolder(const PrivateFolder&) = delete;
  PrivateFolder& operator=(const PrivateFolder&) = delete;
  ~PrivateFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::string& path() const { return path_; }

  void write(const std::string& place, const std::string& bytes) const {
    if (has(split(place, '/'), ".."))
      throw proof::Unproved("it needs a file outside the repository");
    const std::filesystem::path file = path_ + '/' + place;
    std::filesystem::create_directories(file.parent_path());
    if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush)) {
      throw_system_error("cannot write a temporary file");
    }
  }

 private:
  std::string path_;
};

/// No kubeconfig, no default options and no Helm plugin is read, and git fetches nothing. Builds
/// already run side by side and end soon, so Go's runtime is told to keep to one core and to
/// collect garbage seldom.
std::vector<std::string> variables_for(const std::string& folder) {
  std::vector<std::string> variables{"KUBERC=off", "GIT_ALLOW_PROTOCOL=none", "GOMAXPROCS=1",
                                     "GOGC=1600", "GOMEMLIMIT=512MiB"};
  for (const std::string_view name :
       {"KUBECONFIG", "HELM_PLUGINS", "HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME"}) {
    variables.push_back(fmt::format("{}={}/none", name, folder));
  }
  return variables;
}

std::vector<std::string> kustomize_command() {
  if (std::string kustomize = find_program("kustomize"); !kustomize.empty())
    return {kustomize, "build"};
  const std::string named = environment("KUBECTL_PATH");
  return {find_program(named.empty() ? "kubectl" : named), "kustomize"};
}

std::chrono::seconds read_time_limit(const std::string& text) {
  int seconds = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, seconds).ptr != end || seconds <= 0) {
    throw UsageError(fmt::format("--build-timeout needs a number of seconds, not \"{}\"", text));
  }
  return std::chrono::seconds(seconds);
}

}  // namespace

Flag build_timeout_flag() {
  return {.name = "build-timeout",
          .value = "SECONDS",
          .help = "How long one run of kustomize or Helm may take. The default is 30."};
}

BuildPrograms::BuildPrograms(const Arguments& arguments)
    : time_limit_(read_time_limit(arguments.value("build-timeout", "30"))),
      kustomize_(kustomize_command()),
      helm_{find_program("helm"), "template"} {}

proof::Output BuildPrograms::operator()(const proof::Build& build,
                                        const proof::Contents& read_contents) const {
  const std::string_view tool = name_of(build.verdict.tool);
  std::vector<std::string> command = build.verdict.tool == proof::Tool::Helm ? helm_ : kustomize_;
  if (command.front().empty()) throw proof::Unproved(fmt::format("{} is not installed", tool));
  command.insert(command.end(), build.arguments.begin(), build.arguments.end());
  const std::vector<std::string> contents = read_contents();
  try {
    const PrivateFolder copy;
    for (std::size_t i = 0; i < build.inputs.size(); ++i)
      copy.write(build.inputs[i].place, contents[i]);
    ProcessResult result = run_limited(
        command, {copy.path(), variables_for(copy.path()), time_limit_, limits::kFileBytes});
    if (result.status > 128) throw ProcessKilled("was ended by a signal");
    if (result.status == 0) return {true, std::move(result.out)};
    return {false, replace_all(result.err, copy.path() + '/', "")};
  } catch (const ProcessKilled& killed) {
    if (InterruptGuard::interrupted()) throw;
    throw proof::Unproved(fmt::format("{} {}", tool, killed.what()));
  } catch (const std::system_error& error) {
    throw proof::Unproved(fmt::format("{} cannot be run: {}", tool, error.code().message()));
  }
}

}  // namespace migrate::cli
