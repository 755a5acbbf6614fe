// Shape `large-crd`: a CRD that no longer fits the annotation of a client-side apply.
#include <algorithm>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/passes/release/chart_pass.hpp"

namespace migrate {
namespace {

class LargeCrdPass : public Pass {
 public:
  LargeCrdPass(const Rules& rules, const Selection& /*selection*/) {
    for (const Rule* rule : rules) {
      const Params params(*rule->with, {"paths"});
      params.required("paths");
      for (const std::string_view path : params.texts("paths")) rows_.push_back({rule, path});
    }
  }

  void add_search_terms(SearchTerms& terms) const override {
    for (const Row& row : rows_) terms.triggers.emplace_back(row.path);
  }

  void visit(const IndexedFile& file, const Index& /*index*/,
             DiagnosticSink& report) const override {
    Variables variables;
    const Invocation* previous = nullptr;
    for (const Invocation& invocation : file.invocations) {
      const Invocation* feeder = std::exchange(previous, &invocation);
      if (!is_client_side_apply(invocation)) continue;
      for (const std::string_view flag : {"f", "filename", "k", "kustomize"}) {
        for (const Setting& source : find_flags(invocation.arguments, flag)) {
          const std::string text =
              source.value() == "-" ? piped_words(feeder, invocation) : std::string(source.value());
          check(variables.expand({text, source.where()}).text, source.extent(), report);
        }
      }
    }
  }

 private:
  struct Row {
    const Rule* rule;
    std::string_view path;
  };

  void check(std::string_view source, Location where, DiagnosticSink& report) const {
    const auto row =
        std::ranges::find_if(rows_, [&](const Row& one) { return contains(source, one.path); });
    if (row != rows_.end())
      report.manual(*row->rule, where, "this CRD is too large for a client-side apply");
  }

  /// The text of the command before, if its output is piped into `reader`.
  static std::string piped_words(const Invocation* feeder, const Invocation& reader) {
    if (feeder == nullptr || feeder->executable->region != reader.executable->region) return "";
    const Span span(feeder->executable->span.begin, reader.executable->span.begin);
    if (span.begin > span.end) return "";
    const std::string_view text = span.of(reader.executable->region->text);
    const std::size_t last = text.find_last_not_of(" \t\r\n\\");
    return char_at(text, last) == '|' && char_at(text, last - 1) != '|' ? std::string(text) : "";
  }

  static bool is_client_side_apply(const Invocation& invocation) {
    if (!one_of(invocation.program, {"kubectl", "oc", "k"})) return false;
    const Words& words = invocation.arguments;
    const std::vector<Setting> server_side = find_flags(words, "server-side", Arity::Switch);
    return std::ranges::any_of(words, [](const Node* word) { return word->text() == "apply"; }) &&
           (server_side.empty() || server_side.back().value() == "false");
  }

  std::vector<Row> rows_;
};

}  // namespace

Shape large_crd_shape() { return {"large-crd", make_pass<LargeCrdPass>}; }

}  // namespace migrate
