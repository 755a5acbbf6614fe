#include "cmd/cluster/manifest.hpp"

#include <yaml-cpp/emitter.h>

#include <algorithm>

#include "transforms/core/limits.hpp"
#include "transforms/core/text.hpp"

namespace migrate::cli {
namespace {

/// No object's name holds a percent sign.
constexpr std::string_view kLiveSuffix = "%.yaml";

void emit_string(YAML::Emitter& out, const std::string& text) {
  const auto is_control = [](char c) { return c != '\n' && c != '\t' && c >= 0 && c < ' '; };
  const bool is_block =
      contains(text, "\n") && !is_space(text[0]) && std::ranges::none_of(text, is_control);
  const bool reads_as_text =
      (is_letter(text[0]) || text[0] == '/' || text.starts_with("--")) &&
      !one_of(lowercase(text), {"true", "false", "null", "yes", "no", "on", "off", "y", "n"});
  if (is_block) {
    out << YAML::Literal;
  } else if (!reads_as_text) {
    out << YAML::DoubleQuoted;
  }
  out << text;
}

void emit(YAML::Emitter& out, const Json& value, std::size_t depth) {
  if (value.is_string()) return emit_string(out, value.get_ref<const std::string&>());
  // Past the limit the parser refuses the file, so what is cut off here is not taken for clean.
  if (!value.is_structured() || depth > limits::kNesting + 1) {
    out << (value.is_structured() ? "..." : value.dump());
    return;
  }
  if (value.empty()) out << YAML::Flow;
  out << (value.is_object() ? YAML::BeginMap : YAML::BeginSeq);
  for (const auto& [key, child] : value.items()) {
    if (value.is_object() && child.is_null()) continue;
    if (value.is_object()) out << key;
    emit(out, child, depth + 1);
  }
  out << (value.is_object() ? YAML::EndMap : YAML::EndSeq);
}

}  // namespace

std::string yaml_text(const Json& value) {
  YAML::Emitter out;
  emit(out, value, 0);
  return std::string(out.c_str(), out.size()) + '\n';
}

File live_file(const std::string& name, std::string yaml) {
  std::string path = name + std::string(kLiveSuffix);
  const std::size_t length = path.size();
  return {.path = std::move(path), .bytes = std::move(yaml), .named_length = length};
}

std::string live_name(std::string_view path) {
  if (path.ends_with(kLiveSuffix)) path.remove_suffix(kLiveSuffix.size());
  return std::string(path);
}

}  // namespace migrate::cli
