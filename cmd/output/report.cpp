#include "cmd/output/report.hpp"

#include "cmd/output/json.hpp"

namespace migrate::cli {

Flag output_flag() {
  return {.name = "output",
          .letter = 'o',
          .choices = {"text", "json", "sarif", "github", "markdown"},
          .help = "Output format."};
}

void print_findings(std::string_view format, const Outcome& outcome, const Screen& screen) {
  if (format == "json") {
    print_json_findings(outcome, screen);
  } else if (format == "sarif") {
    print_sarif_findings(outcome, screen);
  } else if (format == "github") {
    print_github_findings(outcome, screen);
  } else if (format == "markdown") {
    screen.print(markdown_findings(outcome));
  } else {
    print_text_findings(outcome, screen, true);
  }
}

}  // namespace migrate::cli
