#include "transforms/views/helm/known_charts.hpp"

#include <algorithm>

#include "transforms/catalog/params.hpp"
#include "transforms/core/path.hpp"
#include "transforms/core/text.hpp"

namespace migrate {

bool KnownChart::has_image(const Values& values) const {
  return std::ranges::any_of(*images, [&](const Node& image) {
    return std::ranges::any_of(values.find(image.key()), [&](const Setting& repository) {
      return base_name(repository.value()) == image.text();
    });
  });
}

bool KnownChart::has_mark(const Values& values) const {
  return std::ranges::any_of(marks, [&](std::string_view mark) {
    return std::ranges::all_of(split(mark, '+'), [&](std::string_view path) {
      return values.sets(path) || values.sets(replace_all(path, "-", "_"));
    });
  });
}

KnownCharts::KnownCharts(const Catalog& catalog) {
  for (const Node* table : catalog.tables("charts")) {
    for (const Node& entry : *table) {
      const Params params(entry, {"name", "product", "marks", "images", "copy-marks", "domain"});
      const KnownChart& chart = charts_.emplace_back(KnownChart{
          params.text("name"), params.text("product"), params.texts("marks"), &params.map("images"),
          params.texts("copy-marks"), params.text_or("domain", "")});
      const auto add_key = [&](std::string_view path) {
        telling_keys_.push_back(path.substr(0, path.find_first_of(".+")));
      };
      std::ranges::for_each(chart.marks, add_key);
      for (const Node& image : *chart.images) add_key(image.key());
    }
  }
}

const KnownChart* KnownCharts::find(std::string_view name) const {
  const auto found = std::ranges::find(charts_, name, &KnownChart::name);
  return found == charts_.end() ? nullptr : &*found;
}

const KnownChart* KnownCharts::recognise(const Values& values) const {
  const auto found = std::ranges::find_if(charts_, [&](const KnownChart& chart) {
    return chart.has_mark(values) || chart.has_image(values);
  });
  return found == charts_.end() ? nullptr : &*found;
}

std::vector<std::string> KnownCharts::words() const {
  std::vector<std::string> words;
  for (const KnownChart& chart : charts_) {
    for (const std::string_view mark : chart.marks) {
      words.emplace_back(split(split(mark, '+').front(), '.').back());
    }
    for (const Node& image : *chart.images) words.emplace_back(image.text());
  }
  return words;
}

std::vector<std::string> KnownCharts::triggers() const {
  std::vector<std::string> triggers = words();
  for (const KnownChart& chart : charts_) triggers.emplace_back(chart.name);
  return triggers;
}

}  // namespace migrate
