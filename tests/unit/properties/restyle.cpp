#include "tests/unit/properties/restyle.hpp"

#include <yaml-cpp/yaml.h>

#include "tests/support/cases.hpp"
#include "transforms/core/text.hpp"
#include "transforms/syntax/tree/yaml_scalar.hpp"

namespace migrate::test {
namespace {

struct Child {
  std::string key;
  /// By reference, since assigning one YAML::Node to another changes the document.
  std::shared_ptr<YAML::Node> value;
  /// Its path, without list positions.
  std::string name;
};

std::vector<Child> children_of(const Child& parent) {
  std::vector<Child> children;
  const bool is_map = parent.value->IsMap();
  for (const auto& entry : *parent.value) {
    const std::string key = is_map ? entry.first.Scalar() : "";
    children.push_back({key, std::make_shared<YAML::Node>(is_map ? entry.second : entry),

                        parent.name + '/' + key});
  }
  return children;
}

std::vector<Child> documents_of(const std::string& text) {
  std::vector<Child> documents;
  for (const YAML::Node& document : YAML::LoadAll(text)) {
    if (document.IsNull()) continue;
    documents.push_back({"", std::make_shared<YAML::Node>(document)});
  }
  return documents;
}

std::string path_and_value(const Child& child) { return child.name + '=' + child.value->Scalar(); }

void count_below(const Child& parent, std::map<std::string, int>& counts) {
  for (const Child& child : children_of(parent)) {
    ++counts[child.name];
    if (child.value->IsScalar()) ++counts[path_and_value(child)];
    count_below(child, counts);
  }
}

class Restyler {
 public:
  explicit Restyler(Dice& dice)
      : dice_(dice),
        step_(dice.pick<std::size_t>({2, 2, 3, 4})),
        list_step_(dice.pick<std::size_t>({0, step_})),
        flow_rarity_(dice.pick<std::size_t>({3, 10, 1000})) {}

  Restyled run(const std::string& text) && {
    for (const Child& document : documents_of(text)) {
      if (!result_.text.empty() || dice_.one_in(3)) result_.text += "---\n";
      const bool is_block = document.value->size() > 0 && !dice_.one_in(flow_rarity_ * 2);
      result_.text += is_block ? block(document, 0) : flow(document, 0, dice_.one_in(2)) + '\n';
    }
    if (dice_.one_in(3)) result_.text = replace_all(result_.text, "\n", "\r\n");
    return std::move(result_);
  }

 private:
  std::string comment(const std::string& before, const std::string& after) {
    if (!dice_.one_in(5)) return "";
    const std::string text = "# nøte " + std::to_string(result_.comments.size()) + " ✓";
    result_.comments.push_back({text, owners_});
    return before + text + after;
  }

  std::string anchor() { return dice_.one_in(25) ? "&a" + std::to_string(anchors_++) : ""; }

  std::string quoted(const std::string& value, bool in_flow, std::size_t rarity) {
    const bool may_be_plain = is_plain_safe(value, in_flow) && !reads_as_non_string(value);
    if (may_be_plain && !dice_.one_in(rarity)) return value;
    if (dice_.one_in(2) && !contains(value, "\n")) {
      return '\'' + escape(value, Quoting::YamlSingle) + '\'';
    }
    return '"' + escape(value, Quoting::Double) + '"';
  }

  std::vector<Child> shuffled_children(const Child& parent) {
    std::vector<Child> children = children_of(parent);
    if (parent.value->IsMap() && dice_.one_in(2)) dice_.shuffle(children);
    return children;
  }

  std::string flow(const Child& parent, std::size_t column, bool has_lines) {
    const YAML::Node& node = *parent.value;
    if (node.IsNull()) return "null";
    if (node.IsScalar()) {
      const bool is_typed = node.Tag() == "?" && reads_as_non_string(node.Scalar());
      return is_typed ? node.Scalar() : quoted(node.Scalar(), true, 3);
    }
    const std::string margin(column + step_, ' ');
    std::string text;
    std::size_t left = node.size();
    for (const Child& child : shuffled_children(parent)) {
      if (has_lines) text += '\n' + margin + comment("", '\n' + margin);
      owners_.push_back(child.name);
      if (node.IsMap()) text += quoted(child.key, true, 20) + ": ";
      text += flow(child, column + step_, has_lines && !dice_.one_in(3));
      if (--left > 0 || (has_lines && dice_.one_in(4))) text += has_lines ? "," : ", ";
      if (has_lines) text += comment(" ", "");
      owners_.pop_back();
    }
    if (has_lines && !text.empty()) text += '\n' + std::string(column, ' ');
    return node.IsMap() ? '{' + text + '}' : '[' + text + ']';
  }

  std::string literal(const std::string& value, std::size_t column) {
    std::string text = (value.ends_with('\n') ? " |" : " |-") + comment(" ", "") + '\n';
    for (const std::string_view line : split(trim(value), '\n')) {
      text.append(line.empty() ? 0 : column, ' ').append(line) += '\n';
    }
    return text;
  }

  /// What follows the colon or the dash.
  std::string block_value(const Child& child, std::size_t column, bool is_item) {
    const YAML::Node& node = *child.value;
    const std::string name = anchor();
    std::string text = name.empty() ? "" : ' ' + name;
    if (node.IsScalar() && contains(node.Scalar(), "\n") && !is_space(node.Scalar().front()) &&
        trim(node.Scalar()).size() + (node.Scalar().ends_with('\n') ? 1 : 0) ==
            node.Scalar().size() &&
        !dice_.one_in(4)) {
      return text + literal(node.Scalar(), column + step_);
    }
    if (node.size() == 0 || dice_.one_in(flow_rarity_)) {
      if (!node.IsNull() || dice_.one_in(2)) text += ' ' + flow(child, column + 1, dice_.one_in(2));
      return text + comment("  ", "") + '\n';
    }
    if (is_item && name.empty() && !dice_.one_in(10)) {
      return block(child, column + step_, false).substr(column + 1);
    }
    text += comment(" ", "") + '\n';
    return text + block(child, column + (node.IsMap() || is_item ? step_ : list_step_));
  }

  std::string block(const Child& parent, std::size_t column, bool starts_a_line = true) {
    const std::string margin(column, ' ');
    const bool is_map = parent.value->IsMap();
    std::string text;
    for (const Child& child : shuffled_children(parent)) {
      if (std::exchange(starts_a_line, true)) text += comment(margin, "\n");
      owners_.push_back(child.name);
      std::string entry = is_map ? quoted(child.key, false, 20) + ':' : "-";
      entry += block_value(child, column, !is_map);
      if (is_map && child.value->IsScalar() && next_line(entry, 0) == entry.size()) {
        result_.lines[path_and_value(child)] = trim(entry);
      }
      owners_.pop_back();
      text.append(margin).append(entry).append(dice_.one_in(20) ? "\n" : "");
    }
    return text;
  }

  Dice& dice_;
  std::size_t step_;
  std::size_t list_step_;
  std::size_t flow_rarity_;
  std::size_t anchors_ = 0;
  std::vector<std::string> owners_;
  Restyled result_;
};

}  // namespace

bool can_restyle(const std::string& text) {
  for (const char* sign : {"{{", "{%", "${", "#@", "karmada-migrate:", ": &", "- &", ": !"}) {
    if (contains(text, sign)) return false;
  }
  return !as_data(text).empty();
}

Restyled restyle(const std::string& text, Dice& dice) { return Restyler(dice).run(text); }

std::map<std::string, int> count_entries(const std::string& text) {
  std::map<std::string, int> counts;
  for (const Child& document : documents_of(text)) count_below(document, counts);
  return counts;
}

}  // namespace migrate::test
