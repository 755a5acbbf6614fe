// `helm install`, `helm upgrade` and `helm template`.
#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/syntax/parse.hpp"
#include "transforms/views/helm/release_collector.hpp"

namespace migrate::helm {
namespace {

const std::vector<std::string_view>& helm_switches() {
  static const std::vector<std::string_view> switches = split(
      "atomic cleanup-on-fail create-namespace debug dependency-update devel "
      "disable-openapi-validation dry-run enable-dns force force-conflicts force-replace g "
      "generate-name hide-notes hide-secret i include-crds insecure-skip-tls-verify install "
      "is-upgrade kube-insecure-skip-tls-verify no-hooks pass-credentials plain-http "
      "render-subchart-notes replace reset-then-reuse-values reset-values reuse-values "
      "rollback-on-failure skip-crds skip-schema-validation skip-tests take-ownership validate "
      "verify wait wait-for-jobs",
      ' ');
  return switches;
}

/// Every use of the flags that has a value, in the order of the text.
std::vector<Setting> flags_named(const Words& words,
                                 std::initializer_list<std::string_view> names) {
  std::vector<Setting> flags;
  for (const std::string_view name : names) {
    for (const Setting& flag : find_flags(words, name)) {
      if (flag.value_node != nullptr) flags.push_back(flag);
    }
  }
  std::ranges::sort(flags, {}, [](const Setting& flag) { return flag.name_node->span; });
  return flags;
}

const Node* helm_switch(const Words& words, std::string_view name) {
  const std::vector<Setting> uses = find_flags(words, name, Arity::Switch);
  return uses.empty() || uses.back().value() == "false" ? nullptr : uses.back().name_node;
}

/// The heredoc that starts right below the command that holds `word`.
const Node& heredoc_after(const Node& word) {
  const Region& script = *word.region;
  if (!is_script(script.language) || word.parent == nullptr) return Node::missing();
  const std::size_t below = next_line(script.text, word.parent->span.end);
  const auto body = std::ranges::find_if(script.roots, [&](const Node* root) {
    return root->is_scalar() && line_start(script.text, root->span.begin) == below;
  });
  return body == script.roots.end() ? Node::missing() : **body;
}

void add_command_files(ReleaseCollector& collector, ReleaseCandidate& release, const Words& words) {
  for (const Setting& flag : flags_named(words, {"f", "values"})) {
    if (!one_of(flag.value(), {"-", "/dev/stdin"})) {
      const LocatedText paths =
          collector.variables().expand({std::string(flag.value()), flag.where()});
      for (const std::string_view path : split(paths.text, ',')) collector.add_file(release, path);
    } else if (const Node& body = heredoc_after(*flag.name_node)) {
      collector.add_layers(release, body, ValuesForm::Inline);
    } else {
      release.is_all_visible = false;
    }
  }
}

void add_command_assignments(ReleaseCandidate& release, const Words& words) {
  std::vector<Setting> assignments;
  for (const Setting& flag : flags_named(words, {"set-json"})) {
    if (flag.value().starts_with('{')) {
      const Node& tree = embed(*flag.value_node, Language::Json, flag.value_offset).root();
      if (tree.is_map()) release.layers.push_back({.tree = &tree});
      continue;
    }
    for (const Setting& piece : split_assignments(flag)) {
      if (piece.value().starts_with('{'))
        embed(*piece.value_node, Language::Json, piece.value_offset);
      assignments.push_back(piece);
    }
  }
  for (const Setting& flag : flags_named(words, {"set", "set-string", "set-file"})) {
    std::ranges::move(split_assignments(flag), std::back_inserter(assignments));
  }
  for (const Setting& flag : flags_named(words, {"set-literal"})) {
    assignments.push_back(Setting::assignment(*flag.value_node, flag.value_offset));
    assignments.back().entries = flag.entries;
  }
  ReleaseCollector::add_assignments(release, std::move(assignments));
}

/// Drops the words that can only be variables full of flags. Returns whether there were any.
bool drop_flag_variables(ReleaseCollector& collector, Words& operands) {
  const std::size_t before = operands.size();
  for (std::size_t i = operands.size(); i-- > 0 && operands.size() > 2;) {
    const std::string text = collector.variables().expand(*operands[i]).text;
    if (text.starts_with('-') || (is_templated(text) && !contains(text, "/"))) {
      operands.erase(operands.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }
  return operands.size() != before;
}

void add_command(ReleaseCollector& collector, IndexedFile& file, const Invocation& helm) {
  const Words& words = helm.arguments;
  Words operands = positional_words(words, helm_switches());
  // Plugins such as `diff` and `secrets` stand before the subcommand.
  const auto subcommand = std::ranges::find_if(operands, [](const Node* word) {
    return one_of(word->text(), {"install", "upgrade", "template"});
  });
  if (subcommand == operands.end() || subcommand + 1 == operands.end()) return;
  const bool is_upgrade = (*subcommand)->text() == "upgrade";
  operands.erase(operands.begin(), subcommand + 1);
  const bool hides_flags = drop_flag_variables(collector, operands);

  ReleaseCandidate& release = collector.add(
      file, *operands[operands.size() > 1 ? 1 : 0],
      flags_named(words, {"repo"}).empty() ? ChartOrigin::Any : ChartOrigin::Repository);
  release.role = is_upgrade ? ChartRelease::Role::Install : ChartRelease::Role::Fresh;
  release.is_all_visible = !hides_flags;
  if (operands.size() > 1) release.name = collector.variables().expand(*operands[0]).text;
  for (const Setting& flag : flags_named(words, {"version"})) {
    if (release.local_chart != nullptr) break;
    release.version = collector.variables().expand({std::string(flag.value()), flag.extent()});
  }
  add_command_files(collector, release, words);
  add_command_assignments(release, words);
  release.home = words.back()->parent;
  if (helm_switch(words, "reset-values") == nullptr) {
    release.reuse_values = helm_switch(words, "reuse-values");
  }
  release.crd_policy = helm_switch(words, "skip-crds");
}

}  // namespace

void read_commands(ReleaseCollector& collector, IndexedFile& file) {
  for (const Invocation& invocation : file.invocations) {
    if (one_of(invocation.program, {"helm", "helm3", "helm_bin", "helm_cmd", "microk8s.helm3"})) {
      add_command(collector, file, invocation);
    }
  }
}

}  // namespace migrate::helm
