#include "transforms/core/word_set.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "transforms/core/text.hpp"

// The scan reads one four-byte gram every `stride_` bytes. No word is shorter than the stride plus
// three, so each occurrence holds a sampled gram, and only known grams lead to a comparison.

namespace migrate {
namespace {

constexpr std::size_t kGram = 4;
constexpr std::size_t kLongestStride = 16;
constexpr unsigned kHashBits = 15;
/// What the searched files are full of, so that other parts of a word are looked for.
constexpr std::string_view kCommonText =
    "apiVersion metadata namespace kubernetes controller-manager infrastructure template machine "
    "control-plane bootstrap config resource cluster-name cluster_name cluster.x-k8s.io/ karmada- "
    "karmada.io";

constexpr std::array<char, 256> kFolded = [] {
  std::array<char, 256> folded{};
  for (std::size_t byte = 0; byte < folded.size(); ++byte) {
    folded.at(byte) = byte == '_' ? '-' : lower(static_cast<char>(byte));
  }
  return folded;
}();

char fold(char c) { return kFolded[static_cast<unsigned char>(c)]; }

/// The same for upper and lower case.
std::uint32_t gram_hash(const char* bytes) {
  std::uint32_t gram = 0;
  std::memcpy(&gram, bytes, kGram);
  return ((gram | 0x20202020U) * 0x9E3779B1U) >> (32U - kHashBits);
}

/// Calls `visit` with the hash of every way to write the gram's dashes.
template <typename Visit>
void for_each_spelling(std::array<char, kGram> gram, std::size_t from, const Visit& visit) {
  visit(gram_hash(gram.data()));
  for (std::size_t at = from; at < kGram; ++at) {
    if (gram.at(at) != '-') continue;
    std::array<char, kGram> other = gram;
    other.at(at) = '_';
    for_each_spelling(other, at + 1, visit);
  }
}

/// Where the `count` neighbouring grams of `word` start that are rarest among all the words. Words
/// share "cluster" or "controller", and so does the text.
std::size_t rarest_grams(const std::string& word, std::size_t count,
                         const std::vector<std::uint16_t>& uses) {
  std::size_t best = 0;
  std::size_t fewest = npos;
  std::size_t sum = 0;
  for (std::size_t end = 1; end + kGram <= word.size() + 1; ++end) {
    sum += uses[gram_hash(&word[end - 1])];
    if (end > count) sum -= uses[gram_hash(&word[end - 1 - count])];
    if (end < count || sum > fewest) continue;
    fewest = sum;
    best = end - count;
  }
  return best;
}

}  // namespace

WordSet::WordSet(std::vector<std::string> words)
    : words_(std::move(words)), stride_(kLongestStride) {
  if (words_.empty()) return;
  first_gram_.resize(std::size_t{1} << kHashBits);
  // The table first counts how many words have each gram.
  for (std::string& word : words_) {
    std::transform(word.begin(), word.end(), word.begin(), fold);
    if (word.size() >= kGram) stride_ = std::min(stride_, word.size() - kGram + 1);
    for (std::size_t at = 0; at + kGram <= word.size(); ++at) ++first_gram_[gram_hash(&word[at])];
  }
  for (std::size_t at = 0; at + kGram <= kCommonText.size(); ++at)
    first_gram_[gram_hash(&kCommonText[at])] += 100;
  for (std::uint32_t word = 0; word < words_.size(); ++word) add_grams(word);
  std::sort(grams_.begin(), grams_.end());
  grams_.erase(std::unique(grams_.begin(), grams_.end()), grams_.end());
  std::fill(first_gram_.begin(), first_gram_.end(), 0);
  for (std::size_t i = grams_.size(); i > 0; --i) {
    first_gram_[grams_[i - 1].hash] =
        static_cast<std::uint16_t>(std::min<std::size_t>(i, UINT16_MAX));
  }
}

void WordSet::add_grams(std::uint32_t word) {
  const std::string& text = words_[word];
  if (text.size() < kGram) {
    if (!text.empty()) short_words_.push_back(word);
    return;
  }
  const std::size_t first = rarest_grams(text, stride_, first_gram_);
  for (std::size_t offset = first; offset < first + stride_; ++offset) {
    std::array<char, kGram> gram{};
    text.copy(gram.data(), kGram, offset);
    for_each_spelling(gram, 0, [&](std::uint32_t hash) {
      grams_.push_back({hash, word, static_cast<std::uint32_t>(offset)});
    });
  }
}

bool WordSet::stands_at(std::size_t word, std::string_view text, std::size_t offset) const {
  const std::string& wanted = words_[word];
  if (offset > text.size() || text.size() - offset < wanted.size()) return false;
  const std::string_view found = text.substr(offset, wanted.size());
  return wanted.back() == fold(found.back()) &&
         (wanted == found || std::equal(wanted.begin(), wanted.end(), found.begin(),
                                        [](char folded, char c) { return folded == fold(c); }));
}

template <typename OnMatch>
bool WordSet::scan(std::string_view text, OnMatch stop_at) const {
  const auto stops = [&](std::size_t word, std::size_t at) {
    return stands_at(word, text, at) && stop_at(Match{word, {at, at + words_[word].size()}});
  };
  const std::uint16_t* table = first_gram_.data();
  const std::size_t stride = stride_;
  for (std::size_t at = 0; table != nullptr && at + kGram <= text.size(); at += stride) {
    const std::uint32_t hash = gram_hash(text.data() + at);
    if (table[hash] == 0) [[likely]]
      continue;
    for (std::size_t i = table[hash] - 1U; i < grams_.size() && grams_[i].hash <= hash; ++i) {
      if (grams_[i].hash == hash && stops(grams_[i].word, at - grams_[i].offset)) return true;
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
  std::sort(matches.begin(), matches.end(), [](const Match& a, const Match& b) {
    return std::pair(a.span, a.word) < std::pair(b.span, b.word);
  });
  return matches;
}

WordSet any_of_words(std::vector<std::string> words) {
  constexpr std::size_t kShortWord = 16;
  std::sort(words.begin(), words.end());
  words.erase(std::unique(words.begin(), words.end()), words.end());
  const auto long_words = std::partition(words.begin(), words.end(), [](const std::string& word) {
    return word.size() <= kShortWord;
  });
  const WordSet stems({words.begin(), long_words});
  words.erase(std::remove_if(long_words, words.end(),
                             [&](const std::string& word) { return stems.occurs_in(word); }),
              words.end());
  return WordSet(std::move(words));
}

}  // namespace migrate
