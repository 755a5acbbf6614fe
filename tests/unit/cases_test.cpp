#include "tests/support/cases.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "transforms/core/text.hpp"

namespace migrate::test {
namespace {

using testing::IsEmpty;
using testing::IsSupersetOf;

using Form = std::string (*)(const std::string&);

Files in_form(Files files, Form form) {
  for (auto& [path, text] : files) text = form(text);
  return files;
}

/// `file` or `file:line`, give or take three lines.
bool is_reported(const Trial& run, const std::string& place) {
  const std::size_t colon = place.find(':');
  const auto& findings = run.migration().findings();
  return std::any_of(findings.begin(), findings.end(), [&](const Finding& finding) {
    return finding.level != Level::Fix && finding.path == place.substr(0, colon) &&
           (colon == npos || std::abs(static_cast<int>(finding.begin.line) -
                                      std::stoi(place.substr(colon + 1))) <= 3);
  });
}

void expect_report(const Case& c, const Trial& run) {
  for (const std::string& place : c.words("reported"))
    EXPECT_TRUE(is_reported(run, place)) << place;
  EXPECT_THAT(run.places(Level::Manual), IsSupersetOf(c.words("manual")));
  EXPECT_THAT(run.places(Level::Note), IsSupersetOf(c.words("note")));
  if (c.header.contains("quiet") || c.header.contains("silent")) {
    EXPECT_THAT(run.places(Level::Manual), IsEmpty());
  }
  if (c.header.contains("silent")) {
    EXPECT_THAT(run.places(Level::Note), IsEmpty());
  }
  std::vector<std::string> skipped;
  for (const Skipped& file : run.migration().skipped()) skipped.emplace_back(file.path);
  EXPECT_THAT(skipped, IsSupersetOf(c.words("skipped")));
}

void expect_file(const Case& c, const std::string& path, const std::string& given,
                 const std::string& want, const std::string& got) {
  SCOPED_TRACE(path);
  const bool parses =
      is_data_file(path) && got != given && !as_data(given).empty() && !as_data(want).empty();
  if (parses && c.header.contains("compare")) {
    EXPECT_EQ(as_data(got), as_data(want)) << got;
  } else {
    EXPECT_EQ(got, want);
  }
  EXPECT_FALSE(parses && as_data(got).empty()) << "yaml-cpp cannot parse the result";
}

void expect_case(const Case& c, Form form) {
  const Files given = in_form(c.given, form);
  const Trial run(given, c.options());
  SCOPED_TRACE(run.log());
  const Files result = run.result();
  for (const auto& [path, want] : in_form(c.want, form))
    expect_file(c, path, given.at(path), want, result.at(path));
  expect_report(c, run);
  const Trial again(result, c.options());
  EXPECT_THAT(again.places(Level::Fix), IsEmpty()) << "a second run would change more:\n"
                                                   << again.log();
}

class BeforeAndAfter : public testing::TestWithParam<Case> {};

TEST_P(BeforeAndAfter, InEveryForm) {
  expect_case(GetParam(), [](const std::string& text) { return text; });
  if (HasFailure()) return;
  SCOPED_TRACE("CRLF, then no final newline");
  expect_case(GetParam(), [](const std::string& text) {
    return replace_all(replace_all(text, "\r\n", "\n"), "\n", "\r\n");
  });
  expect_case(GetParam(), [](const std::string& text) {
    return text.substr(0, text.find_last_not_of("\r\n") + 1);
  });
}

TEST_P(BeforeAndAfter, FindsWhatItsSnapshotLists) {
  const Case& c = GetParam();
  const std::string found = Trial(c.given, c.options()).log();
  if (std::getenv("UPDATE_SNAPSHOTS") != nullptr) {  // NOLINT(concurrency-mt-unsafe)
    std::filesystem::remove(c.snapshot_path);
    if (!found.empty()) std::ofstream(c.snapshot_path, std::ios::binary) << found;
  }
  EXPECT_EQ(found, read_file(c.snapshot_path)) << "if this is right, run scripts/snapshots";
}

INSTANTIATE_TEST_SUITE_P(Cases, BeforeAndAfter, testing::ValuesIn(all_cases()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace migrate::test
