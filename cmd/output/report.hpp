#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cmd/output/outcome.hpp"
#include "cmd/output/screen.hpp"

namespace migrate::cli {

/// `-o`, with every format of `print_findings`.
Flag output_flag();
/// Everything that was found, in one of the formats.
void print_findings(std::string_view format, const Outcome& outcome, const Screen& screen);

/// `place: level: message [rule]`.
std::string finding_line(const Outcome& outcome, const Finding& finding, const Screen& screen);
/// Manual findings with their source lines, then fixes by rule and file, then notes.
void print_text_findings(const Outcome& outcome, const Screen& screen, bool with_fixes);
/// Names the repository's own settings that weaken the check, if there are any.
std::vector<std::string> configuration_remarks(const Outcome& outcome);
/// What to know, then the verdict, and then `next`, a command, unless it is empty.
std::string summary(const Outcome& outcome, const Screen& screen, std::string_view next);

void print_sarif_findings(const Outcome& outcome, const Screen& screen);
void print_github_findings(const Outcome& outcome, const Screen& screen);
/// A pull request's description, within GitHub's limit on its size.
std::string markdown_findings(const Outcome& outcome);
/// An empty `subject` gives the usual one.
std::string commit_message(Outcome outcome, std::string_view subject);

}  // namespace migrate::cli
