#include <algorithm>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/passes/checks/checks.hpp"
#include "transforms/views/files/variables.hpp"
#include "transforms/views/index.hpp"

namespace migrate {
namespace {

/// The text of the command before, if its output is piped into `reader`.
std::string piped_words(const Invocation* feeder, const Invocation& reader) {
  if (feeder == nullptr || feeder->executable->region != reader.executable->region) return "";
  const Span span(feeder->executable->span.begin, reader.executable->span.begin);
  if (span.begin > span.end) return "";
  const std::string_view text = span.of(reader.executable->region->text);
  const std::size_t last = text.find_last_not_of(" \t\r\n\\");
  return char_at(text, last) == '|' && char_at(text, last - 1) != '|' ? std::string(text) : "";
}

bool is_client_side_apply(const Invocation& invocation) {
  if (!one_of(invocation.program, {"kubectl", "oc", "k"})) return false;
  const Words& words = invocation.arguments;
  const std::vector<Setting> server_side = find_flags(words, "server-side", Arity::Switch);
  return std::ranges::any_of(words, [](const Node* word) { return word->text() == "apply"; }) &&
         (server_side.empty() || server_side.back().value() == "false");
}

/// What each client-side `kubectl apply` of the file applies, with variables filled in.
std::vector<LocatedText> applied_sources(const IndexedFile& file) {
  std::vector<LocatedText> sources;
  Variables variables;
  const Invocation* previous = nullptr;
  for (const Invocation& invocation : file.invocations) {
    const Invocation* feeder = std::exchange(previous, &invocation);
    if (!is_client_side_apply(invocation)) continue;
    for (const std::string_view flag : {"f", "filename", "k", "kustomize"}) {
      for (const Setting& source : find_flags(invocation.arguments, flag)) {
        const std::string text =
            source.value() == "-" ? piped_words(feeder, invocation) : std::string(source.value());
        sources.push_back({variables.expand({text, source.where()}).text, source.extent()});
      }
    }
  }
  return sources;
}

}  // namespace

Check check_large_crd(const Rule& rule, const Selection& /*selection*/) {
  const Params with(*rule.with, {"paths"});
  with.required("paths");
  const std::vector<std::string_view> paths = with.texts("paths");
  return {{{paths.begin(), paths.end()}}, [=, &rule](const Index& index, DiagnosticSink& report) {
            for (const IndexedFile* file : index.files()) {
              for (const LocatedText& source : applied_sources(*file)) {
                if (std::ranges::any_of(
                        paths, [&](std::string_view path) { return contains(source.text, path); }))
                  report.manual(rule, source.where,
                                "this CRD is too large for kubectl apply without --server-side");
              }
            }
          }};
}

}  // namespace migrate
