#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "transforms/catalog/params.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/go/passes.hpp"
#include "transforms/passes/go/provider.hpp"
#include "transforms/syntax/prose.hpp"
#include "transforms/views/go/members.hpp"
#include "transforms/views/index.hpp"

namespace migrate::go {
namespace {

/// One item of the checklist.
struct Checkpoint {
  enum class Topic : std::uint8_t { Label, Series, Lock, Role, Template, Tool };

  explicit Checkpoint(const Rule& of_rule) : rule(&of_rule) {
    const Params params(*rule->with, {"check", "words", "version"});
    params.required("check");
    topic = static_cast<Topic>(
        params.choice("check", {"contract-label", "release-series", "leader-election-lock",
                                "leader-election-role", "template-metadata", "tool-version"}));
    if (topic > Topic::Series) params.required("words");
    words = params.texts("words");
    if (topic == Topic::Tool) version = params.version("version");
  }

  const Rule* rule;
  Topic topic;
  /// What the files to look at hold. They are read only in a repository that is behind.
  std::vector<std::string_view> words;
  Version version;
};

bool lists(const Node& list, std::string_view value) {
  return std::any_of(list.begin(), Node::end(), [&](const Node& item) {
    return one_of(item.text(), {value, "*"});
  });
}

bool grants_leases(const Node& role) {
  return std::any_of(role["rules"].begin(), Node::end(), [](const Node& rule) {
    return lists(rule["apiGroups"], "coordination.k8s.io") && lists(rule["resources"], "leases");
  });
}

/// Looks at one file for one item.
struct Inspection {
  const Checkpoint& point;
  const Contract& contract;
  const ProviderStatus& standing;
  const IndexedFile& file;
  DiagnosticSink& report;

  void lock() const {
    if (file.region().language != Language::Go) return;
    const std::optional<Code> code = Code::read(file.source.text());
    if (!code) return;
    std::optional<Span> election;
    std::optional<Span> lock;
    const Tokens& tokens = code->tokens();
    for (const Member& member : find_members(*code)) {
      if (!contains(member.origin->path, "controller-runtime")) continue;
      const bool is_on = tokens[member.token + 2] != "false";
      if (tokens[member.token] == "LeaderElection" && is_on) election = tokens.span(member.token);
      if (tokens[member.token] == "LeaderElectionResourceLock") lock = tokens.span(member.token);
    }
    if (!election) return;
    const std::string_view text = tokens.text();
    const std::string choice =
        lock ? lowercase(Span(lock->end, line_end(text, lock->end)).of(text)) : "";
    // A release that holds both locks is safe beside any other.
    if (contains(choice, "configmapsleases")) return;
    const Location where = locate(file.region(), lock.value_or(*election));
    if (contains(choice, "configmaps")) {
      report.manual(*point.rule, where,
                    "LeaderElectionResourceLock is a ConfigMap alone; set it to configmapsleases "
                    "for one release, and then to leases");
    } else if (standing.built_on == contract.old.front()) {
      report.note(*point.rule, where,
                  "the running release locks a ConfigMap; roll out one release with the default "
                  "lock, configmapsleases, before one that takes only a Lease, or both will lead");
    }
  }

  void role() const {
    for (const Object& object : file.objects) {
      const auto is_named = [&](std::string_view word) { return contains(object.name, word); };
      if (!object.is("rbac.authorization.k8s.io", "Role") || !(*object.node)["rules"]) continue;
      if (std::ranges::none_of(point.words, is_named) || grants_leases(*object.node)) continue;
      report.manual(*point.rule, locate((*object.node)["rules"]),
                    "the leader-election role grants no coordination.k8s.io leases");
    }
  }

  /// The old API package is skipped, so its types are named where the provider is declared.
  void suggest_metadata(std::string_view type, Location where) const {
    if (!file.is_in_scope()) {
      where = locate(
          *(standing.old_series.empty() ? standing.old_labels : standing.old_series).front());
    }
    report.note_once(*point.rule, where, fmt::format("{} has no spec.template.metadata", type));
  }

  void template_types() const {
    if (file.region().language != Language::Go) return;
    const std::optional<Code> code = Code::read(file.source.text());
    if (!code) return;
    const Tokens& tokens = code->tokens();
    for (std::size_t i = 0; i < tokens.size(); i = tokens.after(i)) {
      if (!tokens.opens_members(i) || !tokens[i - 2].ends_with("TemplateResource")) continue;
      if (contains(tokens.span(i, tokens.partner(i)).of(tokens.text()), "\"metadata")) continue;
      const std::string_view type = tokens[i - 2];
      suggest_metadata(type.substr(0, type.rfind("Resource")),
                       locate(file.region(), tokens.span(i - 2)));
    }
  }

  void template_definitions() const {
    for (const Object& object : file.objects) {
      if (!object.is("apiextensions.k8s.io", "CustomResourceDefinition")) continue;
      const Node& kind = object.node->at("spec.names.kind");
      for (const Node& version : object.node->at("spec.versions")) {
        const Node& fields =
            version.at("schema.openAPIV3Schema.properties.spec.properties.template.properties");
        if (version["storage"].text() != "true" || !kind.text().ends_with("Template")) continue;
        if (fields && !fields["metadata"]) suggest_metadata(kind.text(), locate_value(kind));
      }
    }
  }

  /// A version that follows the tool's name on its line, as in `tool@v1.2.3` or `TOOL_VER :=
  /// v1.2.3`.
  void tool(const WordSet& names) const {
    if (base_name(file.path()).starts_with("go.")) return;
    const std::string_view text = file.source.text();
    for (const WordSet::Match& match : names.find_all(text)) {
      std::size_t begin = match.span.end;
      while (is_letter(char_at(text, begin)) || one_of(text.substr(begin, 1), {"_", "-"})) ++begin;
      begin = text.find_first_not_of(" \t@:?=\"'", begin);
      if (begin == npos) continue;
      const std::size_t end = std::min(text.find_first_not_of("v0123456789.", begin), text.size());
      const std::optional<Version> version = Version::parse(Span(begin, end).of(text));
      if (!version || *version >= point.version || is_prose(file.source, begin)) continue;
      report.manual(*point.rule, locate(file.region(), {begin, end}),
                    fmt::format("the generator is at {}; it has to be {} or later", version->text(),
                                point.version.text()));
    }
  }
};

class ProviderPass : public Pass {
 public:
  ProviderPass(const Rules& rules, const Selection& selection) : contract_(selection.catalog()) {
    for (const Rule* rule : rules) points_.emplace_back(*rule);
  }

  void add_search_terms(SearchTerms& terms) const override {
    terms.file_names.emplace_back("go.mod");
    terms.triggers.emplace_back("releaseSeries");
    terms.triggers.push_back(fmt::format("{}/", contract_.module));
    for (const std::string_view name : contract_.old) {
      terms.triggers.push_back(fmt::format("{}{}", contract_.label_prefix, name));
    }
  }

  void load_dependencies(Index& index) override {
    if (!standing_.emplace(contract_, index).is_behind()) return;
    std::vector<std::string> words;
    for (const Checkpoint& point : points_) {
      words.insert(words.end(), point.words.begin(), point.words.end());
    }
    if (!words.empty()) index.load_containing(std::move(words));
  }

  void finish(const Index& index, DiagnosticSink& report) override {
    if (!standing_ || !standing_->is_behind()) return;
    for (const Checkpoint& point : points_) {
      declarations(point, *standing_, report);
      if (point.words.empty()) continue;
      const WordSet words({point.words.begin(), point.words.end()});
      for (const IndexedFile* file : index.files()) {
        if (!words.occurs_in(file->source.text())) continue;
        inspect({point, contract_, *standing_, *file, report}, words);
      }
    }
  }

 private:
  void declarations(const Checkpoint& point, const ProviderStatus& standing,
                    DiagnosticSink& report) const {
    const std::string_view wanted = contract_.current.front();
    if (point.topic == Checkpoint::Topic::Label) {
      for (const Node* label : standing.old_labels) {
        report.manual(
            *point.rule, locate(*label),
            fmt::format("the contract label {}{} is missing", contract_.label_prefix, wanted));
      }
    } else if (point.topic == Checkpoint::Topic::Series) {
      for (const Node* series : standing.old_series) {
        report.manual(*point.rule, locate(*series),
                      fmt::format("no release series has `contract: {}`", wanted));
      }
    }
  }

  static void inspect(const Inspection& inspection, const WordSet& words) {
    const Checkpoint::Topic topic = inspection.point.topic;
    if (topic == Checkpoint::Topic::Template && inspection.standing.is_old_provider()) {
      inspection.template_types();
      inspection.template_definitions();
    }
    if (!inspection.file.is_in_scope()) return;
    if (topic == Checkpoint::Topic::Lock) inspection.lock();
    if (topic == Checkpoint::Topic::Role) inspection.role();
    if (topic == Checkpoint::Topic::Tool) inspection.tool(words);
  }

  Contract contract_;
  std::vector<Checkpoint> points_;
  std::optional<ProviderStatus> standing_;
};

}  // namespace

std::unique_ptr<Pass> make_provider_pass(const Rules& rules, const Selection& selection) {
  return make_pass<ProviderPass>(rules, selection);
}

}  // namespace migrate::go
