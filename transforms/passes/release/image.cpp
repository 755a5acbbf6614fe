#include <fmt/format.h>

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/passes/release/checks.hpp"
#include "transforms/syntax/tree/template_blocks.hpp"
#include "transforms/views/helm/layers.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

struct ImageReference {
  std::string_view registry = "docker.io";
  std::string_view repository;
  std::string_view tag = "latest";

  explicit ImageReference(std::string_view text) {
    const std::string_view head = text.substr(0, text.find('/'));
    if (head != text && (head == "localhost" || head.find_first_of(".:") != npos)) {
      registry = head;
      text.remove_prefix(head.size() + 1);
    }
    repository = text.substr(0, text.find(':'));
    if (repository != text) tag = text.substr(repository.size() + 1);
  }

  friend bool operator==(const ImageReference&, const ImageReference&) = default;
};

struct ImageSplit {
  const Rule* rule = nullptr;
  std::string_view chart;
  std::vector<std::string_view> from;
  std::string_view to;

  explicit ImageSplit(const Rule& of_rule) : rule(&of_rule) {
    const Params params(*rule->with, {"chart", "from", "to"});
    chart = params.text("chart");
    params.required("from");
    from = params.texts("from");
    to = params.text("to");
  }

  std::string_view obstacle(const Layer& layer, const std::vector<Setting>& old) const {
    if (!layer.obstacle().empty()) return layer.obstacle();
    if (layer.values->sets(to) || layer.is_set_elsewhere(to)) return "the new value is set already";
    for (const Setting& setting : old) {
      if (!setting.is_literal() || setting.value().empty() || contains(setting.value(), "@")) {
        return "the image is not a plain name and tag";
      }
      if (branch_of(*setting.value_node) != branch_inside(*layer.values->tree))
        return "a template's condition decides whether it is set";
      if (ImageReference(setting.value()) != ImageReference(old.front().value())) {
        return "the values that it replaces name different images";
      }
    }
    const auto is_parted = [&](std::string_view path) {
      return layer.parting(path, to) != nullptr;
    };
    if (std::ranges::any_of(from, is_parted))
      return "later values delete or replace the map around it";
    const auto is_elsewhere = [&](std::string_view path) { return layer.is_set_elsewhere(path); };
    const bool is_spread = old.size() < from.size() && std::ranges::any_of(from, is_elsewhere);
    return is_spread ? "the values that it replaces are spread over several values files" : "";
  }

  void run(const Layer& layer, DiagnosticSink& report) const {
    std::vector<Setting> old;
    for (const std::string_view path : from)
      std::ranges::move(layer.values->find(path), std::back_inserter(old));
    if (old.empty()) return;
    const auto message = [&](const Setting& setting) {
      return fmt::format("{} is replaced by {}", setting.name(), to);
    };

    Fix& fix = report.fix(*rule, old.front().where(), message(old.front()));
    for (const Setting& setting : old) {
      if (&setting != &old.front()) fix.also_at(setting.where(), message(setting));
      setting.remove(fix.edits);
    }
    fix.blocker = obstacle(layer, old);
    if (!fix.blocker.empty()) return;
    const ImageReference image(old.front().value());
    const Node& tree = *layer.values->tree;
    fix.edits.put(tree, fmt::format("{}.registry", to), image.registry);
    fix.edits.put(tree, fmt::format("{}.repository", to), image.repository);
    fix.edits.put(tree, fmt::format("{}.tag", to), image.tag);
  }
};

}  // namespace

Check check_chart_image(const Rule& rule, const Selection& /*selection*/) {
  return {SearchTerms{}, [split = ImageSplit(rule)](const Index& index, DiagnosticSink& report) {
            for (const Layer& layer : layers_of(index.helm(), split.chart))
              split.run(layer, report);
          }};
}

}  // namespace migrate
