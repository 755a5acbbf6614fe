#include "transforms/passes/metric/label_flow.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "transforms/core/text.hpp"

namespace migrate {
namespace {

using promql::LabelList;
using promql::Term;

constexpr Origin kMadeByQuery{.foreign = true, .shown = true};

Origin operator|(Origin a, const Origin& b) { return a |= b; }

class Tracer {
 public:
  Tracer(const PlacedQuery& placed, const LabelChange& change, const OriginOf& origin_of)
      : placed_(&placed), change_(&change), origin_of_(&origin_of), label_(change.label) {}

  Trace run(const promql::Query& query) {
    for (const Term& term : query.terms) values_.push_back({&term, flow(term), is_scalar(term)});
    trace_.result = values_.back().origin;
    return std::move(trace_);
  }

 private:
  struct Value {
    const Term* term;
    Origin origin;
    bool is_scalar;
  };

  const Value& operand(const Term& term, std::size_t index) const {
    return values_[term.operands[index]];
  }
  std::string_view text_of(const Term& term, std::size_t index) const {
    return index < term.operands.size() ? operand(term, index).term->name.text : "";
  }

  bool is_scalar(const Term& term) const {
    if (term.kind == Term::Kind::Binary) {
      return operand(term, 0).is_scalar && operand(term, 1).is_scalar;
    }
    // A placeholder on its own is nearly always a threshold.
    const bool is_placeholder = term.kind == Term::Kind::Selector && term.name.templated &&
                                term.matchers.empty() && !is_letter(char_at(term.name.text, 0));
    return term.kind == Term::Kind::Number || is_placeholder || term.is("scalar") ||
           term.is("time") || term.is("pi");
  }

  Origin flow(const Term& term) {
    if (term.kind == Term::Kind::Selector) return select(term);
    if (term.kind == Term::Kind::Aggregation) return aggregate(term);
    if (term.kind == Term::Kind::Binary) return combine(term);
    return term.operands.empty() || term.is("scalar") ? Origin{} : call(term);
  }

  Origin select(const Term& term) {
    Origin origin = (*origin_of_)(term);
    for (const promql::Matcher& matcher : term.matchers) {
      if (matcher.label == label_) origin = use(matcher.label, origin);
    }
    return origin;
  }

  Origin call(const Term& term) {
    if (term.is("label_values")) return list_values(term);
    const Origin origin = operand(term, 0).origin;
    if (term.is("label_replace") || term.is("label_join")) return relabel(term, origin);
    if (term.is("sort_by_label") || term.is("sort_by_label_desc")) {
      use_arguments(term, 1, term.operands.size(), origin);
      return origin;
    }
    // Their result has no labels but those that the selector spells out.
    const bool is_absence = term.is("absent") || term.is("absent_over_time");
    if (is_absence && !origin.concerns_us() && !origin.shown) return {};
    Origin all;
    for (const std::size_t index : term.operands) {
      if (term.operands.size() == 1 || !values_[index].is_scalar) all |= values_[index].origin;
    }
    return all;
  }

  /// Grafana's `label_values(series, label)`, or `label_values(label)` over all series.
  Origin list_values(const Term& term) {
    const std::size_t last = term.operands.size() - 1;
    const Term any_series{.kind = Term::Kind::Selector, .name = {"{"}};
    use_arguments(term, last, last + 1,
                  last == 0 ? (*origin_of_)(any_series) : operand(term, 0).origin);
    return {};
  }

  Origin relabel(const Term& term, Origin origin) {
    const bool replaces = term.is("label_replace");
    use_arguments(term, 3, replaces ? 4 : term.operands.size(), origin);
    const bool from_label = text_of(term, 3) == label_;
    const std::string_view pattern = text_of(term, 4);
    const bool always = !replaces || one_of(pattern, {".*", "(.*)", "^(.*)$"}) ||
                        (from_label && one_of(pattern, {"(.+)", "^(.+)$"})) ||
                        (pattern.empty() && text_of(term, 3).empty());
    if (text_of(term, 1) == label_) {
      if (from_label && origin.ours && !always) {
        doubt(text_of(term, 1), fmt::format("label_replace leaves {} as it is on series that its "
                                            "pattern misses, and those lose it",
                                            label_));
      }
      // A series that the pattern misses keeps the label that it came with.
      return always || from_label ? kMadeByQuery : origin | kMadeByQuery;
    }
    const bool copies = from_label && always && one_of(text_of(term, 2), {"$1", "${1}"});
    if (text_of(term, 1) == change_->successor && !copies) origin.parted = origin.ours;
    return origin;
  }

  Origin aggregate(const Term& term) {
    const Origin origin = operand(term, term.operands.size() - 1).origin;
    const Origin grouped = apply_clause(term, origin);
    if (term.is("count_values") && text_of(term, 0) == label_) return kMadeByQuery;
    const bool picks_series =
        term.is("topk") || term.is("bottomk") || term.is("limitk") || term.is("limit_ratio");
    return picks_series ? origin : grouped;
  }

  /// What is left of the label after `by`, `without`, `on` or `ignoring`.
  Origin apply_clause(const Term& term, Origin origin) {
    if (term.clause == Term::Clause::None) return {};
    const bool is_variable = term.labels.is_templated();
    trace_.has_variable_label |= is_variable && origin.ours;
    if (term.clause == Term::Clause::Only) {
      if (term.labels.has(label_)) return use_in(term.labels, origin);
      return is_variable ? origin : Origin{};
    }
    const bool drops_successor = term.labels.has(change_->successor);
    const promql::Word* word = term.labels.find(label_);
    if (word == nullptr) {
      origin.parted |= drops_successor && origin.ours;
      return origin;
    }
    if (drops_successor) return {};
    if (!change_->overlaps || !origin.ours) {
      use(word->text, origin);
    } else {
      doubt(word->text, fmt::format("dropping {} leaves {}, which keeps the series apart; dropping "
                                    "that instead would merge them",
                                    label_, change_->successor));
    }
    return {};
  }

  Origin combine(const Term& term) {
    const Value& left = operand(term, 0);
    const Value& right = operand(term, 1);
    if (term.clause == Term::Clause::None && (left.is_scalar || right.is_scalar)) {
      return right.is_scalar ? left.origin : right.origin;
    }
    const Origin matched = match(term, left.origin, right.origin);
    if (term.is("or")) return left.origin | right.origin;
    if (term.is("and") || term.is("unless")) return left.origin;
    if (term.group == Term::Group::None) return matched.concerns_us() ? matched : left_of(term);
    const bool to_left = term.group == Term::Group::Left;
    return include(term, (to_left ? left : right).origin, (to_left ? right : left).origin);
  }

  /// What a one-to-one match keeps of a label that is not ours.
  Origin left_of(const Term& term) const {
    const bool listed = term.labels.has(label_);
    if (listed != (term.clause == Term::Clause::Only)) return {};
    return listed ? kMadeByQuery : operand(term, 0).origin;
  }

  /// Checks the part that the label has in pairing series, and returns what the pairs carry.
  Origin match(const Term& term, const Origin& left, const Origin& right) {
    Origin both = left | right;
    const bool listed = term.labels.has(label_);
    if (listed && term.clause == Term::Clause::Only && left.ours != right.ours) both.foreign = true;
    if (!listed && term.clause != Term::Clause::Only && both.ours && both.foreign) {
      const bool is_union = term.is("or");
      if (both.shown || !is_union) {
        doubt(term.name.text, obstacle(both, *change_), is_union || !both.shown);
      }
    }
    return term.clause == Term::Clause::None ? both : apply_clause(term, both);
  }

  /// A label may not stand in both `on` and `group_left`, so the second place loses it.
  Origin include(const Term& term, const Origin& many, const Origin& one) {
    const bool matches_on = term.clause == Term::Clause::Only;
    const promql::Word* successor = term.included.find(change_->successor);
    if (matches_on && term.labels.has(label_) && many.ours && successor != nullptr) {
      drop(term.included, *successor, nullptr);
    }
    const promql::Word* word = term.included.find(label_);
    if (word == nullptr) return many;
    if (!matches_on || !term.labels.has(change_->successor) || !one.ours) {
      return use_in(term.included, one);
    }
    if (admit(word->text, one)) drop(term.included, *word, nullptr);
    return one;
  }

  void use_arguments(const Term& term, std::size_t first, std::size_t last, const Origin& origin) {
    for (std::size_t index = first; index < last; ++index) {
      if (text_of(term, index) == label_) use(text_of(term, index), origin);
    }
  }

  Origin use_in(const LabelList& list, Origin origin) {
    const promql::Word* successor = list.find(change_->successor);
    for (const promql::Word& word : list.words) {
      if (word.text != label_) continue;
      if (successor == nullptr || !origin.ours) {
        origin = use(word.text, origin);
      } else if (admit(word.text, origin)) {
        drop(list, word, successor);
      }
    }
    return origin;
  }

  Origin use(std::string_view name, Origin origin) {
    if (admit(name, origin)) {
      trace_.edits.push_back({placed_->span(name), std::string(change_->successor)});
    }
    origin.shown |= origin.foreign;
    return origin;
  }

  /// Whether this use of the label is ours alone.
  bool admit(std::string_view name, const Origin& origin) {
    std::string why = obstacle(origin, *change_);
    const bool is_ours = origin.ours && why.empty();
    if (!why.empty()) doubt(name, std::move(why));
    if (is_ours) trace_.uses.push_back(name);
    return is_ours;
  }

  /// Takes the comma on the side of `kept`, so that two rules never claim the same comma.
  void drop(const LabelList& list, const promql::Word& word, const promql::Word* kept) {
    const auto index = static_cast<std::size_t>(&word - list.words.data());
    const Span own = placed_->span(word.written);
    const bool is_last = index + 1 == list.words.size();
    Span gone = own;
    if (kept == nullptr ? !is_last : kept > &word) {
      gone.end = placed_->span(list.words[index + 1].written).begin;
    } else if (index > 0) {
      gone.begin = placed_->span(list.words[index - 1].written).end;
    } else if (const std::string_view text = placed_->node->text();
               char_at(text, skip_blanks(text, own.end)) == ',') {
      gone = {own.begin, skip_blanks(text, own.end) + 1};
    }
    if (gone.of(placed_->node->text()).find_first_of("#{") != npos) {
      doubt(word.text, fmt::format("{} is listed already", change_->successor));
    }
    trace_.edits.push_back({gone, ""});
  }

  void doubt(std::string_view at, std::string why, bool latent = false) {
    trace_.doubts.push_back({at, std::move(why), latent});
  }

  const PlacedQuery* placed_;
  const LabelChange* change_;
  const OriginOf* origin_of_;
  std::string_view label_;
  std::vector<Value> values_;
  Trace trace_;
};

}  // namespace

Origin& Origin::operator|=(const Origin& other) {
  ours |= other.ours;
  foreign |= other.foreign;
  shown |= other.shown;
  unknown |= other.unknown;
  parted |= other.parted;
  return *this;
}

std::string obstacle(const Origin& origin, const LabelChange& change) {
  if (origin.unknown) {
    return fmt::format(
        "the query uses {} on metrics that it does not name in full; write {} there if they are "
        "among those that lose the label",
        change.label, change.successor);
  }
  if (origin.ours && origin.foreign) {
    return fmt::format(
        "the query combines series whose {0} becomes {1} with series that keep {0}; copy one label "
        "to the other with label_replace",
        change.label, change.successor);
  }
  if (origin.parted) {
    return fmt::format(
        "the query drops or overwrites {1} before it uses {0}, so {1} cannot take its place",
        change.label, change.successor);
  }
  return {};
}

Trace trace_label(const PlacedQuery& placed, const LabelChange& change, const OriginOf& origin_of) {
  return placed.query ? Tracer(placed, change, origin_of).run(*placed.query) : Trace{};
}

}  // namespace migrate
