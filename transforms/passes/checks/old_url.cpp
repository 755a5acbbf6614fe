#include <fmt/format.h>

#include <optional>

#include "transforms/core/text.hpp"
#include "transforms/passes/checks/checks.hpp"
#include "transforms/views/files/variables.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

struct UrlCheck {
  const Rule* rule = nullptr;
  std::string_view program;
  std::string_view flag;
  /// Parts of a path that are old wherever they stand.
  std::vector<std::string_view> old_folders;
  /// The first good release of each repository.
  std::vector<std::pair<std::string_view, Version>> repositories;

  explicit UrlCheck(const Rule& of_rule) : rule(&of_rule) {
    const Params params(*rule->with, {"program", "flag", "old-folders", "repositories"});
    program = params.text("program");
    flag = params.text("flag");
    old_folders = params.texts("old-folders");
    for (const Node& entry : params.list("repositories")) {
      const Params repository(entry, {"name", "since"});
      repositories.emplace_back(repository.text("name"), repository.version("since"));
    }
  }

  void run(std::string_view url, Location where, DiagnosticSink& report) const {
    constexpr std::string_view kBranch = "release-";
    std::optional<Version> first_good;
    for (const std::string_view part : split(url, '/')) {
      for (const auto& [name, since] : repositories) {
        if (part == name) first_good = since;
      }
      const bool is_branch = part.starts_with(kBranch);
      const std::string_view number = is_branch ? part.substr(kBranch.size()) : part;
      const std::optional<Version> named =
          Version::parse(is_branch || part.starts_with('v') ? number : "");
      if (has(old_folders, part) || (named && named < first_good)) {
        report.manual(*rule, where,
                      fmt::format("--{} fetches from {}, which is out of date", flag, part));
        return;
      }
      if (named && !first_good && *named < rule->breaks) {
        report.note(*rule, where,
                    fmt::format("--{} fetches from {}, which may be out of date", flag, part));
        return;
      }
    }
  }
};

}  // namespace

Check check_old_url(const Rule& rule, const Selection& /*selection*/) {
  const UrlCheck check(rule);
  return {{{std::string(check.program)}}, [check](const Index& index, DiagnosticSink& report) {
            Variables variables;
            for (const IndexedFile* file : index.files()) {
              for (const Invocation& invocation : file->invocations) {
                if (invocation.program != check.program) continue;
                for (const Setting& flag : find_flags(invocation.arguments, check.flag)) {
                  const std::string url =
                      variables.expand({std::string(flag.value()), flag.where()}).text;
                  if (contains(url, "://")) check.run(url, flag.extent(), report);
                }
              }
            }
          }};
}

}  // namespace migrate
