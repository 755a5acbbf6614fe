#include "transforms/views/metrics/label_reader.hpp"

#include <algorithm>
#include <string>

#include "transforms/core/text.hpp"

namespace migrate {
namespace {

enum class Reading : std::uint8_t { No, Maybe, Yes };

/// The text on either side of a name.
struct ReaderContext {
  std::string_view before;
  std::string_view after;
};

Reading yes_if(bool condition) { return condition ? Reading::Yes : Reading::No; }

std::string_view strip_end(std::string_view text, std::string_view characters) {
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

/// What the name is looked up in: `a` for `a.name`, `a["name"]` and `index a "name"`.
std::string_view holder_before(std::string_view before) {
  const std::string_view holder = strip_end(before, ".[\\\"'` ");
  return strip_end(before, " ").size() == holder.size() ? std::string_view{} : holder;
}

/// What a template does that makes `.Labels` and `.name` hard to follow.
struct TemplateHabits {
  explicit TemplateHabits(std::string_view text)
      : queries(runs_query(text)),
        rebinds_labels(contains(text, "with $labels ") || contains(text, "with .Labels ") ||
                       contains(text, "with $labels}") || contains(text, "= $labels ")) {}

  bool queries;
  bool rebinds_labels;
};

Reading read_template(ReaderContext around, TemplateHabits habits) {
  const std::string_view holder = holder_before(around.before);
  if (holder.ends_with("$labels")) return Reading::Yes;
  if (holder.ends_with(".Labels")) return habits.queries ? Reading::Maybe : Reading::Yes;
  return habits.rebinds_labels && !holder.empty() ? Reading::Maybe : Reading::No;
}

Reading read_notification(ReaderContext around) {
  const std::string_view holder = holder_before(around.before);
  return yes_if(holder.ends_with(".Labels") || holder.ends_with(".CommonLabels") ||
                holder.ends_with(".GroupLabels"));
}

Reading read_legend(ReaderContext around) {
  const std::string_view before = strip_end(around.before, " ");
  // Helm writes Grafana's braces as {{ "{{" }}.
  const bool escaped = before.ends_with("}}") && strip_end(before, "}- \\\"`").ends_with("{{");
  return yes_if(escaped || before.ends_with("{{"));
}

Reading read_link(ReaderContext around) {
  const std::string_view holder = holder_before(around.before);
  return yes_if(holder.ends_with("__field.labels") || holder.ends_with("__data.fields") ||
                holder.ends_with("__series.labels"));
}

Reading read_field(ReaderContext around) {
  const auto [before, after] = around;
  if (before == "/^" && after == "$/") return Reading::Yes;
  // Joins number the columns that repeat, and reductions add their name in parentheses.
  const bool derived = after.starts_with(" (") || (after.size() == 2 && is_digit(after[1]));
  if (before.empty() && (after.empty() || derived)) return Reading::Yes;
  const bool in_prose = before.ends_with(' ') || after.starts_with(' ');
  return in_prose && !after.starts_with('=') ? Reading::No : Reading::Maybe;
}

Reading read_names(ReaderContext around) {
  const std::string_view before = strip_end(around.before, " \"'");
  return yes_if(!before.ends_with('=') && !before.ends_with('~'));
}

Reading read(LabelReader::Form form, ReaderContext around, TemplateHabits habits) {
  const bool whole = around.before.empty() && around.after.empty();
  switch (form) {
    case LabelReader::Form::Template:
      return read_template(around, habits);
    case LabelReader::Form::Notification:
      return read_notification(around);
    case LabelReader::Form::Legend:
      return read_legend(around);
    case LabelReader::Form::Link:
      return read_link(around);
    case LabelReader::Form::Field:
    case LabelReader::Form::FieldKey:
      return read_field(around);
    case LabelReader::Form::Key:
      return yes_if(whole);
    case LabelReader::Form::Names:
      return read_names(around);
    case LabelReader::Form::SeriesRegex:
      return yes_if(around.after.starts_with('=') || around.after.starts_with("\\="));
    case LabelReader::Form::Unknown:
      break;
  }
  return whole ? Reading::Maybe : Reading::No;
}

}  // namespace

Location LabelUse::where() const { return in_key ? locate(*node) : locate(*node, part); }

void LabelUse::rename(Edits& edits, std::string_view label) const {
  if (in_key) {
    edits.rename(*node, apply_edits(node->key(), {{part, std::string(label)}}));
  } else {
    edits.splice(*node, part, label);
  }
}

std::vector<LabelUse> find_uses(const LabelReader& reader, std::string_view label) {
  const bool in_key =
      reader.form == LabelReader::Form::FieldKey || reader.form == LabelReader::Form::Key;
  const std::string_view text = in_key ? reader.node->key() : reader.node->text();
  const std::vector<Span> parts = find_name(text, label);
  if (parts.empty()) return {};

  const TemplateHabits habits(text);
  std::vector<LabelUse> uses;
  for (const Span part : parts) {
    const Reading reading =
        read(reader.form, {text.substr(0, part.begin), text.substr(part.end)}, habits);
    if (reading != Reading::No)
      uses.push_back({reader.node, part, in_key, reading == Reading::Yes});
  }
  return uses;
}

bool runs_query(std::string_view text) {
  return std::ranges::any_of(find_name(text, "query"), [&](Span word) {
    const std::string_view before = strip_end(text.substr(0, word.begin), " -");
    return before.ends_with('|') || before.ends_with("{{") || before.ends_with(":=") ||
           before.ends_with('(') || before.ends_with("range") || before.ends_with("with");
  });
}

std::vector<Span> find_name(std::string_view text, std::string_view name) {
  std::vector<Span> found = find_word(text, name, "-");
  std::erase_if(found, [&](Span span) {
    const std::string_view before = text.substr(0, span.begin);
    return before.ends_with('$') || before.ends_with("${") || before.ends_with("[[");
  });
  return found;
}

}  // namespace migrate
