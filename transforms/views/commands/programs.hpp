#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "transforms/catalog/catalog.hpp"

namespace migrate {

/// An entry of the catalog's table `programs`.
struct Program {
  std::string_view name;
  std::vector<std::string_view> executables;
  /// The last path segment of its images.
  std::vector<std::string_view> images;
  /// What its containers and workloads are called.
  std::vector<std::string_view> workloads;
  /// Names by which rules select several programs at once.
  std::vector<std::string_view> groups;
  /// The flags that take no value.
  std::vector<std::string_view> switches;
  /// Text that every file which starts the program holds.
  std::string_view word;
  /// Other products run it too, so it counts only with `word` close by.
  bool is_stock = false;
  bool has_subcommands = false;
};
using ProgramRef = std::shared_ptr<const Program>;

/// An entry of the table `installers`: something that turns settings into programs' flags.
struct Installer {
  /// How the flags under `flags` are written.
  enum class Form : std::uint8_t { Map, Pairs, Words };
  using Keys = std::vector<std::pair<std::string_view, std::string_view>>;

  /// It is a chart, a kind of object, or a command whose flags carry other programs' flags.
  std::string_view chart;
  std::string_view group;
  std::string_view kind;
  std::string_view command;

  /// The dotted path, or the command's flag, that configures each program.
  std::vector<std::pair<std::string_view, ProgramRef>> sections;
  /// The key in a section that takes any flag.
  std::string_view flags;
  Form form = Form::Map;
  /// Keys in a section that stand for one flag each, and that flag.
  Keys keys;
  /// The same for dotted paths outside the sections, which hold for every program.
  Keys common_keys;
  bool any_case = false;
  /// Text that gives its settings away in a file that does not name the product.
  std::vector<std::string_view> words;
};

/// The programs and installers that the catalog knows.
class Programs {
 public:
  /// Throws CatalogError.
  explicit Programs(const Catalog& catalog);

  const std::vector<ProgramRef>& all() const { return programs_; }
  const std::vector<Installer>& installers() const { return installers_; }

  /// The program of this name, or the members of this group. Throws CatalogError at `where`.
  std::vector<ProgramRef> select(std::string_view name, const Node& where) const;
  /// These three give null when nothing matches.
  ProgramRef by_executable(std::string_view executable) const;
  ProgramRef by_image(std::string_view image) const;
  ProgramRef by_workload(std::string_view name) const;

 private:
  void add_program(const Node& entry);
  void add_installer(const Node& entry);

  std::vector<std::string_view> common_switches_;
  std::vector<ProgramRef> programs_;
  std::vector<Installer> installers_;
};

/// The last path segment of an image reference, without tag or digest.
std::string_view image_name(std::string_view image);

}  // namespace migrate
