#include "transforms/passes/templates/content.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <optional>

#include "transforms/core/text.hpp"
#include "transforms/syntax/gotemplate/pipeline.hpp"
#include "transforms/syntax/tree/template_actions.hpp"
#include "transforms/views/templates/chart_values.hpp"

namespace migrate {
namespace {

using Form = gotemplate::Printed::Form;

std::string all_of(const std::vector<std::string>& terms) {
  return terms.size() == 1 ? terms.front() : fmt::format("(and {})", fmt::join(terms, " "));
}

/// A term from inside a block as it reads outside, if it can be said there.
std::optional<std::string> lifted(const std::string& term, const gotemplate::Head& head) {
  if (!head.moves_the_dot() && head.variables.empty()) return term;
  const bool is_printed = term.starts_with("(cat ");
  const std::string_view value =
      is_printed ? gotemplate::without_parentheses(term).substr(4) : std::string_view(term);
  if (!gotemplate::is_reference(value)) return {};
  if (value.starts_with("$.")) return term;
  if (head.keyword != "with" || !value.starts_with('.') || !gotemplate::is_reference(head.value))
    return {};
  const std::string whole = (head.value == "." ? "" : head.value) + std::string(value);
  return is_printed ? "(cat " + whole + ')' : whole;
}

Content content_of_block(const Region& region, const Action& opener,
                         const std::vector<ContentPart>& parts) {
  Content block;
  std::vector<std::string> passed;
  bool are_all_sure = true;
  for (Branch branch = &opener; branch != nullptr && branch->role != Action::Role::Close;
       branch = branch->next) {
    std::vector<ContentPart> inside = parts;
    std::erase_if(inside, [&](const ContentPart& part) { return !encloses(branch, part.branch); });
    const Content inner = content_of_parts(region, branch, inside);
    const gotemplate::Head head(branch->span.of(region.text));
    are_all_sure &= inner.is_sure;
    if (head.keyword.empty() && are_all_sure) return Content::sure();
    // While every earlier branch has content too, it does not matter which of them renders.
    std::vector<std::string> reached = are_all_sure ? std::vector<std::string>() : passed;
    if (!head.keyword.empty()) reached.push_back(head.value);
    if (inner.is_sure) block.add({.terms = {all_of(reached)}});
    block.is_unknown |= !inner.is_sure && inner.is_unknown;
    for (const std::string& term : inner.is_sure ? std::vector<std::string>() : inner.terms) {
      const std::optional<std::string> outside = lifted(term, head);
      std::vector<std::string> both = reached;
      both.push_back(outside.value_or(""));
      block.add({.is_unknown = !outside, .terms = {all_of(both)}});
    }
    passed.push_back("(not " + head.value + ')');
  }
  return block;
}

/// The start of a pipeline whose functions give an empty text only for an empty text.
std::string_view before_text_functions(std::string_view value) {
  std::vector<std::string_view> commands =
      gotemplate::commands_of(gotemplate::without_parentheses(value));
  while (!commands.empty() &&
         one_of(commands.back(), {"toString", "lower", "upper", "title", "trim", "b64enc"}))
    commands.pop_back();
  return commands.size() == 1 ? commands.front() : value;
}

Content content_of_data(const Region& region, std::size_t offset, const std::string& value) {
  if (is_checked(region, offset, value)) return Content::sure();
  return {.terms = {value}, .otherwise = Content::Otherwise::Empty};
}

}  // namespace

void Content::add(const Content& other) {
  is_sure |= other.is_sure;
  is_unknown |= other.is_unknown;
  for (const std::string& term : other.terms) {
    if (!has(terms, term)) terms.push_back(term);
  }
}

std::string Content::condition() const {
  if (terms.size() == 1) return std::string(gotemplate::without_parentheses(terms.front()));
  return fmt::format("or {}", fmt::join(terms, " "));
}

Content content_of_parts(const Region& region, Branch base, const std::vector<ContentPart>& parts) {
  Content content;
  std::map<const Action*, std::vector<ContentPart>> by_block;
  for (const ContentPart& part : parts) {
    if (encloses(part.branch, base) || !encloses(base, part.branch)) {
      content.add(part.content);
    } else {
      by_block[step_towards(base, part.branch)->opener].push_back(part);
    }
  }
  for (const auto& [opener, inside] : by_block) {
    if (!content.is_sure) content.add(content_of_block(region, *opener, inside));
  }
  return content;
}

Content content_of_output(const Region& region, const Action& action) {
  const std::string_view code = action.span.of(region.text);
  if (action.role != Action::Role::Lines || !code.starts_with("{{")) return Content::sure();
  const gotemplate::Printed printed(code);
  if (printed.form == Form::Data) return content_of_data(region, action.span.begin, printed.value);
  const bool is_from_values = gotemplate::is_reference(printed.value) || contains(code, "tpl ");
  if (!is_from_values || is_checked(region, action.span.begin, printed.value))
    return Content::sure();
  return {.terms = {"(cat " + printed.value + ')'}, .otherwise = Content::Otherwise::Null};
}

Content content_of_scalar(const Node& scalar, bool is_zero_empty) {
  const Region& region = *scalar.region;
  if (scalar.style > Style::DoubleQuoted || scalar.template_filled ||
      !gotemplate::is_one_action(scalar.text()))
    return Content::sure();
  const gotemplate::Printed printed(scalar.text());
  if (printed.form == Form::Data && scalar.style == Style::Plain)
    return content_of_data(region, scalar.content, printed.value);
  if (is_checked(region, scalar.content, printed.value)) return Content::sure();
  const bool is_quoted = scalar.style != Style::Plain || printed.form == Form::Quoted;
  if (contains(printed.value, "default \"\""))
    return {.terms = {printed.value},
            .otherwise = is_quoted ? Content::Otherwise::Empty : Content::Otherwise::Null};
  for (const Node* value :
       values_of(region, scalar.content, before_text_functions(printed.value))) {
    const bool is_false = value->is_scalar() ? is_zero_empty && value->text() == "0"
                                             : *value && value->size() == 0 && !is_quoted;
    if (is_false) return {.terms = {printed.value}, .otherwise = Content::Otherwise::Empty};
    if (*value && !value->is_null() && !(value->is_scalar() && value->text().empty())) continue;
    // `cat` is true for 0 and false too, which are content here.
    return {.terms = {"(cat " + printed.value + ')'},
            .otherwise = is_quoted ? Content::Otherwise::Empty : Content::Otherwise::Null};
  }
  return Content::sure();
}

}  // namespace migrate
