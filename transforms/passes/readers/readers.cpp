#include "transforms/passes/readers/readers.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <utility>

#include "transforms/catalog/params.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"
#include "transforms/views/files/variables.hpp"
#include "transforms/views/go/code.hpp"

namespace migrate::readers {
namespace {

using Subjects = std::vector<Subject>;

bool is_kubectl(const Invocation& command) {
  return one_of(command.program, {"k", "oc"}) || contains(command.program, "kubectl");
}

Words values_of(const Invocation& command, std::initializer_list<std::string_view> flags) {
  Words values;
  for (const std::string_view flag : flags) {
    for (const Setting& use : find_flags(command.arguments, flag)) {
      if (use.value_node != nullptr) values.push_back(use.value_node);
    }
  }
  return values;
}

std::vector<std::string> paths_named(const Node& word) {
  const std::string_view name = word.text().substr(word.text().find('=') + 1);
  return {resolve_path(folder_of(word.region->source->path()), name), resolve_path("", name)};
}

/// The command at `first`, and the commands that its output is piped into.
Span pipeline_at(const std::vector<Invocation>& commands, std::size_t first) {
  const Node& head = *commands[first].executable;
  Span span(head.span.begin, head.parent->span.end);
  for (std::size_t i = first + 1; i < commands.size(); ++i) {
    const Node& next = *commands[i].executable->parent;
    if (next.region != head.region || next.span.begin < span.end) continue;
    const std::string_view gap = Span(span.end, next.span.begin).of(head.region->text);
    if (trim(replace_all(gap, "\\", "")) != "|") break;
    span.end = next.span.end;
  }
  return locate(*head.region, span).span;
}

/// One scalar, or the items of a list.
std::vector<std::string_view> texts_at(const Node& map,
                                       std::initializer_list<std::string_view> keys) {
  std::vector<std::string_view> texts;
  for (const std::string_view key : keys) {
    if (map[key].is_scalar()) texts.push_back(map[key].text());
    for (const Node& item : map[key]) {
      if (map[key].is_list() && item.is_scalar()) texts.push_back(item.text());
    }
  }
  return texts;
}

}  // namespace

const IndexedFile* file_named(const Node& word, const Index& index) {
  for (const std::string& path : paths_named(word)) {
    if (const IndexedFile* file = index.find(path)) return file;
  }
  return nullptr;
}

/// Finds the readers of one file.
class ReaderFinder::Search {
 public:
  Search(const ReaderFinder& finder, const IndexedFile& file, const Index& index)
      : finder_(finder), file_(file), index_(index), text_(file.source.text()) {}

  std::vector<Reader> run() && {
    for (std::size_t i = 0; i < file_.invocations.size(); ++i) read_command(i);
    if (const Subjects subjects = customized_by(file_.path()); file_.path().ends_with(".lua"))
      add({subjects, {0, text_.size()}});
    if (file_.region().language >= Language::Go) read_unparsed_commands();
    for (const Region& region : file_.source.regions()) {
      if (!is_data(region.language) && region.language != Language::Hcl) continue;
      for (const Node* root : region.roots) walk(*root, [&](const Node& node) { read_node(node); });
    }
    return std::move(readers_);
  }

 private:
  void add(Reader reader) {
    if (!reader.subjects.empty()) readers_.push_back(std::move(reader));
  }

  void add(Subjects subjects, const Node& value) {
    if (!subjects.empty()) add({std::move(subjects), locate_entry(value).span, {&value}});
  }

  /// `name` is a kind or a resource in any of kubectl's spellings. Without a group, the nearest
  /// text that speaks of one project alone decides.
  void add_subject(Subjects& subjects, std::string_view name, ApiVersion api, Span where) {
    const std::string lower = lowercase(name);
    for (const Resource& resource : finder_.resources_) {
      if (!has(resource.names, lower) || !resource.group.starts_with(api.group)) continue;
      Signs signs{.is_own = !resource.is_shared || !api.group.empty()};
      if (!signs.is_own) signs = finder_.signs_in(where.of(text_));
      if (signs.is_own == signs.is_other) signs = file_signs();
      if (!signs.is_own && !signs.is_other) signs = finder_.repository_;
      if (signs.is_own || !signs.is_other)
        subjects.push_back({&resource, std::string(api.version), signs.is_own == signs.is_other});
    }
  }

  Signs file_signs() {
    if (!file_signs_) file_signs_ = finder_.signs_in(text_);
    return *file_signs_;
  }

  /// Reads `kcp,md`, `cluster/edge` or `clusters.v1beta1.cluster.x-k8s.io`.
  void add_resources(Subjects& subjects, std::string_view operand, Span where) {
    for (const std::string_view type : split(operand.substr(0, operand.find('/')), ',')) {
      const std::string_view name = type.substr(0, type.find('.'));
      ApiVersion api{type.substr(std::min(name.size() + 1, type.size())), ""};
      if (const std::size_t dot = api.group.find('.'); go::is_api_version(api.group))
        api = {api.group.substr(dot + 1), api.group.substr(0, dot)};
      add_subject(subjects, name, api, where);
    }
  }

  void read_command(std::size_t position) {
    const Invocation& command = file_.invocations[position];
    if (!is_kubectl(command)) return;
    const Words words = positional_words(
        command.arguments, {"A", "all", "all-namespaces", "w", "watch", "no-headers", "R", "local",
                            "ignore-not-found", "show-labels", "insecure-skip-tls-verify"});
    const auto verb = std::ranges::find_if(words, [](const Node* word) {
      return one_of(word->text(), {"get", "wait", "patch"});
    });
    if (verb == words.end()) return;
    Reader reader{.span = pipeline_at(file_.invocations, position),
                  .values = values_of(command, {"p", "patch", "patch-file"}),
                  .command = &command};
    for (auto word = verb + 1; word != words.end(); ++word) {
      if (word == verb + 1 || contains((*word)->text(), "/"))
        add_resources(reader.subjects, variables_.expand(**word).text, reader.span);
    }
    // The same run converts these objects, so the version that they have now does not count.
    for (const Node* word : values_of(command, {"f", "filename"})) {
      const IndexedFile* named = file_named(*word, index_);
      for (std::size_t i = 0; named != nullptr && i < named->objects.size(); ++i) {
        const Object& object = named->objects[i];
        if (!object.is_reference) add_subject(reader.subjects, object.kind, {object.group}, {});
      }
    }
    add_later_readers(reader);
    add(std::move(reader));
  }

  /// The later lines that name the variable or the file in which a command's output is saved.
  void add_later_readers(const Reader& command) {
    static const RE2 saved(R"re((\w+)="?\$\(|[^2]>\s*"?\$?\{?([\w./-]+))re", RE2::Latin1);
    const Span lines(line_start(text_, command.span.begin), line_end(text_, command.span.end));
    std::string variable;
    std::string file;
    if (command.subjects.empty() ||
        !RE2::PartialMatch(std::string(lines.of(text_)), saved, &variable, &file) ||
        file.starts_with("/dev/"))
      return;
    const std::string name = variable + file;
    for (const Span found : find_word(text_.substr(lines.end), name)) {
      const Span word = found.shifted(lines.end);
      const Span line(line_start(text_, word.begin), line_end(text_, word.end));
      // From there on the name stands for something else.
      if (char_at(text_, word.end) == '=' ||
          trim(Span(line.begin, word.begin).of(text_)).ends_with('>'))
        break;
      add({command.subjects, line, {}, command.command});
    }
  }

  /// In Go, Python and the like, a command is a line that has kubectl's name and then a resource.
  void read_unparsed_commands() {
    std::size_t end = 0;
    for (const Span program : find_word(text_, "kubectl")) {
      if (program.begin < end) continue;
      end = line_end(text_, program.end);
      Reader reader{.span = {program.begin, end}};
      std::string_view previous;
      for (const std::string_view piece : split(reader.span.of(text_), ' ')) {
        const std::size_t begin = std::min(piece.find_first_not_of("\"'`["), piece.size());
        const std::string_view word =
            piece.substr(begin, piece.find_first_of("\"'`", begin) - begin);
        if (one_of(previous, {"get", "wait", "patch"}) || contains(previous, "="))
          add_resources(reader.subjects, word, reader.span);
        previous = word;
      }
      add(std::move(reader));
    }
  }

  /// Argo CD names a kind as `GROUP_KIND` or `GROUP/KIND`, in a key or in a file's path.
  Subjects customized_by(std::string_view name) const {
    Subjects subjects;
    for (const Resource& resource : finder_.resources_) {
      const std::size_t at = name.find(resource.group);
      if (at == npos) continue;
      const std::string_view rest = name.substr(at + resource.group.size());
      if (!rest.starts_with('_') && !rest.starts_with('/')) continue;
      if (rest.substr(1, rest.find('/', 1) - 1) == resource.kind) subjects.push_back({&resource});
    }
    return subjects;
  }

  /// The kinds that a map selects: with `kind`, `kinds` or `resources`, and their group and
  /// version.
  void add_selected(Subjects& subjects, const Node& map) {
    const std::vector<std::string_view> names = texts_at(map, {"kind", "kinds", "resources"});
    if (names.empty()) return;
    std::vector<ApiVersion> apis;
    for (const std::string_view api : texts_at(map, {"apiVersion", "api_version"}))
      apis.push_back(contains(api, "/") ? ApiVersion::parse(api) : ApiVersion{});
    const std::vector<std::string_view> versions = texts_at(map, {"version", "apiVersions"});
    for (const std::string_view group : texts_at(map, {"group", "apiGroup", "apiGroups"}))
      apis.push_back({group, versions.size() == 1 ? versions.front() : ""});
    if (apis.empty()) apis.emplace_back();
    for (const std::string_view name : names) {
      // Kyverno writes `GROUP/VERSION/KIND` or `VERSION/KIND`, and any selector may add `/status`.
      std::vector<std::string_view> parts = split(name, '/');
      if (parts.size() > 1 && parts.back() == "status") parts.pop_back();
      for (ApiVersion api : apis) {
        if (parts.size() > 1) api = {parts.size() > 2 ? parts[0] : "", parts[parts.size() - 2]};
        if (api.group == "*") api.group = "";
        if (!go::is_api_version(api.version) || contains(api.version, "*")) api.version = "";
        add_subject(subjects, parts.back(), api, {});
      }
    }
  }

  /// An object, or a selector, at any depth. A reference within an object is not looked for.
  void add_selected_below(Subjects& subjects, const Node& node) {
    if (const Region* inner = node.is_scalar() ? file_.source.region_in(node) : nullptr)
      add_selected(subjects, inner->root());
    if (node.is_map()) add_selected(subjects, node);
    if (node["kind"]) return;
    for (const Node& child : node) add_selected_below(subjects, child);
  }

  void read_node(const Node& node) {
    if (node.key().empty()) return;
    if (contains(node.key(), ".")) add(customized_by(node.key()), node);
    const Node& map = *node.parent;
    if (node.key() == "targets") {
      Subjects subjects;
      auto [match, end] = finder_.constraints_.equal_range(map.at("crd.spec.names.kind").text());
      for (; match != end; ++match) {
        for (const Node& kinds : (*match->second)["kinds"]) add_selected(subjects, kinds);
      }
      add(std::move(subjects), node);
    }
    for (const Place& place : finder_.places_) {
      if (!has(place.reads, node.key())) continue;
      Subjects subjects;
      if (place.names.empty()) add_selected(subjects, map);
      for (const std::string_view key : place.names) {
        if (map[key]) add_selected_below(subjects, map[key]);
      }
      for (Subject& subject : subjects) {
        if (place.ignores_version) subject.version = "";
      }
      add(std::move(subjects), node);
    }
  }

  const ReaderFinder& finder_;
  const IndexedFile& file_;
  const Index& index_;
  std::string_view text_;
  std::optional<Signs> file_signs_;
  Variables variables_;
  std::vector<Reader> readers_;
};

ReaderFinder::ReaderFinder(const Catalog& catalog) {
  for (const Node* node : catalog.tables("readers")) {
    const Params table(*node, {"triggers", "own-words", "other-words", "resources", "places"});
    std::ranges::copy(table.texts("triggers"), std::back_inserter(triggers_));
    std::ranges::copy(table.texts("own-words"), std::back_inserter(own_words_));
    std::ranges::copy(table.texts("other-words"), std::back_inserter(other_words_));
    for (const Node& entry : table.list("resources")) {
      const Params params(entry, {"group", "kind", "short", "shared"});
      const std::string kind = lowercase(params.text("kind"));
      Resource resource{params.text("group"),
                        params.text("kind"),
                        {kind, kind + "s", kind + "es"},
                        params.flag("shared")};
      for (const std::string_view name : params.texts("short")) resource.names.emplace_back(name);
      resources_.push_back(std::move(resource));
    }
    for (const Node& entry : table.list("places")) {
      const Params params(entry, {"names", "reads", "ignores-version"});
      places_.push_back(
          {params.texts("names"), params.texts("reads"), params.flag("ignores-version")});
    }
  }
}

ReaderFinder::Signs ReaderFinder::signs_in(std::string_view text) const {
  const auto is_there = [&](std::string_view word) { return contains(text, word); };
  return {std::ranges::any_of(own_words_, is_there), std::ranges::any_of(other_words_, is_there)};
}

void ReaderFinder::survey(Index& index) {
  std::vector<std::string> patch_files;
  for (const IndexedFile* file : index.files()) {
    if (!file->skip_reason.empty()) continue;
    if (!repository_.is_own || !repository_.is_other) {
      const Signs signs = signs_in(file->source.text());
      repository_ = {repository_.is_own || signs.is_own, repository_.is_other || signs.is_other};
    }
    for (const Object& object : file->objects) {
      if (object.group == "constraints.gatekeeper.sh")
        constraints_.emplace(object.kind, &object.node->at("spec.match"));
    }
    for (const Invocation& command : file->invocations) {
      if (!is_kubectl(command)) continue;
      for (const Node* word : values_of(command, {"patch-file"}))
        std::ranges::move(paths_named(*word), std::back_inserter(patch_files));
    }
  }
  if (!patch_files.empty()) index.load_all(std::move(patch_files));
}

std::vector<Reader> ReaderFinder::find(const IndexedFile& file, const Index& index) const {
  return Search(*this, file, index).run();
}

}  // namespace migrate::readers
