#include "transforms/views/go/members.hpp"

#include <unordered_map>

#include "transforms/core/text.hpp"

namespace migrate::go {
namespace {

class MemberFinder {
 public:
  explicit MemberFinder(const Code& code)
      : code_(code), tokens_(code.tokens()), origins_(tokens_.size()) {}

  std::vector<Member> run() {
    // A struct may be declared below the code that uses it.
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (!tokens_.opens_members(tokens_.parent(i)) || !tokens_.is_free_name(i)) continue;
      if (is_followed_by_type(i)) fields_[tokens_[i]] = origin_from(i + 1);
    }
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (tokens_.is_free_name(i)) {
        read_free_name(i);
      } else if (tokens_.is_name(i)) {
        read_selector(i);
      } else {
        read_bracket(i);
      }
    }
    return std::move(members_);
  }

 private:
  using Origins = std::unordered_map<std::string_view, const Import*>;

  static const Import* find(const Origins& origins, std::string_view name) {
    const auto found = origins.find(name);
    return found == origins.end() ? nullptr : found->second;
  }

  const Import* origin_at(std::size_t i) const {
    return i < origins_.size() ? origins_[i] : nullptr;
  }

  /// The origin of the type or value that starts at `i`.
  const Import* origin_from(std::size_t i) const {
    constexpr int kLongestPrefix = 8;
    for (int step = 0; step < kLongestPrefix; ++step) {
      if (!one_of(tokens_[i], {"*", "&", "[", "...", "map", "range", "new", "make", "("})) break;
      i = tokens_[i] == "[" ? tokens_.after(i) : i + 1;
    }
    if (const Import* import = code_.import_at(i)) return import;
    const Import* field = tokens_[i + 1] == "." ? find(fields_, tokens_[i + 2]) : nullptr;
    return field != nullptr ? field : find(variables_, tokens_[i]);
  }

  void read_free_name(std::size_t i) {
    const std::size_t parent = tokens_.parent(i);
    if (tokens_[i + 1] == ":" && tokens_[parent] == "{") return add(i, parent);
    const Import* import = code_.import_at(i);
    origins_[i] = import != nullptr ? import : find(variables_, tokens_[i]);

    const std::size_t assignment = tokens_[i + 1] == "," ? i + 3 : i + 1;
    if (tokens_[assignment] == ":=" || (tokens_[i - 1] == "var" && tokens_[i + 1] == "=")) {
      variables_[tokens_[i]] = origin_from(assignment + 1);
    } else if (!tokens_.opens_members(parent) && is_followed_by_type(i)) {
      variables_[tokens_[i]] = origin_from(i + 1);
    }
  }

  bool is_followed_by_type(std::size_t i) const {
    if (tokens_.ends_statement(i) || i + 1 == tokens_.size()) return false;
    const bool spaced = tokens_.span(i).end < tokens_.span(i + 1).begin;
    const bool may_declare = tokens_[i - 1] == "var" || tokens_[tokens_.parent(i)] == "(" ||
                             tokens_.opens_members(tokens_.parent(i));
    return may_declare && spaced &&
           (tokens_.is_name(i + 1) || one_of(tokens_[i + 1], {"*", "[", "..."}));
  }

  void read_selector(std::size_t i) {
    origins_[i] = origin_at(i - 2);
    if (origins_[i] == nullptr) {
      origins_[i] = find(fields_, tokens_[i]);
    } else if (code_.import_at(i - 2) == nullptr) {
      add(i, i - 1);
    }
  }

  /// A call, an index and a literal have the origin of what stands before them. A literal whose
  /// type is left out has that of the literal around it.
  void read_bracket(std::size_t i) {
    if (tokens_.partner(i) < i) origins_[i] = origins_[tokens_.partner(i)];
    if (tokens_.partner(i) <= i) return;
    const bool elided = tokens_[i] == "{" && one_of(tokens_[i - 1], {"{", ",", ":"});
    origins_[i] = origin_at(elided ? tokens_.parent(i) : i - 1);
  }

  /// `link` is the dot or the brace between the holder and its member.
  void add(std::size_t member, std::size_t link) {
    const Import* origin = origin_at(tokens_[link] == "{" ? link : member);
    if (origin == nullptr) return;
    const std::size_t end = link - 1;
    const std::size_t holder = tokens_.partner(end) < end ? tokens_.partner(end) - 1 : end;
    members_.push_back({member, tokens_[holder], origin});
  }

  const Code& code_;
  const Tokens& tokens_;
  /// For each token, the origin of the expression that ends there.
  std::vector<const Import*> origins_;
  Origins variables_;
  Origins fields_;
  std::vector<Member> members_;
};

}  // namespace

std::vector<Member> find_members(const Code& code) { return MemberFinder(code).run(); }

}  // namespace migrate::go
