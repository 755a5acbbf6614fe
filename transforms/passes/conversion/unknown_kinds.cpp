#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <tuple>

#include "transforms/core/text.hpp"
#include "transforms/passes/conversion/checks.hpp"
#include "transforms/passes/conversion/table.hpp"
#include "transforms/views/files/variables.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

using KindVersion = std::tuple<std::string_view, std::string_view, std::string_view>;

/// The group, kind and version that each CRD of the repository stores.
std::set<KindVersion> stored_versions(const Index& index) {
  std::set<KindVersion> stored;
  for (const IndexedFile* file : index.files()) {
    for (const Object& object : file->objects) {
      if (!object.is("apiextensions.k8s.io", "CustomResourceDefinition")) continue;
      const Node& spec = (*object.node)["spec"];
      for (const Node& version : spec["versions"]) {
        if (version["storage"].text() == "true")
          stored.emplace(spec["group"].text(), spec.at("names.kind").text(),
                         version["name"].text());
      }
    }
  }
  return stored;
}

/// The versions that labels such as `GROUP/v1alpha3: v1alpha2` tie to old contracts and to no newer
/// one.
std::set<std::string_view> old_contract_versions(
    const Index& index, std::string_view group,
    const std::vector<std::string_view>& old_contracts) {
  std::set<std::string_view> old;
  std::set<std::string_view> current;
  for (const IndexedFile* file : index.files()) {
    const std::string_view text = file->source.text();
    for (const Span word : find_word(text, group, ".")) {
      std::size_t end = word.end + 1;
      while (is_identifier(char_at(text, end))) ++end;
      if (char_at(text, word.end) != '/' || char_at(text, word.end + 1) != 'v') continue;
      for (const std::string_view version : split(assigned_value(text, end), '_'))
        (has(old_contracts, Span(word.end + 1, end).of(text)) ? old : current).insert(version);
    }
  }
  std::erase_if(old, [&](std::string_view version) { return current.contains(version); });
  return old;
}

/// Of a reference and its object in the same file, only the object is reported. An object without
/// metadata in a guide is an excerpt.
bool is_worth_reporting(const Object& object, const IndexedFile& file) {
  const auto is_its_object = [&](const Object& other) {
    return other.is(object.group, object.kind) && other.version == object.version;
  };
  if (object.is_reference && std::ranges::any_of(file.objects, is_its_object)) return false;
  return file.region().language != Language::Markdown || object.is_reference ||
         (*object.node)["metadata"];
}

}  // namespace

Check check_unknown_kind(const Rule& rule, const Selection& selection) {
  const Params with(*rule.with, {"groups", "versions", "contract-group"});
  const std::vector<std::string_view> groups = with.texts("groups");
  const auto run = [&rule, groups, versions = with.texts("versions"),
                    contract_group = with.text_or("contract-group", ""),
                    known = known_kinds(selection.catalog())](const Index& index,
                                                              DiagnosticSink& report) {
    std::optional<std::set<KindVersion>> current;
    const auto is_known = [&](const Object& object) {
      const auto kind = known.find(object.kind);
      return kind != known.end() && has(kind->second, object.group);
    };
    for (const IndexedFile* file : index.files()) {
      for (const Object& object : file->objects) {
        if (!has(versions, object.version) || is_known(object) || !has(groups, object.group))
          continue;
        if (!current) {
          current = stored_versions(index);
          const auto old = current->empty() || contract_group.empty()
                               ? std::set<std::string_view>()
                               : old_contract_versions(index, contract_group, versions);
          std::erase_if(*current, [&](const KindVersion& stored) {
            return old.contains(std::get<2>(stored));
          });
        }
        if (current->contains({object.group, object.kind, object.version}) ||
            !is_worth_reporting(object, *file))
          continue;
        report.manual(rule, locate_value((*object.node)["apiVersion"]),
                      is_templated(object.kind)
                          ? "the kind comes from a variable, so its new version cannot be told; "
                            "write the kind out and run again"
                          : fmt::format("{} is at {}/{}, and its newer versions are not known; "
                                        "look them up in its provider's release notes",
                                        object.kind, object.group, object.version));
      }
    }
  };
  return {{{groups.begin(), groups.end()}}, run};
}

}  // namespace migrate
