#include "transforms/syntax/parse.hpp"

#include <algorithm>

#include "transforms/core/text.hpp"
#include "transforms/syntax/hcl/parser.hpp"
#include "transforms/syntax/json.hpp"
#include "transforms/syntax/language.hpp"
#include "transforms/syntax/markdown.hpp"
#include "transforms/syntax/shell/output.hpp"
#include "transforms/syntax/shell/parser.hpp"
#include "transforms/syntax/yaml/parser.hpp"

namespace migrate {
namespace {

void parse_whole_text(Region& region) {
  if (region.language == Language::Text) region.comments = find_output(region.text);
  region.roots.push_back(
      &region.source->make_node(region, Kind::Scalar, Style::Verbatim, {0, region.text.size()}));
}

void run_parser(Region& region) {
  try {
    if (region.language == Language::Yaml) {
      parse_yaml(region);
    } else if (region.language == Language::Json) {
      parse_json(region);
    } else if (is_script(region.language)) {
      parse_script(region);
    } else if (region.language == Language::Markdown) {
      parse_markdown(region);
    } else if (region.language == Language::Hcl) {
      parse_hcl(region);
    } else {
      parse_whole_text(region);
    }
  } catch (const SyntaxError& error) {
    region.roots.clear();
    region.aliases.clear();
    if (region.language == Language::Json && !error.past_limit) {
      // Flow-style YAML and templates of JSON look like JSON too.
      region.language = Language::Yaml;
      run_parser(region);
    } else {
      region.error = error;
    }
  }
}

/// Source code holds objects too, as JSON or as a map of strings.
void mark_quoted_snapshots(Region& region, const SpecialKeys& keys) {
  const std::string_view text = region.text;
  for (const std::string_view key : keys.snapshots) {
    for (std::size_t at = text.find(key); at != npos; at = text.find(key, at)) {
      at += key.size();
      const std::size_t open = skip_blanks(text, at + 2);
      if (text.substr(at, 2) != "\":" || char_at(text, open) != '"') continue;
      for (at = open + 1; at < text.size() && text[at] != '"' && text[at] != '\n';)
        at += text[at] == '\\' ? 2 : 1;
      region.comments.emplace_back(open, at);
    }
  }
  std::ranges::sort(region.comments);
}

const Region& parse_with_embedded(Region& region, const SpecialKeys& keys);

void embed_below(const Node& node, const SpecialKeys& keys) {
  Source& source = *node.region->source;
  if (node.kind == Kind::Map || node.kind == Kind::List) {
    for (const Node& child : node) embed_below(child, keys);
  } else if (node.kind != Kind::Scalar) {
    return;
  } else if (has(keys.snapshots, node.key())) {
    Region& snapshot = source.add_region(Language::Text, &node, 0);
    snapshot.comments.emplace_back(0, snapshot.text.size());
  } else if (const auto language = language_in(node);
             language && !has(keys.other_code, node.key())) {
    parse_with_embedded(source.add_region(*language, &node, 0), keys);
  }
}

const Region& parse_with_embedded(Region& region, const SpecialKeys& keys) {
  if (region.depth() > limits::kEmbedding) {
    region.error.emplace(
        0,
        "languages are nested past the limit of " + std::to_string(limits::kEmbedding) + " levels",
        true);
    return region;
  }
  run_parser(region);
  if (region.language == Language::Go || region.language == Language::Text)
    mark_quoted_snapshots(region, keys);
  for (const Node* root : region.roots) embed_below(*root, keys);
  return region;
}

}  // namespace

const Region& parse(Source& source, const SpecialKeys& keys) {
  const Language language = language_of_file(source.path(), source.text());
  return parse_with_embedded(source.add_region(language, nullptr, 0), keys);
}

const Region& parse_as(Source& source, Language language) {
  Region& region = source.add_region(language, nullptr, 0);
  run_parser(region);
  return region;
}

const Region& embed(const Node& scalar, Language language, std::size_t offset) {
  Source& source = *scalar.region->source;
  if (const Region* open = source.region_in(scalar)) return *open;
  return parse_with_embedded(source.add_region(language, &scalar.resolved(), offset), {});
}

std::string_view list_separator(const Node& scalar) {
  const std::string_view text = scalar.text();
  // Terraform and Argo CD hand a `value` to --set.
  const bool is_in_set = scalar.region->language == Language::List
                             ? !text.starts_with('-')
                             : scalar.key() == "value" && contains(text, "\\,");
  return is_in_set ? "\\," : ",";
}

const Node& embed_list(const Node& scalar, std::size_t offset, const std::vector<Span>& pieces,
                       std::vector<const Node*> goes_when_emptied) {
  Source& source = *scalar.region->source;
  const Region* open = source.region_in(scalar);
  if (open != nullptr && open->language == Language::List) return open->root();
  Region& region = source.add_region(Language::List, &scalar.resolved(), offset);
  region.goes_when_emptied = std::move(goes_when_emptied);
  ChildAppender list(source.make_node(region, Kind::List, Style::Flow, {0, region.text.size()}));
  for (const Span span : pieces) {
    list.add(source.make_node(region, Kind::Scalar, Style::Verbatim, span));
  }
  region.roots.push_back(&list.parent());
  return list.parent();
}

}  // namespace migrate
