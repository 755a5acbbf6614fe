#pragma once

#include <functional>
#include <mutex>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "cmd/arguments/command.hpp"
#include "cmd/output/json.hpp"
#include "cmd/system/process.hpp"

namespace migrate::cli {

/// --kubeconfig, --context, --namespace, --all-namespaces and --request-timeout.
Flags kubectl_flags();

/// A request that the server refused or did not answer. The text is kubectl's own.
struct RequestError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The value at a JSON pointer, or null.
const Json& value_at(const Json& object, const std::string& pointer);
/// The string at a JSON pointer, or "".
std::string text_at(const Json& object, const std::string& pointer);
/// Why kubectl failed, on one line and without its warnings and logs.
std::string complaint_of(const ProcessResult& result);

/// The user's own kubectl. Every request to a cluster is made here, and each is a read or a dry
/// run.
class Kubectl {
 public:
  /// Throws std::runtime_error when kubectl cannot be run or the server does not answer.
  explicit Kubectl(const Arguments& arguments);

  const std::string& context() const { return context_; }
  /// From --namespace, else from the context.
  const std::string& name_space() const { return name_space_; }
  /// What the server says at `/apis`.
  const Json& groups() const { return groups_; }
  /// Whether the login needs the terminal for every request, so that nothing else may draw on it.
  bool needs_terminal() const { return needs_terminal_; }

  /// Throws RequestError.
  Json get(const std::string& path) const;
  /// Reads a collection page by page. `query` is "" or ends in `&`. Throws RequestError.
  void list(const std::string& path, std::string_view query,
            const std::function<void(Json&)>& on_item) const;
  /// A strict server-side apply that stores nothing. It prints the names of the objects that pass.
  /// kubectl refuses objects that name a namespace of their own when `in_namespace` is set.
  ProcessResult dry_run(std::string_view manifests, bool in_namespace) const;

 private:
  std::vector<std::string> command_for(const std::vector<std::string>& words) const;
  std::vector<std::string> get_command(const std::string& path) const;
  void read_context();
  void split_server_url(const Json& cluster);

  /// The program, and the flags that are passed on.
  std::vector<std::string> command_;
  std::string context_;
  std::string name_space_;
  /// The path in the server's URL, and the flags that name the server without it.
  std::string server_path_;
  std::vector<std::string> server_flags_;
  bool has_login_plugin_ = false;
  bool needs_terminal_ = false;
  mutable std::mutex terminal_;
  Json groups_;
};

}  // namespace migrate::cli
