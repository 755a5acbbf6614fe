#include "transforms/edit/yaml/branches.hpp"

#include <algorithm>
#include <optional>

#include "transforms/core/text.hpp"

namespace migrate {
namespace {

/// The branch that an entry brings with it. A new value has none, and goes wherever its parent is.
std::optional<Branch> own_branch(const Draft& draft, const Node& entry) {
  const Draft::State* state = draft.state(entry);
  if (state != nullptr && state->origin) return branch_at(*entry.region, *state->origin);
  if (entry.inserted) return {};
  return entry.parent == nullptr ? branch_inside(entry) : branch_of(entry);
}

}  // namespace

Branch branch_in(const Draft& draft, const Node& entry) {
  if (entry.region->actions.empty()) return nullptr;
  std::optional<Branch> branch = own_branch(draft, entry);
  if (branch) return *branch;
  draft.for_each_child(entry, [&](const Node& child) {
    const Branch inner = branch_in(draft, child);
    branch = branch ? common_branch(*branch, inner) : inner;
  });
  for (const Node* outer = &entry; !branch;) {
    outer = draft.parent(*outer);
    branch = own_branch(draft, *outer);
  }
  return *branch;
}

std::vector<std::string_view> enclosures_of(const Draft& draft, const Node& entry) {
  const Draft::State* state = draft.state(entry);
  if (state == nullptr || state->enclosures.empty()) return {};
  std::vector<std::string_view> heads(state->enclosures.rbegin(), state->enclosures.rend());
  const Node* parent = draft.parent(entry);
  const Draft::State* outer = draft.state(*parent);
  if (outer != nullptr && !outer->enclosures.empty() && heads.front().starts_with("if ") &&
      outer->enclosures.front().view() == heads.front() &&
      branch_in(draft, *parent) == branch_in(draft, entry)) {
    heads.erase(heads.begin());
  }
  return heads;
}

std::string BranchWriter::go_to(Branch target) {
  if (!encloses(base_, target)) throw Refusal("a field would come under a template's condition");
  std::string lines;
  while (current_ != target) {
    const Branch common = common_branch(current_, target);
    const Branch wanted = target == common ? nullptr : step_towards(common, target);
    if (current_ == common) {
      current_ = wanted->opener;
      lines += line(current_);
    } else if (wanted != nullptr && wanted->opener == current_->opener && wanted > current_) {
      current_ = current_->next;
      lines += line(current_);
    } else {
      lines += line(closer_of(current_));
      current_ = current_->outer;
    }
  }
  return lines;
}

std::string BranchWriter::line(const Action* action) const {
  std::string code(action == nullptr ? "" : action->span.of(region_.text));
  if (!code.starts_with("{{"))
    throw Refusal("a field would have to move across a template's control action");
  // This trim mark would take the indentation of the entry that now follows.
  if (code.ends_with("-}}")) code.erase(code.size() - 3, 1);
  return (margin_ + code).append(eol_);
}

}  // namespace migrate
