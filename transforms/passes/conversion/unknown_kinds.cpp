#include <fmt/format.h>

#include <string>

#include "transforms/core/text.hpp"
#include "transforms/passes/conversion/checks.hpp"
#include "transforms/passes/conversion/table.hpp"
#include "transforms/views/index.hpp"

namespace migrate {

Check check_unknown_kind(const Rule& rule, const Selection& selection) {
  const Params with(*rule.with, {"groups", "versions"});
  const std::vector<std::string_view> groups = with.texts("groups");
  return {{{groups.begin(), groups.end()}},
          [&rule, groups, versions = with.texts("versions"),
           known = known_kinds(selection.catalog())](const Index& index, DiagnosticSink& report) {
            std::string name;
            for (const IndexedFile* file : index.files()) {
              for (const Object& object : file->objects) {
                if (!has(versions, object.version) || !has(groups, object.group)) continue;
                if (known.contains(name.assign(object.group).append("/").append(object.kind)))
                  continue;
                report.manual(
                    rule, locate_value((*object.node)["apiVersion"]),
                    is_templated(object.kind)
                        ? "the kind comes from a variable, so its new version cannot be told"
                        : fmt::format("nothing is known of what became of {} in {}/{}", object.kind,
                                      object.group, object.version));
              }
            }
          }};
}

}  // namespace migrate
