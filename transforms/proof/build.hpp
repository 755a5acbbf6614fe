#pragma once

#include <functional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/model/results.hpp"
#include "transforms/proof/verdict.hpp"
#include "transforms/syntax/tree/source.hpp"
#include "transforms/views/builds/kustomization.hpp"

namespace migrate::proof {

using Paths = std::set<std::string, std::less<>>;

/// A file of a build's private copy.
struct Input {
  /// Its path in the copy.
  std::string place;
  /// The repository's file that it comes from.
  std::string path;
  /// Only this map of the file is meant, such as the inline values of a release.
  const Node* part = nullptr;
  /// The kustomization that Flux or Argo CD would write for an object of the file is meant.
  const Kustomization* embedded = nullptr;

  friend bool operator==(const Input&, const Input&) = default;
};

/// One run of kustomize or Helm over files of the repository.
struct Build {
  /// With a reason, the build cannot be run.
  Verdict verdict;
  /// The kustomization or `Chart.yaml`.
  std::string file;
  std::vector<Input> inputs;
  /// The words after `kustomize build` or `helm template`.
  std::vector<std::string> arguments;
  /// Why a different result would say nothing against the migration, or "".
  std::string inconclusive;
  /// The text that `arguments` were made from. They cannot follow an edit of it.
  std::vector<Location> fixed_text;
  /// Another kustomization builds on this one, so its result is not deployed as it is.
  bool is_included = false;

  bool reads_any(const Paths& paths) const;
};

struct Output {
  bool succeeded = false;
  /// The built objects, or what the program wrote to standard error.
  std::string text;
};

/// A build that cannot be judged. The text is the verdict's reason.
struct Unproved : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Reads what each input of a build holds.
using Contents = std::function<std::vector<std::string>()>;
/// Runs the real program on a private copy. It is called from many threads, and throws Unproved.
using Runner = std::function<Output(const Build&, const Contents&)>;

/// The rewrite of one file, or null. `rewrites` is sorted by path.
const Rewrite* find_rewrite(const std::vector<Rewrite>& rewrites, std::string_view path);

/// Those of `rewrites` that change an input of the build.
std::vector<Rewrite> rewrites_read_by(const Build& build, const std::vector<Rewrite>& rewrites);

/// Why a program failed, from its standard error, without the values that it quotes.
std::string cause_of_failure(std::string_view errors);

}  // namespace migrate::proof
