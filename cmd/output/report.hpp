#pragma once

#include <string>
#include <string_view>

#include "cmd/output/outcome.hpp"
#include "cmd/output/screen.hpp"

namespace migrate::cli {

/// `-o`, with every format of `print_findings`.
Flag output_flag();
/// Everything that was found, in one of the formats.
void print_findings(std::string_view format, const Outcome& outcome, const Screen& screen);

/// `place: level: message [rule]`.
std::string finding_line(const Outcome& outcome, const Finding& finding, const Screen& screen);
/// As a compiler would print them. A rule's reason is given once.
void print_text_findings(const Outcome& outcome, const Screen& screen, bool with_fixes);
/// The counts, the releases and the skipped files, and then `next`, a command, unless it is empty.
std::string summary(const Outcome& outcome, const Screen& screen, std::string_view next);

void print_sarif_findings(const Outcome& outcome, const Screen& screen);
void print_github_findings(const Outcome& outcome, const Screen& screen);
/// A pull request's description.
std::string markdown_findings(const Outcome& outcome);
/// An empty `subject` gives the usual one.
std::string commit_message(Outcome outcome, std::string_view subject);

}  // namespace migrate::cli
