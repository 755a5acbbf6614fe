#include "transforms/core/word_set.hpp"

#include <algorithm>
#include <cstring>

#include "transforms/core/text.hpp"

// The scan reads one four-byte gram every `stride_` bytes. No word is shorter than the stride plus
// three, so each occurrence holds a sampled gram, and only known grams lead to a comparison.

namespace migrate {
namespace {

constexpr std::size_t kGram = 4;
constexpr std::size_t kLongestStride = 8;
constexpr unsigned kHashBits = 14;

char fold(char c) { return c == '_' ? '-' : lower(c); }

/// The same for upper and lower case.
std::uint32_t gram_hash(const char* bytes) {
  std::uint32_t gram = 0;
  std::memcpy(&gram, bytes, kGram);
  return ((gram | 0x20202020U) * 0x9E3779B1U) >> (32U - kHashBits);
}

/// Every way to write the dashes of `gram`.
std::vector<std::string> spellings(const std::string& gram) {
  std::vector<std::string> all = {gram};
  for (std::size_t at = gram.find('-'); at != npos; at = gram.find('-', at + 1)) {
    for (std::size_t i = all.size(); i-- > 0;) {
      all.push_back(all[i]);
      all.back()[at] = '_';
    }
  }
  return all;
}

}  // namespace

WordSet::WordSet(std::vector<std::string> words)
    : words_(std::move(words)),
      known_hashes_(std::size_t{1} << kHashBits),
      stride_(kLongestStride) {
  for (std::string& word : words_) {
    std::transform(word.begin(), word.end(), word.begin(), fold);
    if (word.size() >= kGram) stride_ = std::min(stride_, word.size() - kGram + 1);
  }
  for (std::uint32_t word = 0; word < words_.size(); ++word) {
    if (words_[word].size() < kGram) {
      if (!words_[word].empty()) short_words_.push_back(word);
      continue;
    }
    // The ends of words tell them apart: too many of them start with "cluster".
    const std::size_t last = words_[word].size() - kGram;
    for (std::size_t offset = last + 1 - stride_; offset <= last; ++offset) {
      for (const std::string& gram : spellings(words_[word].substr(offset, kGram))) {
        grams_.push_back({gram_hash(gram.data()), word, static_cast<std::uint32_t>(offset)});
        known_hashes_[grams_.back().hash] = 1;
      }
    }
  }
  std::sort(grams_.begin(), grams_.end());
  grams_.erase(std::unique(grams_.begin(), grams_.end()), grams_.end());
}

bool WordSet::stands_at(std::size_t word, std::string_view text, std::size_t offset) const {
  const std::string& wanted = words_[word];
  return offset <= text.size() && text.size() - offset >= wanted.size() &&
         std::equal(wanted.begin(), wanted.end(), text.data() + offset,
                    [](char folded, char c) { return folded == fold(c); });
}

template <typename OnMatch>
bool WordSet::scan(std::string_view text, OnMatch stop_at) const {
  const auto stops = [&](std::size_t word, std::size_t at) {
    return stands_at(word, text, at) && stop_at(Match{word, {at, at + words_[word].size()}});
  };
  const std::uint8_t* known = known_hashes_.data();
  for (std::size_t at = 0; at + kGram <= text.size(); at += stride_) {
    const std::uint32_t hash = gram_hash(text.data() + at);
    if (known[hash] == 0) continue;
    auto gram = std::lower_bound(grams_.begin(), grams_.end(), Gram{hash, 0, 0});
    for (; gram != grams_.end() && gram->hash == hash; ++gram) {
      if (stops(gram->word, at - gram->offset)) return true;
    }
  }
  for (const std::size_t word : short_words_) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (stops(word, at)) return true;
    }
  }
  return false;
}

bool WordSet::occurs_in(std::string_view text) const {
  return scan(text, [](const Match&) { return true; });
}

std::vector<WordSet::Match> WordSet::find_all(std::string_view text) const {
  std::vector<Match> matches;
  scan(text, [&](const Match& match) {
    matches.push_back(match);
    return false;
  });
  std::stable_sort(matches.begin(), matches.end(),
                   [](const Match& a, const Match& b) { return a.span < b.span; });
  return matches;
}

}  // namespace migrate
