#include "transforms/views/files/roles.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <limits>
#include <optional>

#include "transforms/catalog/params.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"

namespace migrate {
namespace {

RE2::Options in_any_case() {
  RE2::Options options(RE2::Latin1);
  options.set_case_sensitive(false);
  return options;
}

/// The release in a folder's name, such as `v1.4` or `version-1.4`. `latest` is after every other.
Version release_named(std::string_view folder) {
  if (one_of(folder, {"latest", "next", "current", "main", "master"}))
    return {std::numeric_limits<int>::max()};
  const std::string number = replace_all(folder.substr(folder.find('-') + 1), ".x", "");
  return Version::parse(number).value_or(Version{});
}

}  // namespace

struct Roles::Entry {
  enum class Beside : std::uint8_t { Anything, GoTest, NewerRelease };

  explicit Entry(const Params& params)
      : role{params.text("reason"), params.flag("generated")},
        path(params.text("path")),
        head(params.text_or("head", "")),
        word(params.text_or("word", "")),
        extensions(params.texts("extensions")),
        beside(static_cast<Beside>(
            params.choice("beside", {"anything", "go-test", "newer-release"}))) {}

  /// Most runs need few of the patterns, and compiling all would be a large part of a short run.
  void compile() {
    std::call_once(compiled, [this] {
      // The greedy start makes the group the last part of the path that fits.
      path_pattern.emplace(".*" + std::string(path), in_any_case());
      head_pattern.emplace(std::string(head), in_any_case());
    });
  }

  Role role;
  std::string_view path;
  std::string_view head;
  /// Text that every match of `head` holds.
  std::string_view word;
  std::vector<std::string_view> extensions;
  Beside beside;
  std::once_flag compiled;
  std::optional<RE2> path_pattern;
  std::optional<RE2> head_pattern;
};

Roles::Roles(const Catalog& catalog, Repository& repository) : repository_(&repository) {
  // Only the built-in tables count: a rule file must not be able to hide files from a check.
  for (const Node& entry : *catalog.tables("roles").front()) {
    entries_.push_back(std::make_unique<Entry>(
        Params(entry, {"reason", "path", "extensions", "head", "word", "beside", "generated"})));
  }
  std::string paths;
  for (const auto& entry : entries_) {
    if (entry->head.empty()) paths.append(paths.empty() ? "" : "|").append(entry->path);
  }
  RE2::Options options = in_any_case();
  options.set_never_capture(true);
  any_path_ = std::make_unique<RE2>(paths, options);
  const Params keys(*catalog.tables("special-keys").front(), {"snapshots", "other-code"});
  special_keys_ = {keys.texts("snapshots"), keys.texts("other-code")};
}

Roles::~Roles() = default;

const Roles::Role* Roles::of(const Source& source) const {
  const std::string path = "/" + source.path();
  const bool may_tell = RE2::PartialMatch(path, *any_path_);
  const auto entry = std::ranges::find_if(entries_, [&](const auto& e) {
    return (may_tell || !e->head.empty()) && fits(*e, source, path);
  });
  return entry == entries_.end() ? nullptr : &(*entry)->role;
}

bool Roles::fits(Entry& entry, const Source& source, const std::string& path) const {
  if (!entry.extensions.empty() && !has(entry.extensions, lowercase(extension_of(source.path()))))
    return false;
  // A licence may come before the line that tells.
  constexpr std::size_t kHead = 2048;
  const std::string_view head = source.text().substr(0, kHead);
  if (!contains(head, entry.word)) return false;
  entry.compile();
  if (!entry.head.empty() && !RE2::PartialMatch({head.data(), head.size()}, *entry.head_pattern))
    return false;

  re2::StringPiece group;
  if (!RE2::PartialMatch(path, *entry.path_pattern) ||
      !RE2::PartialMatch(path, *entry.path_pattern, &group))
    return false;
  const std::string_view name(group.data(), group.size());
  const Span place = span_of(name, path);
  if (place.end - 1 <= source.file().named_length) return false;
  if (entry.beside == Entry::Beside::Anything) return true;
  const Neighbours around =
      neighbours_in(folder_of(std::string_view(source.path()).substr(0, place.end - 1)));
  return entry.beside == Entry::Beside::GoTest ? around.has_go_test
                                               : release_named(name) < around.newest;
}

Roles::Neighbours Roles::neighbours_in(std::string_view folder) const {
  const std::scoped_lock lock(mutex_);
  const auto [known, is_new] = neighbours_.try_emplace(std::string(folder));
  Neighbours& neighbours = known->second;
  if (!is_new) return neighbours;
  for (const std::string& path : repository_->list(known->first)) {
    const std::string_view below =
        std::string_view(path).substr(folder.empty() ? 0 : folder.size() + 1);
    neighbours.has_go_test |= below.ends_with("_test.go");
    if (const std::size_t slash = below.find('/'); slash != npos)
      neighbours.newest = std::max(neighbours.newest, release_named(below.substr(0, slash)));
  }
  return neighbours;
}

bool is_encrypted(const Source& source) {
  const std::string_view text = source.text();
  if (!contains(text, "ENC[AES256_GCM,")) return false;
  return contains(text, "\nsops:") || contains(text, "\"sops\"") || contains(text, "sops_mac");
}

}  // namespace migrate
