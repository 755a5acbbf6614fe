#include "transforms/catalog/catalog.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "transforms/catalog/params.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/parse.hpp"

namespace migrate {
namespace {

constexpr std::string_view kFormat = "1";

std::unique_ptr<Source> parse_catalog_file(const CatalogFile& file, Language language) {
  auto source = std::make_unique<Source>(File{std::string(file.name), std::string(file.text)});
  const Region& region = parse_as(*source, language);
  if (region.error) {
    const Span at(region.error->offset, region.error->offset);
    throw CatalogError(fmt::format("{}: {}", place_text({source.get(), at}), region.error->what()));
  }
  if (region.roots.size() != 1 || !region.root().is_map()) {
    throw CatalogError(fmt::format("{}:1: expected one YAML document that holds a map", file.name));
  }
  return source;
}

Params file_params(const Source& source) {
  const Node& root = source.regions().front().root();
  if (root["format"] && root["format"].text() != kFormat) {
    throw CatalogError(root["format"], fmt::format("this release reads format {} only", kFormat));
  }
  Params params(root, {"format", "product", "release", "products", "tables", "rules"});
  params.required("format");
  params.map("tables");
  return params;
}

bool is_rule_id(std::string_view id) {
  return !id.empty() && id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-.") == npos;
}

Example read_example(const Node& node) {
  if (!node) return {};
  const Params example(node, {"file", "before", "after", "keeps"});
  return {example.text("file"), example.text("before"), example.text_or("after", ""),
          example.text_or("keeps", "")};
}

}  // namespace

std::optional<Version> Product::release_of(std::string_view text) const {
  for (const Target& target : targets) {
    if (target.name == text) return target.release;
  }
  return Version::parse(text);
}

const Product::Target* Product::target_at(Version release) const {
  const auto reached = std::find_if(targets.rbegin(), targets.rend(), [&](const Target& target) {
    return target.release <= release;
  });
  return reached == targets.rend() ? nullptr : &*reached;
}

Catalog::Catalog() {
  for (const CatalogFile& file : built_in_files())
    sources_.push_back(parse_catalog_file(file, Language::Json));
  for (const auto& source : sources_) add_products(*source);
  for (const auto& source : sources_) add_rules(*source);
  for (Rule& rule : rules_) rule.is_built_in = true;
}

Catalog::~Catalog() = default;

void Catalog::add(const CatalogFile& file) {
  const Source& source = *sources_.emplace_back(parse_catalog_file(file, Language::Yaml));
  add_products(source);
  add_rules(source);
}

void Catalog::add_products(const Source& file) {
  for (const Node& entry : file_params(file).list("products")) {
    const Params params(entry, {"name", "title", "default", "targets"});
    Product added{params.text("name"), params.text("title"), {}, params.text_or("default", "")};
    if (product(added.name) != nullptr) throw CatalogError(entry, "this product exists already");
    params.required("targets");
    for (const Node& item : params.list("targets")) {
      const Params target(item, {"name", "release", "caveat"});
      added.targets.push_back({target.text("name"),
                               target.version(target.has("release") ? "release" : "name"),
                               target.text_or("caveat", "")});
    }
    if (added.targets.empty() ||
        (params.has("default") && !added.release_of(added.default_target))) {
      throw CatalogError(entry, "a product needs targets, and its default must be one of them");
    }
    products_.push_back(std::move(added));
  }
}

void Catalog::add_rules(const Source& file) {
  const Params header = file_params(file);
  for (const Node& entry : header.list("rules")) {
    const Params params(entry, {"id", "title", "why", "action", "evidence", "example", "breaks",
                                "backports", "deprecated", "since", "until", "ends", "timing",
                                "sets-verbosity", "with-pins", "shape", "with"});
    const auto release = [&](std::string_view key) {
      return params.has(key) ? std::optional(params.version(key)) : std::nullopt;
    };
    const Rule rule{
        .id = params.text("id"),
        .product = header.text("product"),
        .title = params.text("title"),
        .why = params.text("why"),
        .action = params.text("action"),
        .evidence = params.texts("evidence"),
        .example = read_example(params.map("example")),
        .breaks = params.has("breaks") ? params.version("breaks") : header.version("release"),
        .backports = params.versions("backports"),
        .deprecated = release("deprecated"),
        .since = release("since"),
        .until = release("until"),
        .ends = params.text_or("ends", ""),
        .timing = static_cast<Timing>(
            params.choice("timing", {"fails", "silent", "default", "upgrade", "optional"})),
        .sets_verbosity = params.flag("sets-verbosity"),
        .with_pins = params.flag("with-pins"),
        .shape = params.text("shape"),
        .with = &params.map("with"),
        .entry = &entry};
    if (product(rule.product) == nullptr) {
      throw CatalogError(header.required("product"),
                         unknown_name("product", rule.product, product_names()));
    }
    if (rule.shape != kBuiltIn) params.required("with");
    if (!is_rule_id(rule.id))
      throw CatalogError(entry["id"], "an id is lower-case words with dashes");
    if (find(rule.id) != nullptr) throw CatalogError(entry["id"], "another rule has this id");
    rules_.push_back(rule);
  }
}

const Rule* Catalog::find(std::string_view id) const {
  const auto rule =
      std::find_if(rules_.begin(), rules_.end(), [&](const Rule& r) { return r.id == id; });
  return rule == rules_.end() ? nullptr : &*rule;
}

const Product* Catalog::product(std::string_view name) const {
  const auto found = std::find_if(products_.begin(), products_.end(),
                                  [&](const Product& p) { return p.name == name; });
  return found == products_.end() ? nullptr : &*found;
}

std::vector<std::string> Catalog::product_names() const {
  std::vector<std::string> names;
  for (const Product& known : products_) names.emplace_back(known.name);
  return names;
}

std::vector<const Node*> Catalog::tables(std::string_view name) const {
  std::vector<const Node*> found;
  for (const auto& source : sources_) {
    if (const Node& table = source->regions().front().root()["tables"][name])
      found.push_back(&table);
  }
  return found;
}

}  // namespace migrate
