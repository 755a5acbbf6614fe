#include "cmd/cluster/live_findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "transforms/core/text.hpp"

namespace migrate::cli {

bool LiveFindings::wants(std::string_view rule_id) const {
  const Rule& rule = *selection_->catalog().find(rule_id);
  // The selection keeps built-in rules under --only, since most of them say what was not checked.
  return selection_->runs(rule) &&
         (selection_->options().only.empty() || selection_->is_requested(rule));
}

void LiveFindings::add(std::string_view rule_id, Level level, std::string path, Interned message) {
  const Rule& rule = *selection_->catalog().find(rule_id);
  const auto hides = [&](const IgnoreEntry& ignore) {
    return glob_match(ignore.rule, rule_id) && (!ignore.covers || ignore.covers(path));
  };
  if (!selection_->runs(rule) || std::ranges::any_of(selection_->options().ignores, hides)) return;
  store(rule, level, std::move(path), message);
}

void LiveFindings::add_unread(std::string path, std::string_view reason) {
  store(*selection_->catalog().find("karmada-live-unread"), Level::Manual, std::move(path),
        fmt::format("not checked: {}", reason));
}

void LiveFindings::store(const Rule& rule, Level level, std::string path, Interned message) {
  const std::scoped_lock lock(mutex_);
  findings_.push_back({.rule = &rule,
                       .level = level,
                       .path = paths_.emplace_back(std::move(path)),
                       .message = message});
}

std::vector<Finding> LiveFindings::sorted() const {
  const auto key = [](const Finding& each) {
    return std::tie(each.path, each.rule->id, each.message);
  };
  std::vector<Finding> findings = findings_;
  std::ranges::sort(findings, {}, key);
  const auto same = [&](const Finding& a, const Finding& b) { return key(a) == key(b); };
  findings.erase(std::unique(findings.begin(), findings.end(), same), findings.end());
  return findings;
}

}  // namespace migrate::cli
