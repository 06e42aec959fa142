// A keyed universal hash, which tells whether two reads of a long message gave the same bytes.
//
// Each block is compressed by NH on 64-bit words, twice with a Toeplitz-shifted key, as in VMAC. The results
// are the coefficients of a polynomial modulo 2^255 - 19. Without the key, two inputs of equal length collide
// with a probability below 2^-125. It takes about a tenth of SHA-512's time.
#pragma once

#include "limbwise/scheme/ed25519_group.hpp"

namespace limbwise::detail {
namespace {

class FingerprintKey {
 public:
  using Fingerprint = Group25519::F;
  static constexpr std::size_t kBlockBytes = 256;

  // `seed` is secret.
  template <class Hash>
  void expand(const Digest512& seed) {
    constexpr std::size_t kDigestWords = sizeof(Digest512) / sizeof(Word);
    for (std::uint8_t counter = 0; counter * kDigestWords < kKeyWords; ++counter) {
      Digest512 digest = hash_one<Hash>(Pieces{{seed, {&counter, 1}}});
      std::memcpy(words_ + (counter * kDigestWords), digest.data(), sizeof digest);
      wipe_local(digest);
    }
  }

  // Appends the kBlockBytes bytes at `block`.
  void absorb(Fingerprint& fingerprint, const std::uint8_t* block) const {
    DoubleWord first = 0;
    DoubleWord second = 0;
#pragma GCC unroll 2
    for (std::size_t i = 0; i < kBlockWords; i += 2) {
      const Word x = load_word(block, i);
      const Word y = load_word(block, i + 1);
      first += DoubleWord{x + words_[i]} * DoubleWord{y + words_[i + 1]};
      second += DoubleWord{x + words_[i + 2]} * DoubleWord{y + words_[i + 3]};
    }
    const Word coefficient[] = {static_cast<Word>(first), static_cast<Word>(first >> kWordBits),
                                static_cast<Word>(second), static_cast<Word>(second >> kWordBits)};
    fingerprint = (fingerprint * to_element(words_ + kBlockWords + 2)) + to_element(coefficient);
  }

 private:
  static constexpr std::size_t kBlockWords = kBlockBytes / sizeof(Word);
  // NH's key with its shift, and then the evaluation point, rounded up to whole digests.
  static constexpr std::size_t kKeyWords = kBlockWords + 8;

  LIMBWISE_FLAT static Word load_word(const std::uint8_t* bytes, std::size_t index) {
    Word word = 0;
    std::memcpy(&word, bytes + (index * sizeof word), sizeof word);
    return word;
  }

  // From the lowest 254 bits of four words.
  LIMBWISE_FLAT static Fingerprint to_element(const Word* words) {
    return Access::from_stored<Fingerprint>({words[0], words[1], words[2], words[3] & low_mask(62)});
  }

  Word words_[kKeyWords];
};

}  // namespace
}  // namespace limbwise::detail
