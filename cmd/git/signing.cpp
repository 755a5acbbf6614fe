#include "cmd/git/signing.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <vector>

#include "cmd/system/files.hpp"
#include "cmd/system/process.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

std::string signature_from(const std::vector<std::string>& command, std::string_view commit) {
  const ProcessResult result = run_process(command, commit);
  if (result.status == 0 && !result.out.empty()) return std::string(trim(result.out));
  throw std::runtime_error(
      fmt::format("cannot sign the commit, as commit.gpgsign asks: {} said\n{}", command.front(),
                  trim(result.err)));
}

std::string sign_with_ssh(const GitRepository& repository, const std::string& program,
                          std::string_view commit) {
  constexpr std::string_view kLiteral = "key::";
  std::string key = repository.settings().path("user.signingKey");
  if (key.empty()) throw std::runtime_error("signing with SSH needs git's user.signingKey");
  if (!key.starts_with(kLiteral) && !key.starts_with("ssh-")) {
    return signature_from({program, "-Y", "sign", "-n", "git", "-f", key}, commit);
  }
  // The setting is a public key whose other half an agent holds, and ssh-keygen wants it in a file.
  if (key.starts_with(kLiteral)) key.erase(0, kLiteral.size());
  const TemporaryFile file(key);
  return signature_from({program, "-Y", "sign", "-n", "git", "-f", file.path()}, commit);
}

}  // namespace

std::string sign_commit(const GitRepository& repository, std::string_view commit,
                        const git_signature& committer) {
  const GitSettings& settings = repository.settings();
  const auto program = [&](const std::string& setting, const std::string& usual) {
    return first_set({settings.path(setting), usual});
  };
  const std::string format = first_set({settings.text("gpg.format"), "openpgp"});
  if (format == "ssh") {
    return sign_with_ssh(repository, program("gpg.ssh.program", "ssh-keygen"), commit);
  }
  if (!one_of(format, {"openpgp", "x509"})) {
    throw std::runtime_error("git's gpg.format has the unknown value \"" + format + '"');
  }
  const std::string signer = format == "x509"
                                 ? program("gpg.x509.program", "gpgsm")
                                 : program("gpg.openpgp.program", program("gpg.program", "gpg"));
  const std::string key = first_set(
      {settings.text("user.signingKey"), fmt::format("{} <{}>", committer.name, committer.email)});
  return signature_from({signer, "--status-fd=2", "-bsau", key}, commit);
}

}  // namespace migrate::cli
