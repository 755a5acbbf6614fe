#include "tests/support/trial.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <sstream>

namespace migrate::test {
namespace {

std::vector<File> as_stored(const Files& files) {
  std::vector<File> stored;
  for (const auto& [path, bytes] : files) stored.push_back({path, bytes});
  return stored;
}

}  // namespace

const Catalog& built_in_catalog() {
  static const Catalog catalog;
  return catalog;
}

Trial::Trial(Files files, Options options, const Catalog& catalog)
    : files_(std::move(files)),
      selection_(catalog, std::move(options)),
      repository_(as_stored(files_)),
      migration_(selection_, repository_) {}

Files Trial::with(const std::vector<Rewrite>& rewrites) const {
  Files files = files_;
  for (const Rewrite& rewrite : rewrites) {
    files[std::string(rewrite.path)] = rewrite.stored_after();
  }
  return files;
}

std::vector<std::string> Trial::places(Level level) const {
  std::vector<std::string> places;
  for (const Finding& finding : migration_.findings()) {
    if (finding.level == level)
      places.push_back(fmt::format("{}:{}", finding.path, finding.begin.line));
  }
  return places;
}

std::string Trial::log() const {
  constexpr std::array kLevels = {"fix", "manual", "note"};
  std::string log;
  for (const Finding& finding : migration_.findings()) {
    log += fmt::format("{}:{}: {} {}: {}\n", finding.path, finding.begin.line,
                       kLevels.at(static_cast<std::size_t>(finding.level)), finding.rule->id,
                       finding.message);
  }
  for (const Skipped& file : migration_.skipped())
    log += fmt::format("{}: skipped: {}\n", file.path, file.reason);
  return log;
}

Options options_from(const std::vector<std::string>& words) {
  Options options;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "--unsafe") {
      options.unsafe = Unsafe::Apply;
    } else if (*word == "--pins") {
      options.pins = true;
    } else if (*word == "--to" || *word == "--from") {
      Releases& releases = *word == "--to" ? options.to : options.from;
      read_releases(built_in_catalog(), *++word, releases);
    } else if (*word == "--only" || *word == "--skip") {
      std::vector<std::string>& patterns = *word == "--only" ? options.only : options.skip;
      patterns.push_back(*++word);
    } else if (*word == "--set-verbosity") {
      options.verbosity = std::stoi(*++word);
    } else {
      throw OptionError("unknown option " + *word);
    }
  }
  return options;
}

std::string shared_folder() {
  const char* folder = std::getenv("KARMADA_MIGRATE_SHARED");  // NOLINT(concurrency-mt-unsafe)
  return folder == nullptr ? "" : folder;
}

std::string read_file(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

}  // namespace migrate::test
