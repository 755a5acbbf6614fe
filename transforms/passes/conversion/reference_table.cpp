#include "transforms/passes/conversion/reference_table.hpp"

#include <algorithm>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"

namespace migrate {

ReferenceTable::ReferenceTable(const Catalog& catalog) {
  for (const Node* table : catalog.tables("references")) {
    for (const Node& entry : *table) {
      const Params params(entry, {"keys", "groups", "use", "risky-with", "risk"});
      params.required("keys");
      entries_.push_back(
          {params.texts("keys"), params.texts("groups"),
           static_cast<Use>(params.choice("use", {"reference", "owner", "selector"})),
           read_paths(params["risky-with"]), params.has("risky-with") ? params.text("risk") : ""});
    }
  }
  for (const Node* table : catalog.tables("relatives")) {
    for (const Node& entry : *table) {
      const Params params(entry, {"kind", "named-at", "having", "refers-at"});
      relatives_.push_back({entry.key(), params.text_or("kind", ""), params.text_or("named-at", ""),
                            params.text_or("having", ""), params.text_or("refers-at", "")});
    }
  }
}

const ReferenceTable::Entry* ReferenceTable::find(std::string_view key, const Node* holder) const {
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return has(entry.keys, key) &&
           (entry.groups.empty() ||
            (holder != nullptr &&
             any_glob_matches(entry.groups,
                              ApiVersion::parse((*holder)["apiVersion"].text()).group)));
  });
  return found == entries_.end() ? nullptr : &*found;
}

const ReferenceTable::Relative* ReferenceTable::relative(std::string_view name) const {
  const auto found = std::ranges::find(relatives_, name, &Relative::name);
  return found == relatives_.end() ? nullptr : &*found;
}

}  // namespace migrate
