#include "transforms/diff/secret_places.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "transforms/core/sorted_spans.hpp"
#include "transforms/core/text.hpp"
#include "transforms/core/word_set.hpp"
#include "transforms/diff/outline.hpp"

namespace migrate::diff {
namespace {

/// A name that holds one of these is looked at. Five letters or more keep the scan fast.
const WordSet& telling_words() {
  static const WordSet words(
      {"passw",       "passp",         "-pass",          " pass",          "-pwd:",
       "-pwd=",       "token",         "secret",         "credential",     "authorization",
       "apikey",      "api-key",       "accesskey",      "access-key",     "privatekey",
       "private-key", "encryptionkey", "encryption-key", "certificatekey", "certificate-key",
       "keydata",     "key-data",      "from-literal",   "stringdata",     "set-sensitive",
       "/data",       "/env/"});
  return words;
}

/// Whether a name such as `secretName` or `token-ttl` says where a secret is or how it is handled.
bool names_a_reference(std::string_view name) {
  const std::string folded = lowercase(name);
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{
          "name",     "namespace",  "ref",         "refs",           "kind",   "apiversion",
          "file",     "path",       "dir",         "type",           "ttl",    "seconds",
          "endpoint", "selector",   "pullsecrets", "existingsecret", "passed", "passes",
          "passing",  "passthrough"},
      [&](std::string_view ending) { return folded.ends_with(ending); });
}

/// Whether a value is empty, a switch, or one variable or template action.
bool holds_nothing_secret(std::string_view value) {
  const auto strip = [&](std::string_view first, std::string_view last) {
    value.remove_prefix(std::min(value.find_first_not_of(first), value.size()));
    value = value.substr(0, value.find_last_not_of(last) + 1);
  };
  strip("\"' ", "\"', \\\r\n");
  if (value.starts_with("{{")) return value.find_first_of("\"'`}") + 2 == value.size();
  if (!value.starts_with('$')) return one_of(value, {"", "true", "false", "null", "{}", "[]"});
  strip("${(", "})");
  return value.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789") == npos;
}

class SecretFinder {
 public:
  SecretFinder(std::string_view text, bool with_environment)
      : text_(text), outline_(text), with_environment_(with_environment) {}

  std::vector<Span> find() {
    std::vector<WordSet::Match> matches = telling_words().find_all(text_);
    std::ranges::sort(matches, {}, &WordSet::Match::span);
    mentions_secret_ = std::ranges::any_of(
        matches, [&](const WordSet::Match& match) { return match.span.of(text_) == "Secret"; });
    Span name;
    for (const WordSet::Match& match : matches) {
      const std::size_t inside = match.span.begin + 1;
      if (inside < name.end || (!places_.empty() && places_.back().contains(inside))) continue;
      name = outline_.name_at(inside);
      look_at(name);
      if (outline_.is_exhausted()) break;
    }
    if (with_environment_) add_entries({{0, text_.size()}}, "env", Keep::References);
    // Only a text that is made to be slow gets this far, and all of it is then hidden.
    if (outline_.is_exhausted()) return {{0, text_.size()}};
    add_private_keys();
    add_url_passwords();
    join_overlapping(places_);
    return std::move(places_);
  }

 private:
  /// Which of the entries below a secret's key stay readable.
  enum class Keep : std::uint8_t { Nothing, References };

  void look_at(Span name) {
    const std::string_view word = name.of(text_);
    const std::string key = lowercase(outline_.key_of_value(name.begin));
    if (word.ends_with(".Secret") && char_at(text_, name.end) == '{') {
      add_beside(name, "data");
    } else if (key == "kind" && one_of(word, {"Secret", "SecretGenerator"})) {
      add_beside(name, word == "Secret" ? "data" : "literals");
    } else if (word == "secretGenerator") {
      add_entries({outline_.entry_at(name)}, "literals", Keep::Nothing);
    } else if (word.starts_with("kubernetes_secret") || word == "set_sensitive") {
      add_entries({outline_.entry_at(name)}, word[0] == 'k' ? "data" : "value", Keep::Nothing);
    } else if (word.starts_with("/data") || word.starts_with("/stringData")) {
      if (key == "path" && (mentions_secret_ || word[1] == 's')) add_beside(name, "value");
    } else if (contains(word, "/env/") || contains(word, "/data")) {
      if (key == "path" && with_environment_) add_beside(name, "value");
    } else if (!names_a_reference(word)) {
      add_value(name, equal_ignoring_case(word, "stringData") ? Keep::Nothing : Keep::References);
      // As in `{name: TOKEN, value: ...}`, or a JSON patch.
      if (one_of(key, {"name", "path"})) add_beside(name, "value");
    }
  }

  /// The value of `key` in the map that has `value` as the value of another key.
  void add_beside(Span value, std::string_view key) {
    const std::size_t column = outline_.column_of_key(value.begin);
    std::size_t& searched_to = searched_to_[{key, column}];
    if (value.begin < searched_to) return;
    const Span map = outline_.map_around(value.begin);
    searched_to = map.end;
    add_entries({map, column}, key, key == "value" ? Keep::References : Keep::Nothing);
  }

  /// Where to look for keys. Without a column, they count at any depth.
  struct Area {
    Span span;
    std::size_t column = npos;
  };

  void add_entries(Area area, std::string_view key, Keep keep) {
    const std::string folded = lowercase(area.span.of(text_));
    for (std::size_t at = folded.find(key); at != npos && !outline_.is_exhausted();
         at = folded.find(key, at + 1)) {
      const Span name = Span(at, at + key.size()).shifted(area.span.begin);
      const bool follows_escape = char_at(folded, at - 2) == '\\';
      if (is_identifier(char_at(folded, at - 1)) && !follows_escape) continue;
      const std::size_t column = outline_.column_of(name.begin);
      if (area.column != npos && column != npos && column != area.column) continue;
      at = std::max(at, add_value(name, keep) - area.span.begin - 1);
    }
  }

  /// Returns the end of the value, or of the name if it has none.
  std::size_t add_value(Span name, Keep keep) {
    const Span value = outline_.value_of(name);
    if (value.empty()) return name.end;
    if (!outline_.opens_block(value.begin)) {
      add(value);
      return value.end;
    }
    for (std::size_t line = next_line(text_, value.begin);
         line < value.end && !outline_.is_exhausted();) {
      const Span key = outline_.key_of_line(line);
      Span rest = key.empty() ? Span(skip_blanks(text_, line), line_end(text_, line))
                              : outline_.value_of(key);
      if (!key.empty() && (rest.empty() || outline_.opens_block(rest.begin))) {
        rest = {key.end, key.end};
      }
      if (keep == Keep::Nothing || !names_a_reference(key.of(text_))) add(rest);
      line = next_line(text_, rest.end);
    }
    return value.end;
  }

  void add(Span value) {
    if (!holds_nothing_secret(value.of(text_))) places_.push_back(value);
  }

  void add_private_keys() {
    constexpr std::string_view kArmour = "PRIVATE KEY";
    for (std::size_t at = text_.find(kArmour); at != npos; at = text_.find(kArmour, at)) {
      const std::size_t body = text_.find_first_not_of("- BLOCK", at + kArmour.size());
      const bool is_end = contains(Span(at - std::min<std::size_t>(at, 20), at).of(text_), "-END");
      at = std::min(body, text_.size());
      if (is_end || text_[at - 1] != '-') continue;
      at = std::min(text_.find("-----END", at), text_.size());
      const std::string_view key = trim(Span(std::min(body, at), at).of(text_));
      if (!key.empty()) places_.push_back(span_of(key, text_));
    }
    // `-----BEGIN` in base64, as kubeconfigs and chart values hold keys; and a key of age.
    for (const std::string_view start : {"LS0tLS1CRUdJTi", "AGE-SECRET-KEY-"}) {
      for (std::size_t at = text_.find(start); at != npos; at = text_.find(start, at)) {
        const std::size_t begin = std::exchange(at, outline_.end_of_base64(at + start.size()));
        places_.emplace_back(begin, at);
      }
    }
  }

  void add_url_passwords() {
    for (std::size_t at = text_.find('@'); at != npos; at = text_.find('@', at + 1)) {
      const std::size_t slash = at == 0 ? npos : text_.find_last_of("/@ \n", at - 1);
      if (slash == npos || !text_.substr(0, slash + 1).ends_with("://")) continue;
      // Without a colon, what looks like a user's name is often a token.
      const std::string_view user = Span(slash + 1, at).of(text_);
      if (user != "git") add({slash + 1 + (user.find(':') + 1), at});
    }
  }

  std::string_view text_;
  Outline outline_;
  bool with_environment_;
  bool mentions_secret_ = false;
  /// For a key and a column, the end of the map that was searched last. No map is searched twice.
  std::map<std::pair<std::string_view, std::size_t>, std::size_t> searched_to_;
  std::vector<Span> places_;
};

}  // namespace

std::vector<Span> find_secret_places(std::string_view text, bool with_environment) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  const std::size_t start = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  std::vector<Span> places = SecretFinder(text.substr(start), with_environment).find();
  for (Span& place : places) place = place.shifted(start);
  return places;
}

}  // namespace migrate::diff
