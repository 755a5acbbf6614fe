#include <fmt/format.h>

#include "cmd/commands/commands.hpp"
#include "cmd/system/streams.hpp"

namespace migrate::cli {
namespace {

Exit run_version(const Arguments& /*arguments*/) {
  std::string text = "karmada-migrate v" PROGRAM_VERSION "\n";
  const Catalog catalog;
  for (const Product& product : catalog.products()) {
    const std::string usual = product.default_target.empty()
                                  ? "only on request"
                                  : fmt::format("default {}", product.default_target);
    text += fmt::format("{} targets: {}={} to {}, {}\n", product.title, product.name,
                        product.targets.front().name, product.targets.back().name, usual);
  }
  print(Stream::Out, text);
  return Exit::Clean;
}

}  // namespace

Command version_command() {
  return {
      .name = "version",
      .summary = "Print the version and the targets it knows",
      .examples = {{"See which targets are the defaults", "version"}},
      .run = run_version,
  };
}

}  // namespace migrate::cli
