#include "transforms/engine/masking.hpp"

#include <algorithm>
#include <span>

#include "transforms/core/parallel.hpp"
#include "transforms/diff/secrets.hpp"

namespace migrate {

void mask_messages(std::vector<Finding>& findings, std::vector<Rewrite>& rewrites,
                   const Index& index, Masking masking) {
  if (masking == Masking::Off) return;
  std::vector<std::span<Finding>> files;
  for (auto first = findings.begin(), end = first; first != findings.end(); first = end) {
    while (end != findings.end() && end->path == first->path) ++end;
    files.emplace_back(first, end);
  }
  parallel_in_runs(files.size(), 16, [&](std::size_t i) {
    const IndexedFile* file = index.find(files[i].front().path);
    if (file == nullptr) return;
    const diff::Secrets secrets(file->source.text(), masking);
    const auto rewrite =
        std::ranges::lower_bound(rewrites, files[i].front().path, {}, &Rewrite::path);
    if (rewrite != rewrites.end() && rewrite->path == file->path())
      rewrite->may_hold_secrets = !secrets.empty();
    if (secrets.empty()) return;
    for (Finding& finding : files[i]) finding.message = secrets.masked_message(finding.message);
  });
}

}  // namespace migrate
