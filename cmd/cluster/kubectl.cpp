#include "cmd/cluster/kubectl.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <system_error>

#include "cmd/system/streams.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

constexpr int kPageSize = 250;

std::string query_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    escaped += is_identifier(c) || c == '-' ? std::string(1, c)
                                            : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return escaped;
}

/// klog starts its lines like `E0102 15:04:05`.
bool is_log_line(std::string_view line) {
  return line.size() > 5 && has(std::string_view("IWE"), line[0]) && is_digit(line[1]) &&
         line[5] == ' ';
}

Json parsed_output(const ProcessResult& result) {
  if (result.status != 0) throw RequestError(complaint_of(result));
  Json value = Json::parse(result.out, nullptr, false);
  if (!value.is_object()) throw RequestError("kubectl printed something other than a JSON object");
  return value;
}

}  // namespace

Flags kubectl_flags() {
  return {
      {.name = "kubeconfig",
       .value = "FILE",
       .completes = Completes::Paths,
       .help = "The kubeconfig file for kubectl to use."},
      {.name = "context", .value = "NAME", .help = "The kubeconfig context to use."},
      {.name = "namespace",
       .letter = 'n',
       .value = "NAME",
       .help = "The namespace to use instead of the context's."},
      {.name = "all-namespaces", .letter = 'A', .help = "Read every namespace."},
      {.name = "request-timeout",
       .value = "DURATION",
       .help = "How long to wait for one request, such as 30s."},
  };
}

const Json& value_at(const Json& object, const std::string& pointer) {
  static const Json nothing;
  const Json::json_pointer path(pointer);
  return object.contains(path) ? object.at(path) : nothing;
}

std::string text_at(const Json& object, const std::string& pointer) {
  const Json& value = value_at(object, pointer);
  return value.is_string() ? value.get<std::string>() : "";
}

std::string complaint_of(const ProcessResult& result) {
  std::vector<std::string_view> lines;
  for (std::string_view line : split(result.err, '\n')) {
    line = trim(line);
    if (line.starts_with("error: ")) line.remove_prefix(line.find(' ') + 1);
    if (!line.empty() && !line.starts_with("Warning:") && !is_log_line(line)) lines.push_back(line);
  }
  if (lines.empty()) return fmt::format("kubectl exited with {}", result.status);
  return fmt::format("{}", fmt::join(lines, " "));
}

Kubectl::Kubectl(const Arguments& arguments)
    : command_{environment("KUBECTL_PATH")}, name_space_(arguments.value("namespace")) {
  if (command_[0].empty()) command_[0] = "kubectl";
  for (const std::string_view flag : {"kubeconfig", "context", "request-timeout"}) {
    if (arguments.has(flag))
      command_.push_back(fmt::format("--{}={}", flag, arguments.value(flag)));
  }
  read_context();
  if (query_escaped(name_space_) != name_space_) {
    throw UsageError(fmt::format("\"{}\" is not the name of a namespace", name_space_));
  }
  try {
    // The first request may have to ask the user to log in.
    needs_terminal_ = is_terminal(Stream::Err);
    groups_ = get("/apis");
    if (!groups_.contains("groups")) throw RequestError("it does not answer as an API server");
    // Most login plugins keep their token, and let the other requests run in parallel.
    needs_terminal_ =
        needs_terminal_ && has_login_plugin_ && run_process(get_command("/apis")).status != 0;
  } catch (const RequestError& error) {
    throw std::runtime_error(
        fmt::format("cannot reach the cluster of context {}: {}", context_, error.what()));
  }
}

void Kubectl::read_context() {
  try {
    const Json config =
        parsed_output(run_process(command_for({"config", "view", "--minify", "--output=json"})));
    context_ = text_at(config, "/contexts/0/name");
    // Neither a kuberc default nor a `use-context` in another shell may redirect a later request.
    command_.push_back("--context=" + context_);
    has_login_plugin_ = value_at(config, "/users/0/user/exec").is_object();
    split_server_url(value_at(config, "/clusters/0/cluster"));
    if (name_space_.empty()) name_space_ = text_at(config, "/contexts/0/context/namespace");
  } catch (const std::system_error& error) {
    throw std::runtime_error(
        fmt::format("{}; install kubectl, or name it in KUBECTL_PATH", error.what()));
  } catch (const RequestError& error) {
    // In a pod, kubectl needs no kubeconfig.
    const bool in_pod = command_.size() == 1 && !environment("KUBERNETES_SERVICE_HOST").empty();
    if (!in_pod)
      throw std::runtime_error(fmt::format("kubectl has no context to use: {}", error.what()));
    context_ = "(in-cluster)";
  }
  if (name_space_.empty()) name_space_ = "default";
}

/// Before 1.34, `kubectl get --raw` drops the path of the server's URL. Behind a proxy such as
/// Rancher's or Karmada's, that path chooses the cluster. Every kubectl keeps it in the request.
void Kubectl::split_server_url(const Json& cluster) {
  std::string url = text_at(cluster, "/server");
  while (url.ends_with('/')) url.pop_back();
  const std::size_t scheme_end = url.find("://");
  const std::size_t path = url.find('/', scheme_end == npos ? 0 : scheme_end + 3);
  if (path == npos) return;
  server_path_ = url.substr(path);
  // With --server, kubectl forgets the kubeconfig's TLS server name.
  server_flags_ = {"--server=" + url.substr(0, path),
                   "--tls-server-name=" + text_at(cluster, "/tls-server-name")};
}

std::vector<std::string> Kubectl::command_for(const std::vector<std::string>& words) const {
  std::vector<std::string> command = command_;
  command.insert(command.begin() + 1, words.begin(), words.end());
  return command;
}

std::vector<std::string> Kubectl::get_command(const std::string& path) const {
  // --raw refuses these flags, for which a kuberc file can set defaults.
  std::vector<std::string> words{"get",       "--raw",       server_path_ + path,
                                 "--output=", "--selector=", "--watch=false"};
  words.insert(words.end(), server_flags_.begin(), server_flags_.end());
  return command_for(words);
}

Json Kubectl::get(const std::string& path) const {
  if (!needs_terminal_) return parsed_output(run_process(get_command(path)));
  const std::scoped_lock lock(terminal_);
  return parsed_output(run_attached(get_command(path)));
}

void Kubectl::list(const std::string& path, std::string_view query,
                   const std::function<void(Json&)>& on_item) const {
  const std::string first = fmt::format("{}?{}limit={}", path, query, kPageSize);
  for (std::string next = first; !next.empty();) {
    Json page = get(next);
    if (!page.contains("items")) throw RequestError("the server's answer is not a list");
    for (Json& item : page["items"]) on_item(item);
    const std::string token = text_at(page, "/metadata/continue");
    next = token.empty() ? "" : first + "&continue=" + query_escaped(token);
  }
}

ProcessResult Kubectl::dry_run(std::string_view manifests, bool in_namespace) const {
  if (needs_terminal_) {
    throw std::runtime_error(fmt::format(
        "the login plugin of context {} needs the terminal, where kubectl reads the manifests; "
        "log in first, and set its interactiveMode to IfAvailable",
        context_));
  }
  // Who owns a field today says nothing about whether the new manifest is valid.
  std::vector<std::string> words{"apply",
                                 "--dry-run=server",
                                 "--server-side",
                                 "--validate=strict",
                                 "--force-conflicts",
                                 "--field-manager=karmada-migrate",
                                 "--output=name",
                                 "--filename=-"};
  if (in_namespace) words.push_back("--namespace=" + name_space_);
  return run_process(command_for(words), manifests);
}

}  // namespace migrate::cli
