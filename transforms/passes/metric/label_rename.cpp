#include "transforms/passes/metric/label_rename.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "transforms/core/text.hpp"
#include "transforms/passes/metric/linked_fixes.hpp"
#include "transforms/passes/metric/unplaced.hpp"
#include "transforms/syntax/tree/template_actions.hpp"

namespace migrate {
namespace {

bool is_column(const LabelReader& reader) {
  return reader.form == LabelReader::Form::Field || reader.form == LabelReader::Form::FieldKey;
}

bool reads(const LabelReader& reader, std::string_view label) {
  return !find_uses(reader, label).empty();
}

/// An action that starts with a string only escapes one of Prometheus' own.
bool is_filled_by_chart(const Node& alert) {
  static const RE2 escape(R"(\{\{-?\s*["`].*)", RE2::Latin1);
  const auto is_filled = [](const Node& texts) {
    const auto fills = [&](const Action& action) {
      return !RE2::FullMatch(std::string(action.span.of(texts.region->text)), escape);
    };
    return texts && (texts.template_filled ||
                     std::ranges::any_of(actions_in(*texts.region, texts.span), fills));
  };
  return alert.template_filled || is_filled(alert["labels"]) || is_filled(alert["annotations"]);
}

class Renamer {
 public:
  Renamer(const Rule& rule, const Queries& queries, const Lineage& lineage, Ownership ownership)
      : rule_(&rule),
        queries_(&queries),
        lineage_(&lineage),
        change_(&lineage.change()),
        ownership_(ownership),
        fixes_(rule, queries),
        message_(fmt::format("the label {} becomes {}", change_->label, change_->successor)) {}

  LinkedFixes run() {
    for (std::size_t number = 0; number < queries_->size(); ++number) {
      if ((*queries_)[number].is_first_of_site()) visit_site(number);
    }
    for (const auto& [place, read] : reads_) settle(read);
    if (!lineage_->carriers().empty()) follow_recorded_series();
    return std::move(fixes_);
  }

 private:
  /// One use of the label by a reader, which anchors may share among several queries.
  struct Read {
    std::vector<LabelUse> routes;
    Origin origin;
    std::vector<std::size_t> queries;
  };

  void visit_site(std::size_t first) {
    const QuerySite& site = *(*queries_)[first].site;
    Origin all;
    for (std::size_t number = first; number < first + site.queries.size(); ++number) {
      const Origin result = visit_query(number);
      add_readers((*queries_)[number].placed->readers, number, result);
      all |= result;
    }
    for (const LabelReader& reader : site.readers) check_template_query(reader, first);
    const bool is_read = add_readers(site.readers, first, all);
    if (all.ours) check_filled_texts(first);
    if (!all.concerns_us() || (!is_read && !site.joins_queries)) return;
    for (std::size_t at = 1; at < site.queries.size(); ++at) fixes_.link(first, first + at);
    if (site.queries.size() > 1 && all.ours && all.shown) {
      fixes_.doubt(first, {locate(*site.queries.front().node), obstacle(all, *change_), true});
    }
  }

  Origin visit_query(std::size_t number) {
    const Queries::Entry& entry = (*queries_)[number];
    const PlacedQuery& placed = *entry.placed;
    const Trace trace = lineage_->trace(entry);
    if (!trace.uses.empty()) {
      Edits& edits = fix(number, placed.where(trace.uses.front()));
      for (const TextEdit& edit : trace.edits) edits.splice(*placed.node, edit.span, edit.text);
    }
    for (const Trace::Doubt& found : trace.doubts) {
      doubt(number, {placed.where(found.at), found.why, found.latent});
    }
    if (trace.has_variable_label) check_choices(number);
    return trace.result;
  }

  /// Returns whether any of the readers uses the label.
  bool add_readers(const std::vector<LabelReader>& readers, std::size_t number, Origin origin) {
    const bool is_alias = has((*queries_)[number].site->aliases, change_->label);
    const bool shows_successor = std::ranges::any_of(readers, [&](const LabelReader& reader) {
      return is_column(reader) && reads(reader, change_->successor);
    });
    bool any = false;
    for (const LabelReader& reader : readers) {
      // The panel gives the new column the old name.
      if (is_column(reader) && is_alias && shows_successor) continue;
      for (LabelUse use : find_uses(reader, change_->label)) {
        if (is_column(reader) && (is_alias || shows_successor)) use.certain = false;
        // A chart's users may give a text of their own, which names the label as its default does.
        if (contains(reader.node->text().substr(0, use.part.begin), "| default \"{{"))
          use.certain = false;
        const Node* node = use.in_key ? use.node : &use.node->resolved();
        const auto [place, is_new] =
            places_.emplace(std::tuple{node, use.in_key, use.part}, places_.size());
        Read& read = reads_[place->second];
        read.routes.push_back(use);
        read.origin |= origin;
        read.queries.push_back(number);
        any = true;
      }
    }
    return any;
  }

  void settle(const Read& read) {
    if (!read.origin.concerns_us()) return;
    const std::size_t number = read.queries.front();
    for (const std::size_t other : read.queries) fixes_.link(number, other);
    const Location where = read.routes.front().where();
    std::string why = obstacle(read.origin, *change_);
    if (why.empty() && !std::ranges::all_of(read.routes, &LabelUse::certain)) {
      why = fmt::format("{} may name the query's label here; if it does, write {}", change_->label,
                        change_->successor);
    }
    if (!why.empty()) {
      doubt(number, {where, std::move(why)});
      return;
    }
    Edits& edits = fix(number, where);
    for (const LabelUse& use : read.routes) use.rename(edits, change_->successor);
  }

  /// A chart may take an alert's labels and annotations from its values or from named templates.
  void check_filled_texts(std::size_t number) {
    const Location site = locate_value(*(*queries_)[number].site->node);
    const std::string_view path = site.source->path();
    const std::size_t chart_end = path.rfind("templates/");
    if (chart_end == npos || !is_filled_by_chart(*(*queries_)[number].site->node)) return;
    for (const Queries::InFile& file : queries_->files()) {
      if (!file.indexed->path().starts_with(path.substr(0, chart_end))) continue;
      if (const std::optional<Location> use = find_stray_template(file, change_->label)) {
        doubt(number, {*use, blind_use_message(*rule_, *change_)});
      }
    }
  }

  void check_template_query(const LabelReader& reader, std::size_t number) {
    const std::string_view text = reader.node->text();
    if (reader.form != LabelReader::Form::Template || !runs_query(text)) return;
    for (const std::string_view word : metric_words(text)) {
      const Span part = span_of(word, text);
      if (!lineage_->carries(word) || !uses_label_near(text, part, change_->label)) continue;
      doubt(number, {locate(*reader.node, part),
                     fmt::format("a template runs a query of its own with {}", change_->label)});
    }
  }

  void check_choices(std::size_t number) {
    const Queries::InFile* file = (*queries_)[number].file;
    const auto [first, is_new] = first_with_variable_.emplace(file, number);
    for (const Node* choices : file->found.choices) {
      for (const Span name : find_name(choices->text(), change_->label)) {
        fixes_.link(number, first->second);
        if (!is_new) return;
        doubt(number, {locate(*choices, name),
                       fmt::format("a variable can put {} into a query", change_->label)});
      }
    }
  }

  void follow_recorded_series() {
    fixes_.link_recording_rules(*lineage_);
    for (const auto& [name, series] : lineage_->carriers()) {
      const Node& record = (*queries_)[series.rules.front()].site->record();
      if (record.is_literal()) continue;
      doubt(series.rules.front(),
            {locate_value(record), "a template names the series, so its users cannot be found",
             true});
    }
    for (const Queries::InFile& file : queries_->files()) {
      if (!file.indexed->skip_reason.empty()) continue;
      for (const UnplacedUse& use : find_unplaced_uses(file, *lineage_)) {
        fixes_.doubt(use.series->rules.front(),
                     {use.where,
                      fmt::format("a recorded series that loses {} is used outside any query "
                                  "that can be followed",
                                  change_->label),
                      !use.uses_label});
      }
    }
  }

  Edits& fix(std::size_t number, Location where) {
    if (checked_.insert(number).second) check_ownership(number, where);
    return fixes_.fix(number, where, message_);
  }

  void doubt(std::size_t number, LinkedFixes::Doubt doubt) {
    if (!is_users_own(number)) fixes_.doubt(number, std::move(doubt));
  }

  void check_ownership(std::size_t number, Location where) {
    const std::string& label = change_->label;
    if (ownership_.set_in != nullptr) {
      fixes_.doubt(number, {where,
                            fmt::format("{} may be the label of that name that {} sets", label,
                                        ownership_.set_in->path()),
                            false, is_users_own(number) ? Level::Note : Level::Manual});
    } else if (names(number, std::string(kExported) + label) ||
               (ownership_.is_common && names(number, change_->successor))) {
      fixes_.doubt(number, {where, fmt::format("{} is used beside the label that replaces it, so "
                                               "it may be a label of your own",
                                               label)});
    } else if (label.starts_with(kExported) && !ownership_.is_common &&
               names(number, label.substr(kExported.size()))) {
      // Afterwards the user's label would look like the metric's, and be renamed in its turn.
      fixes_.doubt(number, {where, fmt::format("{} is used beside a label of your own", label)});
    }
  }

  /// The repository sets the label, and the query gets the metric's by another name.
  bool is_users_own(std::size_t number) {
    return ownership_.set_in != nullptr && (names(number, change_->successor) ||
                                            names(number, std::string(kExported) + change_->label));
  }

  /// Whether the query or one of its readers names the label.
  bool names(std::size_t number, std::string_view label) {
    const auto& [file, site, placed] = (*queries_)[number];
    const auto is_reader = [&](const LabelReader& reader) { return reads(reader, label); };
    const auto [by_site, is_new] = site_reads_.emplace(std::pair{site, std::string(label)}, false);
    if (is_new) by_site->second = std::ranges::any_of(site->readers, is_reader);
    return by_site->second || (placed->query && placed->query->names_label(label)) ||
           std::ranges::any_of(placed->readers, is_reader);
  }

  const Rule* rule_;
  const Queries* queries_;
  const Lineage* lineage_;
  const LabelChange* change_;
  Ownership ownership_;
  LinkedFixes fixes_;
  std::string message_;
  /// Numbered as they are met, so that findings do not depend on addresses.
  std::map<std::tuple<const Node*, bool, Span>, std::size_t> places_;
  std::map<std::size_t, Read> reads_;
  std::map<const Queries::InFile*, std::size_t> first_with_variable_;
  std::map<std::pair<const QuerySite*, std::string>, bool> site_reads_;
  std::set<std::size_t> checked_;
};

}  // namespace

std::string blind_use_message(const Rule& rule, const LabelChange& change) {
  return fmt::format(
      "this setting uses the label {}, which some metrics lose in {}; if it is meant for their "
      "series or alerts, write {} here",
      change.label, rule.breaks.text(), change.successor);
}

void rename_label(const Rule& rule, const Queries& queries, const Lineage& lineage,
                  Ownership ownership, std::string_view note, DiagnosticSink& report) {
  Renamer(rule, queries, lineage, ownership).run().publish(report, note);
}

}  // namespace migrate
