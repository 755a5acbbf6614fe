#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "transforms/core/text.hpp"
#include "transforms/passes/checks/checks.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

constexpr std::string_view kAdmissionGroup = "admissionregistration.k8s.io";

const Node& hook_address(const Node& hook) {
  const Node& url = hook.at("clientConfig.url");
  return url ? url : hook.at("clientConfig.service.path");
}

/// With its slash.
std::string_view last_segment(const Node& address) {
  return address.text().substr(std::min(address.text().rfind('/'), address.text().size()));
}

std::string_view configuration_kind(std::string_view path) {
  return path.starts_with("/mutate") ? "MutatingWebhookConfiguration"
                                     : "ValidatingWebhookConfiguration";
}

struct WebhookCheck {
  const Rule* rule;
  /// A word in the name, the address or the API groups of the product's own entries.
  std::string_view owner;
  /// Paths that every whole configuration of the product has one of.
  std::vector<std::string_view> landmarks;
  std::vector<std::string_view> remove;
  std::vector<std::string_view> require;
  /// Those of `require` that the product works without.
  std::vector<std::string_view> optional;

  WebhookCheck(const Rule& of_rule, const Selection& selection) : rule(&of_rule) {
    const Params with(*rule->with, {"owner", "landmarks", "remove", "require"});
    owner = with.text("owner");
    landmarks = with.texts("landmarks");
    remove = with.texts("remove");
    for (const Node& entry : with.list("require")) {
      const Params hook(entry, {"path", "since", "optional"});
      if (hook.flag("optional")) optional.push_back(hook.text("path"));
      if (selection.to(rule->product) >= hook.version("since"))
        require.push_back(hook.text("path"));
    }
  }

  bool owns(const Node& hook) const {
    bool is_named = false;
    walk(hook, [&](const Node& node) {
      is_named |= node.key() != "caBundle" && contains(node.text(), owner);
    });
    return is_named;
  }

  std::string removal_message(std::string_view path) const {
    return fmt::format("this entry calls {}, which {} no longer serves", path, owner);
  }

  void remove_entry(const Node& hook, std::string_view path, DiagnosticSink& report) const {
    Fix& fix = report.fix(*rule, locate(hook_address(hook)), removal_message(path));
    fix.edits.remove(hook);
    if (branch_of(hook_address(hook)) != branch_of(hook))
      fix.blocker = "a template's condition decides what the entry calls";
  }

  void report_operations(const Patch& patch, DiagnosticSink& report) const {
    for (const Operation& operation : patch.operations) {
      if (operation.value == nullptr || operation.verb == Operation::Verb::Test ||
          !operation.path->text().starts_with("/webhooks") || !owns(*operation.value))
        continue;
      walk(*operation.value, [&](const Node& address) {
        if (has(remove, last_segment(address)))
          report.manual(*rule, locate_value(address), removal_message(last_segment(address)));
      });
    }
  }

  void run(const Index& index, DiagnosticSink& report) const {
    for (const Patch& patch : index.builds().patches()) report_operations(patch, report);
    // A configuration may be split into several objects, or be completed by a patch.
    std::set<std::string_view> present;
    std::map<std::string_view, const Node*> first_of_kind;
    for (const IndexedFile* file : index.files()) {
      for (const Object& object : file->objects) {
        if (!object.is(kAdmissionGroup, object.kind) || !file->skip_reason.empty()) continue;
        const Node& hooks = (*object.node)["webhooks"];
        for (const Node& hook : hooks) {
          if (!owns(hook)) continue;
          const std::string_view path = last_segment(hook_address(hook));
          present.insert(path);
          if (has(remove, path)) remove_entry(hook, path, report);
          const bool is_whole = !hooks.template_filled &&
                                !index.builds().is_merge_patch(*object.node) && file->is_in_scope();
          if (is_whole && has(landmarks, path)) first_of_kind.emplace(object.kind, &hooks);
        }
      }
    }
    for (const auto& [kind, hooks] : first_of_kind) report_missing(kind, *hooks, present, report);
  }

  void report_missing(std::string_view kind, const Node& hooks,
                      const std::set<std::string_view>& present, DiagnosticSink& report) const {
    std::vector<std::string_view> missing = require;
    std::erase_if(missing, [&](std::string_view path) {
      return present.contains(path) || configuration_kind(path) != kind;
    });
    if (missing.empty()) return;
    const bool is_harmless =
        std::ranges::all_of(missing, [&](std::string_view path) { return has(optional, path); });
    report.at_level(
        is_harmless ? Level::Note : Level::Manual, *rule, locate(hooks),
        fmt::format("this {} has no entry that calls {}", kind, fmt::join(missing, ", ")));
  }
};

}  // namespace

Check check_webhooks(const Rule& rule, const Selection& selection) {
  const WebhookCheck check(rule, selection);
  return {{{std::string(check.owner)}},
          [check](const Index& index, DiagnosticSink& report) { check.run(index, report); }};
}

}  // namespace migrate
