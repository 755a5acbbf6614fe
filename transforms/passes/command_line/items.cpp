#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "transforms/core/text.hpp"
#include "transforms/model/value_test.hpp"
#include "transforms/passes/command_line/action.hpp"

namespace migrate::flags {
namespace {

class ItemEdit {
 public:
  explicit ItemEdit(const Params& params)
      : flag_(params.text("flag")),
        added_(params.text_or("add", "")),
        removed_(params.texts("remove")),
        locked_(&params.map("locked")) {
    if (added_.empty() && removed_.empty() && !*locked_) {
      throw CatalogError(params.node(), "items needs add, remove or locked");
    }
  }

  void operator()(FlagRuleContext& context) const {
    const std::vector<Setting> items = context.line.items(flag_);
    for (const Setting& item : items) drop(context, item);
    if (!added_.empty()) add(context, items);
  }

 private:
  void drop(FlagRuleContext& context, const Setting& item) const {
    const std::string_view name = trim(item.name());
    const Node& locked = (*locked_)[name];
    if (!locked && !has(removed_, name)) return;
    const std::string_view program = context.program;
    const std::string release = context.rule.breaks.text();
    if (locked && item.value_node != nullptr && !is_null(item) &&
        !same_value(item.value(), locked.text())) {
      context.diagnostic(Level::Manual, item.where(),
                         fmt::format("from {} on, {} exits unless {} is {}; delete the gate",
                                     release, program, name, locked.text()));
      return;
    }
    context.fix(item.where(),
                fmt::format("{} no longer lets {} be set in {}", program, name, release));
    item.remove(context.edits);
  }

  void add(FlagRuleContext& context, const std::vector<Setting>& items) const {
    const std::vector<Setting> uses = context.line.find(flag_);
    const auto is_added = [&](const Setting& item) { return item.name() == added_; };
    if (uses.empty() || uses.back().value_node == nullptr || is_null(uses.back()) ||
        std::ranges::any_of(items, is_added))
      return;
    const Setting& use = uses.back();
    const bool is_list = use.value_node->is_list();
    const bool is_hidden = !is_list && !use.is_literal();
    // A variable may hold the item already, so it is reported only when --from is before the
    // change.
    if (is_hidden && !context.selection.crosses(context.rule.product, context.rule.breaks)) return;

    context.fix(use.where(), fmt::format("--{} needs the item {} to behave as it did before {}",
                                         flag_, added_, context.rule.breaks.text()));
    if (is_hidden) {
      context.refuse("a variable holds part of the list");
    } else if (is_list) {
      context.edits.insert(*use.value_node, "", added_);
    } else if (use.value().empty()) {
      use.set_value(context.edits, added_);
    } else {
      context.edits.insert(use.pieces(), "", added_);
    }
  }

  std::string_view flag_;
  std::string_view added_;
  std::vector<std::string_view> removed_;
  const Node* locked_;
};

}  // namespace

FlagAction read_items(const Node& node) {
  return ItemEdit(Params(node, {"flag", "add", "remove", "locked"}));
}

}  // namespace migrate::flags
