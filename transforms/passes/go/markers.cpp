#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"
#include "transforms/passes/go/passes.hpp"
#include "transforms/views/go/code.hpp"
#include "transforms/views/index.hpp"

namespace migrate::go {
namespace {

constexpr std::string_view kRbacMarker = "+kubebuilder:rbac:";

/// The items of one argument of a marker: `key=a;b`, `key="a"` or `key={a, "b"}`.
std::vector<std::string_view> marker_values(std::string_view marker, std::string_view key) {
  std::size_t at = marker.find(key);
  while (at != npos && !one_of(marker.substr(at - 1, 1), {":", ",", " "}))
    at = marker.find(key, at + 1);
  if (at == npos) return {};
  std::string_view value = marker.substr(at + key.size());
  const bool braced = value.starts_with('{');
  value = braced ? value.substr(1, value.find('}') - 1) : value.substr(0, value.find(','));
  std::vector<std::string_view> items = split(value, braced ? ',' : ';');
  for (std::string_view& item : items) item = trim(item);
  return items;
}

std::string_view unquoted(std::string_view item) {
  const bool quoted = item.size() >= 2 && item.front() == '"' && item.back() == '"';
  return quoted ? item.substr(1, item.size() - 2) : item;
}

struct GroupMove {
  const Rule* rule;
  std::string_view from;
  std::string_view to;
  std::vector<std::string_view> resources;
  std::string_view risk;

  bool moves(std::string_view resource) const {
    const std::string_view name = unquoted(resource);
    return has(resources, name.substr(0, name.find('/')));
  }
};

class MarkerPass : public Pass {
 public:
  MarkerPass(const Rules& rules, const Selection& /*selection*/) {
    for (const Rule* rule : rules) {
      const Params params(*rule->with, {"groups", "risk"});
      params.required("groups");
      for (const Node& entry : params.list("groups")) {
        const Params group(entry, {"from", "to", "resources"});
        moves_.push_back({rule, group.text("from"), group.text("to"), group.texts("resources"),
                          params.text("risk")});
      }
    }
  }

  void add_search_terms(SearchTerms& terms) const override {
    for (const GroupMove& move : moves_) terms.triggers.emplace_back(move.from);
  }

  void visit(const IndexedFile& file, const Index& /*index*/,
             DiagnosticSink& report) const override {
    for (const Region* region : regions_with(file.source, kRbacMarker)) {
      const auto is_named = [&](const GroupMove& move) {
        return contains(region->text, move.from);
      };
      if (std::ranges::none_of(moves_, is_named)) continue;
      const std::optional<Code> code = Code::read(region->text);
      if (!code) continue;
      for (const Span comment : code->tokens().comments()) {
        const std::string_view marker = trim(comment.of(region->text).substr(2));
        if (!marker.starts_with(kRbacMarker)) continue;
        for (const GroupMove& move : moves_) follow(move, *region, marker, report);
      }
    }
  }

 private:
  static void follow(const GroupMove& move, const Region& region, std::string_view marker,
                     DiagnosticSink& report) {
    const std::vector<std::string_view> groups = marker_values(marker, "groups=");
    const auto old = std::ranges::find(groups, move.from, unquoted);
    if (old == groups.end()) return;
    const Span name = span_of(unquoted(*old), region.text);
    const std::vector<std::string_view> resources = marker_values(marker, "resources=");
    const bool has_both = std::ranges::find(groups, move.to, unquoted) != groups.end();
    const auto moves = [&](std::string_view resource) { return move.moves(resource); };
    if (!has_both && (resources.empty() || !std::ranges::all_of(resources, moves))) {
      report.manual(*move.rule, locate(region, name),
                    fmt::format("renaming {} to {} would widen this grant; name the resources: {}",
                                move.from, move.to, fmt::join(move.resources, ", ")));
      return;
    }
    Fix& fix = report.fix(*move.rule, locate(region, name),
                          fmt::format("{} becomes {}", move.from, move.to));
    fix.risk = move.risk;
    if (!has_both) return fix.edits.splice(region.root(), name, move.to);
    const auto span = [&](auto item) { return span_of(*item, region.text); };
    const Span with_separator = old == groups.begin() ? Span(span(old).begin, span(old + 1).begin)
                                                      : Span(span(old - 1).end, span(old).end);
    fix.edits.splice(region.root(), with_separator, "");
  }

  std::vector<GroupMove> moves_;
};

}  // namespace

std::unique_ptr<Pass> make_marker_pass(const Rules& rules, const Selection& selection) {
  return make_pass<MarkerPass>(rules, selection);
}

}  // namespace migrate::go
