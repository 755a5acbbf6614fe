#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "transforms/catalog/rule.hpp"

namespace migrate {

class Source;

struct CatalogFile {
  std::string_view name;
  std::string_view text;
};

/// The YAML files of transforms/catalog, embedded at build time.
std::vector<CatalogFile> built_in_files();

/// Something that is upgraded: `karmada`, `capi` or a provider.
struct Product {
  struct Target {
    /// What the user types: `v1.18`, `v1beta1`.
    std::string_view name;
    Version release;
    /// Shown when the target is chosen, such as "known only from a release candidate".
    std::string_view caveat;
  };

  std::string_view name;
  std::string_view title;
  /// Oldest first.
  std::vector<Target> targets;
  /// Empty for a product that is migrated only on request.
  std::string_view default_target;

  /// Reads a target's name or a release number.
  std::optional<Version> release_of(std::string_view text) const;
  /// The newest target that `release` has reached, if any.
  const Target* target_at(Version release) const;
};

/// The rules, built in and the user's own.
class Catalog {
 public:
  /// Loads the built-in files.
  Catalog();
  Catalog(const Catalog&) = delete;
  Catalog& operator=(const Catalog&) = delete;
  ~Catalog();

  /// Loads a user's rule file. Throws CatalogError.
  void add(const CatalogFile& file);

  /// In the order of their files: by product, then by release.
  const std::deque<Rule>& rules() const { return rules_; }
  const Rule* find(std::string_view id) const;
  const std::vector<Product>& products() const { return products_; }
  const Product* product(std::string_view name) const;
  std::vector<std::string> product_names() const;
  /// Data that many rules share: each file's `tables.NAME`, built-in files first.
  std::vector<const Node*> tables(std::string_view name) const;

 private:
  void add_products(const Source& file);
  void add_rules(const Source& file);

  std::vector<std::unique_ptr<Source>> sources_;
  std::deque<Rule> rules_;
  std::vector<Product> products_;
};

}  // namespace migrate
