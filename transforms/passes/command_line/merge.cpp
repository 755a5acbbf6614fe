#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>

#include "transforms/core/text.hpp"
#include "transforms/passes/command_line/action.hpp"

namespace migrate::flags {
namespace {

/// Whether a template's condition or loop starts or ends between the settings.
bool spans_control_action(const std::vector<Setting>& settings) {
  const auto start = [](const Setting& setting) { return setting.name_node->span.begin; };
  const auto [first, last] = std::ranges::minmax_element(settings, {}, start);
  const std::vector<Action>& actions = first->name_node->region->actions;
  const auto action_start = [](const Action& action) { return action.span.begin; };
  return std::any_of(std::ranges::lower_bound(actions, start(*first), {}, action_start),
                     std::ranges::lower_bound(actions, start(*last), {}, action_start),
                     [](const Action& action) { return action.is_control(); });
}

class AddressMerge {
 public:
  explicit AddressMerge(const Params& params)
      : host_(params.text("host")),
        port_(params.text("port")),
        default_host_(params.text("default_host")),
        default_port_(params.text("default_port")),
        into_(params.texts("into")) {
    if (into_.empty()) throw CatalogError(params.node(), "merge needs into");
  }

  void operator()(FlagRuleContext& context) const {
    const std::vector<Setting> hosts = context.line.find(host_);
    const std::vector<Setting> ports = context.line.find(port_);
    std::vector<Setting> old = hosts;
    old.insert(old.end(), ports.begin(), ports.end());
    if (old.empty()) return;
    std::ranges::stable_sort(old, {}, [](const Setting& flag) { return flag.where().span.begin; });
    for (const Setting& flag : old) {
      context.fix(flag.where(),
                  fmt::format("{} loses --{} in {}, where --{} replaces it", context.program,
                              flag.name(), context.rule.breaks.text(), into_.front()));
    }

    std::vector<std::string_view> missing;
    std::vector<Setting> present;
    for (const std::string_view flag : into_) {
      const std::vector<Setting> uses = context.line.find(flag);
      if (uses.empty()) missing.push_back(flag);
      present.insert(present.end(), uses.begin(), uses.end());
    }
    std::vector<Setting> all = old;
    all.insert(all.end(), present.begin(), present.end());
    if (spans_control_action(all))
      context.refuse("a template decides which of the flags are passed");
    check_layers(context);
    std::optional<std::string> address;
    if (std::ranges::none_of(old, is_null)) {
      address = missing.empty() ? "" : address_of(context, hosts, ports, present);
    } else if (!std::ranges::all_of(old, is_null) || old.size() < missing.size()) {
      context.refuse("a null here deletes only a part of the address");
    }
    replace(context, old, missing, address);
  }

 private:
  /// Each layer is migrated by itself, which is right only if it holds the whole address.
  void check_layers(FlagRuleContext& context) const {
    std::vector<std::string_view> flags = into_;
    flags.insert(flags.end(), {host_, port_});
    for (const std::string_view flag : flags) {
      if (context.is_set_elsewhere(flag))
        context.refuse(fmt::format(
            "--{} and the rest of the address are in different values files or patches", flag));
    }
  }

  std::string address_of(FlagRuleContext& context, const std::vector<Setting>& hosts,
                         const std::vector<Setting>& ports,
                         const std::vector<Setting>& present) const {
    const bool sees_all = (context.line.extent == CommandLine::Extent::Whole ||
                           context.line.place == CommandLine::Place::Installer) &&
                          std::ranges::none_of(context.merged, &MergedLine::has_unseen_layers);
    if ((hosts.empty() || ports.empty()) && !sees_all) {
      context.refuse(fmt::format("--{} may be set in a place that cannot be seen",
                                 hosts.empty() ? host_ : port_));
    }
    if (!hosts.empty() && !hosts.back().is_literal()) {
      context.refuse("the host is a variable, and an IPv6 address would need brackets");
    }
    if (!ports.empty() && ports.back().has_quoted_variable())
      context.refuse("the port is a variable that this shell must not expand");
    const std::string_view host = hosts.empty() ? default_host_ : hosts.back().value();
    const std::string_view port = ports.empty() ? default_port_ : ports.back().value();
    if (port.empty() || port.starts_with('-') || host.starts_with('-'))
      context.refuse("one of the flags has no value");
    std::string address =
        contains(host, ":") ? fmt::format("[{}]:{}", host, port) : fmt::format("{}:{}", host, port);

    // Two flags share a listener only when their text is identical.
    std::string any_host = fmt::format(":{}", port);
    for (const Setting& other : present) {
      if (other.value() == address || !other.value().ends_with(any_host)) continue;
      if (host == default_host_ && other.value() == any_host) return any_host;
      context.refuse(fmt::format("--{} uses the same port with another host", other.name()));
    }
    return address;
  }

  /// The new flags stand together where the first old one stood. Without an address, they stay
  /// null.
  static void replace(FlagRuleContext& context, const std::vector<Setting>& old,
                      const std::vector<std::string_view>& flags,
                      const std::optional<std::string>& address) {
    std::size_t reused = 0;
    const Node* previous = nullptr;
    for (const std::string_view flag : flags) {
      const bool is_next = reused < old.size() && (previous == nullptr || !context.line.add ||
                                                   previous->next == old[reused].entries.front());
      if (is_next) {
        respell(context.edits, old[reused], flag);
        if (address && old[reused].value_node != nullptr)
          old[reused].set_value(context.edits, *address);
        previous = old[reused++].entries.back();
      } else if (context.line.add && address) {
        context.line.add(context.edits, {std::string(flag), *address}, previous);
      } else {
        context.refuse(fmt::format("--{} cannot be added here", flag));
      }
    }
    for (; reused < old.size(); ++reused) old[reused].remove(context.edits);
  }

  std::string_view host_;
  std::string_view port_;
  std::string_view default_host_;
  std::string_view default_port_;
  std::vector<std::string_view> into_;
};

}  // namespace

FlagAction read_merge(const Node& node) {
  return AddressMerge(Params(node, {"host", "port", "default_host", "default_port", "into"}));
}

}  // namespace migrate::flags
