#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "transforms/catalog/options.hpp"
#include "transforms/core/span.hpp"
#include "transforms/core/text_edit.hpp"

namespace migrate::diff {

/// The secrets of one text. Whatever an output shows of a user's text passes through this class,
/// which writes `***` in their place and keeps the number of lines.
class Secrets {
 public:
  /// The text must outlive the object.
  Secrets(std::string_view text, Masking masking);

  bool empty() const { return places_.empty(); }
  bool overlap(Span part) const;
  /// Part of the text.
  std::string masked(Span part) const;
  /// Edits of the text. A new text is masked where it lands inside a secret, repeats one, or is
  /// one.
  TextEdits masked(TextEdits edits) const;
  /// A sentence about the text, without the words that only its secrets hold.
  std::string masked_message(std::string_view message) const;

 private:
  using Words = std::unordered_set<std::string_view>;

  const Words& private_words() const;

  std::string_view text_;
  Masking masking_;
  std::vector<Span> places_;
  /// Filled when first needed.
  mutable std::optional<Words> private_words_;
  mutable std::string decoded_;
};

/// Finds the secrets of each text once. The texts must outlive the object.
class SecretsCache {
 public:
  explicit SecretsCache(Masking masking) : masking_(masking) {}

  const Secrets& of(std::string_view text) {
    return known_.try_emplace(text.data(), text, masking_).first->second;
  }

 private:
  Masking masking_;
  std::unordered_map<const char*, Secrets> known_;
};

/// A whole text, such as one object as YAML.
std::string mask_secrets(std::string_view text, Masking masking);

}  // namespace migrate::diff
