#include "transforms/proof/build_proof.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "transforms/core/parallel.hpp"
#include "transforms/core/text.hpp"
#include "transforms/diff/secrets.hpp"
#include "transforms/edit/edit.hpp"
#include "transforms/proof/contents.hpp"

namespace migrate::proof {
namespace {

/// A chart may print something that varies, and yet print the same twice by chance.
constexpr int kAttemptsAtAChart = 4;

bool is_same_rewrite(const Rewrite& a, const Rewrite& b) {
  return a.path == b.path && a.edits == b.edits;
}

}  // namespace

Output BuildProof::run(const std::vector<Rewrite>& rewrites) const {
  return (*shared_->runner)(build_, [&] {
    const std::scoped_lock lock(shared_->turn);
    return contents_of(build_, *shared_->repository, rewrites);
  });
}

std::string BuildProof::fault_with(const std::vector<Rewrite>& rewrites, int attempts) {
  const std::vector<Rewrite> none;
  Output result;
  Output original;
  parallel_for(comparison_ ? 1 : 2, [&](std::size_t i) {
    (i == 0 ? result : original) = run(i == 0 ? rewrites : none);
  });
  if (!comparison_) {
    if (!original.succeeded)
      throw Unproved("the original does not build: " + masked(cause_of_failure(original.text)));
    // The original then means nothing, so there is nothing to compare with.
    if (build_.verdict.tool != Tool::Helm && contains(original.text, " '-':"))
      throw Unproved("a patch appends to a list that is still a map in the original");
    comparison_.emplace(*shared_->migration, build_, original.text);
  }
  if (!result.succeeded) return "fail: " + cause_of_failure(result.text);

  const auto fault_in = [&](Comparison::Context context) {
    const std::scoped_lock lock(shared_->turn);
    return comparison_->fault_of(result.text, rewrites, context);
  };
  std::string fault = fault_in(Comparison::Context::Alone);
  // kustomize prints the same every time.
  if (!fault.empty() && build_.verdict.tool == Tool::Helm) {
    if (original_varies()) fault = fault_in(Comparison::Context::Alone);
    if (!fault.empty() && attempts > 1) return fault_with(rewrites, attempts - 1);
  }
  return fault.empty() || fault_in(Comparison::Context::Repository).empty() ? "" : fault;
}

bool BuildProof::original_varies() {
  const Output again = run({});
  const std::scoped_lock lock(shared_->turn);
  return again.succeeded && comparison_->allow_variation(again.text);
}

void BuildProof::check(const std::vector<Rewrite>& rewrites) {
  std::vector<Rewrite> own = rewrites_read_by(build_, rewrites);
  if (!build_.verdict.is_proved() || std::ranges::equal(own, checked_, is_same_rewrite)) return;
  checked_ = std::move(own);
  try {
    fault_ = checked_.empty() ? "" : fault_with(rewrites, kAttemptsAtAChart);
    if (has_failed() && !build_.inconclusive.empty()) give_up(build_.inconclusive);
  } catch (const Unproved& unproved) {
    give_up(unproved.what());
  }
  if (!has_failed()) comparison_.reset();
}

std::string BuildProof::fault_with(std::span<const std::size_t> more_changes) {
  std::vector<std::size_t> changes = cleared_;
  changes.insert(changes.end(), more_changes.begin(), more_changes.end());
  std::ranges::sort(changes);
  std::vector<Rewrite> rewrites;
  try {
    const std::scoped_lock lock(shared_->turn);
    rewrites = shared_->migration->rewrites(changes);
  } catch (const Refusal&) {
    return fault_;
  }
  std::string fault = fault_with(rewrites, 1);
  if (fault.empty()) {
    cleared_ = std::move(changes);
    checked_ = rewrites_read_by(build_, rewrites);
  }
  return fault;
}

/// The cleared changes and all of `suspects` together give `fault`.
void BuildProof::bisect(std::span<const std::size_t> suspects, const std::string& fault,
                        Culprits& culprits) {
  if (suspects.size() == 1) {
    culprits.emplace_back(suspects.front(), fault);
    return;
  }
  const auto first = suspects.first(suspects.size() / 2);
  const auto second = suspects.subspan(first.size());
  const std::string first_fault = fault_with(first);
  if (!first_fault.empty()) bisect(first, first_fault, culprits);
  const std::string second_fault = first_fault.empty() ? fault : fault_with(second);
  if (!second_fault.empty()) bisect(second, second_fault, culprits);
}

std::vector<Veto> BuildProof::blame(std::vector<std::size_t> suspects) {
  Culprits culprits;
  cleared_.clear();
  checked_.clear();
  try {
    bisect(suspects, fault_, culprits);
    // The next run will have only the culprits to try, and must clear none of them.
    while (culprits.size() < suspects.size()) {
      suspects.clear();
      for (const auto& culprit : std::exchange(culprits, {})) suspects.push_back(culprit.first);
      bisect(suspects, fault_, culprits);
    }
  } catch (const Unproved&) {
    // The failure stands, so whatever has not been cleared is withheld.
    culprits.clear();
    for (const std::size_t suspect : suspects) {
      if (!has(cleared_, suspect)) culprits.emplace_back(suspect, fault_);
    }
  }
  fault_.clear();
  comparison_.reset();
  std::vector<Veto> vetoes;
  vetoes.reserve(culprits.size());
  for (const auto& [change, fault] : culprits) {
    const std::string_view command =
        build_.verdict.tool == Tool::Helm ? "helm template" : "kustomize build";
    vetoes.push_back(
        {shared_->migration->changes()[change].id,
         masked(fmt::format("{} of {} would {}", command, build_.verdict.name(), fault))});
  }
  return vetoes;
}

/// A build can copy a secret to a place where nothing marks it as one.
std::string BuildProof::masked(std::string sentence) const {
  const std::scoped_lock lock(shared_->turn);
  for (const Input& input : build_.inputs) {
    const File file = shared_->repository->read(input.path).value_or(File{});
    sentence = diff::Secrets(file.bytes, shared_->migration->selection().options().masking)
                   .masked_message(sentence);
  }
  return sentence;
}

void BuildProof::give_up(const std::string& reason) {
  build_.verdict.reason = reason;
  fault_.clear();
}

}  // namespace migrate::proof
