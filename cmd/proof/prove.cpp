#include "cmd/proof/prove.hpp"

#include "cmd/proof/programs.hpp"
#include "cmd/system/process.hpp"
#include "cmd/terminal/progress.hpp"

namespace migrate::cli {

Flags proof_flags() {
  return {{.name = "no-prove", .help = "Do not check the result with kustomize and Helm."},
          build_timeout_flag()};
}

std::vector<proof::Verdict> prove(const Arguments& arguments, Repository& repository,
                                  Migration& migration, const proof::ChangeIds& declined) {
  const BuildPrograms programs(arguments);
  if (arguments.is_on("no-prove") || migration.findings().empty()) return {};
  const DeferredInterrupts deferred;
  const Progress progress("Proving builds");
  return proof::prove(repository, migration, programs, declined);
}

}  // namespace migrate::cli
