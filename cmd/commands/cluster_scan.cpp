#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <optional>

#include "cmd/cluster/helm_releases.hpp"
#include "cmd/cluster/manifest.hpp"
#include "cmd/cluster/snapshot.hpp"
#include "cmd/commands/commands.hpp"
#include "cmd/output/patch.hpp"
#include "cmd/output/report.hpp"
#include "cmd/terminal/progress.hpp"
#include "cmd/terminal/text.hpp"
#include "transforms/core/text.hpp"
#include "transforms/diff/unified.hpp"

namespace migrate::cli {
namespace {

/// The oldest release of each product, since that is where the upgrade starts.
Releases report_running(const Migration& migration, LiveFindings& findings) {
  std::map<std::string, std::pair<Version, const Source*>> oldest;
  for (const Pin& pin : migration.pins()) {
    if (!pin.version) continue;
    auto& known = oldest.try_emplace(pin.product, *pin.version, pin.where.source).first->second;
    if (*pin.version < known.first) known = {*pin.version, pin.where.source};
  }
  Releases running;
  for (const auto& [product, found] : oldest) {
    const auto& [version, source] = found;
    running[product] = version;
    findings.add("karmada-live-running", Level::Note, live_name(source->path()),
                 fmt::format("{} {} runs here; use --from {}",
                             findings.selection().catalog().product(product)->title, version.text(),
                             shell_quoted(product + '=' + version.text())));
  }
  return running;
}

/// Runs the rules of `refused-updates` by themselves, because --only may have left them out.
void report_refused_updates(Repository& objects, LiveFindings& findings) {
  constexpr std::string_view kRule = "karmada-live-refused-update";
  if (!findings.wants(kRule)) return;
  const Catalog& catalog = findings.selection().catalog();
  for (const Node* table : catalog.tables("refused-updates")) {
    Options options = findings.selection().options();
    options.only.clear();
    for (const Node& entry : *table) {
      if (catalog.find(entry.key()) != nullptr) options.only.emplace_back(entry.key());
    }
    const Selection selection(catalog, std::move(options));
    const Migration migration(selection, objects);
    for (const Finding& finding : migration.findings()) {
      const Rule& rule = *finding.rule;
      const Node& what = (*table)[rule.id];
      if (!what || selection.to(rule.product) < rule.breaks) continue;
      findings.add(kRule, Level::Manual, live_name(finding.path),
                   fmt::format("from {}, this object cannot be updated while it holds {}",
                               rule.breaks.text(), what.text()));
    }
  }
}

/// With the objects' names in place of paths. The names are kept in `names`.
std::vector<Rewrite> named_rewrites(const Migration& migration, std::deque<std::string>& names) {
  std::vector<Rewrite> rewrites = migration.rewrites();
  for (Rewrite& rewrite : rewrites) rewrite.path = names.emplace_back(live_name(rewrite.path));
  return rewrites;
}

void print_scan(const Outcome& outcome, const Kubectl& kubectl, const Releases& running) {
  const Arguments& arguments = outcome.setup->arguments();
  const std::string format = arguments.value("output", "text");
  const Screen out(Stream::Out, arguments);
  std::deque<std::string> names;
  const std::vector<Rewrite> rewrites = named_rewrites(*outcome.migration, names);
  std::string patch;
  for (const Rewrite& rewrite : rewrites)
    patch += diff::patch_of(rewrite, outcome.setup->masking());
  if (format == "json") {
    Json more{{"context", kubectl.context()}, {"running", Json::object()}, {"diff", patch}};
    for (const auto& [product, version] : running) more["running"][product] = version.text();
    print_json_findings(outcome, out, more);
    return;
  }
  print_findings(format, outcome, out);
  if (format == "markdown" && !patch.empty())
    out.print("\n### Diff\n\n" + markdown_fence("diff", patch));
  if (format == "text" && !patch.empty()) {
    out.print("\n");
    print_patch(out, rewrites, outcome.setup->masking());
  }
}

Exit run_scan(const Arguments& arguments) {
  const Setup setup(arguments, Masking::Live);
  const Kubectl kubectl(arguments);
  const std::string name_space = arguments.is_on("all-namespaces") ? "" : kubectl.name_space();
  LiveFindings live(setup.selection());
  std::optional<Progress> progress;
  if (!kubectl.needs_terminal())
    progress.emplace("Reading context " + printable(kubectl.context()));
  Snapshot snapshot = take_snapshot(kubectl, name_space, live);
  if (arguments.is_on("helm-releases")) check_helm_releases(kubectl, name_space, live);
  MemoryRepository objects(std::move(snapshot.files));
  const Migration migration(setup.selection(), objects);
  const Releases running = report_running(migration, live);
  report_refused_updates(objects, live);
  progress.reset();

  Outcome outcome(setup, migration);
  outcome.name = live_name;
  outcome.has_positions = false;
  outcome.subject = "The cluster";
  // An ignore that is meant for the repository has nothing to match here.
  outcome.drop(
      [](const Finding& finding) { return finding.rule->id == "karmada-migrate-unused-ignore"; });
  outcome.add(live.sorted());
  outcome.remarks.push_back(fmt::format(
      "Read {} of context {}, in {}.", counted(snapshot.objects_read, "object"), kubectl.context(),
      name_space.empty() ? "all namespaces"
                         : "namespace " + name_space + " only; -A reads them all"));
  print_scan(outcome, kubectl, running);
  const Screen err(Stream::Err, arguments);
  err.print(summary(outcome, err, ""));
  exit_now(outcome.exit_code());
}

}  // namespace

Command cluster_scan_command() {
  const Flag helm_releases{
      .name = "helm-releases",
      .help = "Also check the manifests and values that Helm has stored. This reads Secrets."};
  return {
      .name = "cluster scan",
      .summary = "List what must change in a live cluster",
      .description =
          "Runs the rules over live objects, and finds what no repository shows: stored API "
          "versions, managed fields and Helm's ownership marks. It only reads, through your own "
          "kubectl. Formats and exit codes are those of check.",
      .examples = {{"Scan the cluster that hosts Karmada", "cluster scan -A --context host"},
                   {"Scan the policies in Karmada's own API server",
                    "cluster scan -A --context karmada-apiserver"},
                   {"Include Helm's stored releases", "cluster scan -A --helm-releases"}},
      .flags = kubectl_flags() + Flags{helm_releases, output_flag()} + selection_flags() +
               Flags{fail_on_flag(), secrets_flag(), color_flag()},
      .run = run_scan,
  };
}

}  // namespace migrate::cli
