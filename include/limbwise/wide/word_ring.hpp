// LaneRing's interface on whole words, for one modulus.
#pragma once

#include "limbwise/wide/word_modulus.hpp"

namespace limbwise::detail {
namespace {

template <int Count>
class WordRing {
 public:
  using Value = WholeWords<Count>;
  static constexpr int kMaxPack = 1;
  static constexpr int kScale = Count * kWordBits;
  static constexpr int kMaxWords = Count;

  static int pack() { return 1; }
  static int words() { return Count; }

  struct Divisor {
    template <class ModulusAt>
    explicit Divisor(const ModulusAt& modulus_at) : modulus(&modulus_at(0)) {}
    const OddModulus<Count>* modulus;
  };

  explicit WordRing(const Divisor& divisor) : modulus_(*divisor.modulus) {}
  WordRing(const WordRing&) = delete;
  WordRing& operator=(const WordRing&) = delete;
  ~WordRing() {
    wipe(held_);
    wipe(other_);
  }

  [[nodiscard]] Word* held() { return held_.word; }

  static void set(Word* value, int /*index*/, const Value& x) { std::memcpy(value, x.word, sizeof x); }
  [[nodiscard]] Value get(int /*index*/, const Value& /*modulus*/) const { return held_; }

  void multiply(const Word* other) {
    std::memcpy(other_.word, other, sizeof other_);
    WordModulus<Count>::multiply(held_, modulus_, held_, other_);
  }
  void square() { WordModulus<Count>::multiply(held_, modulus_, held_, held_); }

  static void look_up(Word* chosen, const Word* entry, int count, const Word* index) {
    Value kept{};
    for (int k = 0; k < count; ++k, entry += Count) {
      const Word mask = mask_if_zero(*index ^ static_cast<Word>(k));
#pragma GCC unroll 16
      for (int i = 0; i < Count; ++i) kept.word[i] |= entry[i] & mask;
    }
    set(chosen, 0, kept);
    wipe(kept);
  }

 private:
  const OddModulus<Count>& modulus_;
  Value held_{};
  Value other_{};
};

}  // namespace
}  // namespace limbwise::detail
