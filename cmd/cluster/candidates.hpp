#pragma once

#include <list>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "transforms/engine/migration.hpp"
#include "transforms/proof/build.hpp"
#include "transforms/views/index.hpp"

namespace migrate::cli {

/// A migrated object, ready to be sent.
struct Candidate {
  const Node* object = nullptr;
  /// The maps that it is made from, as the repository has them now. There is at least one.
  std::vector<const Node*> sources;
  /// The name of the build that gives it, or "".
  std::string build;
  /// The object as a YAML document.
  std::string manifest;
  /// As `kubectl -o name` prints it.
  std::string name;
  bool has_namespace = false;
};

constexpr std::string_view kTemplateReason = "a template cannot be sent unrendered";

/// The objects that the migration changes, and all those of the products' own API groups. What an
/// overlay or a chart reads is sent as it is built.
class Candidates {
 public:
  Candidates(const Migration& migration, Repository& repository, const proof::Runner& runner);

  const std::vector<Candidate>& objects() const { return objects_; }
  /// The files and builds that could not be sent.
  const std::vector<Skipped>& skipped() const { return skipped_; }

 private:
  bool is_verified(std::string_view api_version) const;
  std::vector<const Node*> parse_objects(std::string text, Language language);
  std::vector<const Node*> sources_of(const Node& object, const proof::Build& build);
  void add(const Node& object, std::vector<const Node*> sources, std::string build);
  void add_built(const proof::Build& build, const std::string& before, std::string after);
  void add_file(const std::string& path);
  /// Returns the files that the successful builds read.
  proof::Paths add_builds(const proof::Paths& paths, Repository& repository,
                          const proof::Runner& runner);

  const Migration* migration_;
  std::vector<std::string> groups_;
  /// Also holds the files that need no change, which the migration has not read.
  Index index_;
  std::list<Source> parsed_;
  std::set<std::string> manifests_;
  std::vector<Candidate> objects_;
  std::vector<Skipped> skipped_;
};

}  // namespace migrate::cli
