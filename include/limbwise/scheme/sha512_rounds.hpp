// SHA-512's compression function, from FIPS 180-4, as programs for one word or for a message in each lane.
#pragma once

#include "limbwise/lanes/dispatch.hpp"
#include "limbwise/plan/kernel.hpp"

namespace limbwise::detail {

inline constexpr int kSha512Rounds = 80;
inline constexpr int kSha512StateWords = 8;
inline constexpr int kSha512BlockWords = 16;
inline constexpr std::size_t kSha512Block = kSha512BlockWords * sizeof(Word);

// The fractions of the first primes' square roots, and of their cube roots.
inline constexpr Word kSha512Start[kSha512StateWords] = {
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};
inline constexpr Word kSha512Constants[kSha512Rounds] = {
    0x428a2f98d728ae22, 0x7137449123ef65cd, 0xb5c0fbcfec4d3b2f, 0xe9b5dba58189dbbc, 0x3956c25bf348b538,
    0x59f111f1b605d019, 0x923f82a4af194f9b, 0xab1c5ed5da6d8118, 0xd807aa98a3030242, 0x12835b0145706fbe,
    0x243185be4ee4b28c, 0x550c7dc3d5ffb4e2, 0x72be5d74f27b896f, 0x80deb1fe3b1696b1, 0x9bdc06a725c71235,
    0xc19bf174cf692694, 0xe49b69c19ef14ad2, 0xefbe4786384f25e3, 0x0fc19dc68b8cd5b5, 0x240ca1cc77ac9c65,
    0x2de92c6f592b0275, 0x4a7484aa6ea6e483, 0x5cb0a9dcbd41fbd4, 0x76f988da831153b5, 0x983e5152ee66dfab,
    0xa831c66d2db43210, 0xb00327c898fb213f, 0xbf597fc7beef0ee4, 0xc6e00bf33da88fc2, 0xd5a79147930aa725,
    0x06ca6351e003826f, 0x142929670a0e6e70, 0x27b70a8546d22ffc, 0x2e1b21385c26c926, 0x4d2c6dfc5ac42aed,
    0x53380d139d95b3df, 0x650a73548baf63de, 0x766a0abb3c77b2a8, 0x81c2c92e47edaee6, 0x92722c851482353b,
    0xa2bfe8a14cf10364, 0xa81a664bbc423001, 0xc24b8b70d0f89791, 0xc76c51a30654be30, 0xd192e819d6ef5218,
    0xd69906245565a910, 0xf40e35855771202a, 0x106aa07032bbd1b8, 0x19a4c116b8d2d0c8, 0x1e376c085141ab53,
    0x2748774cdf8eeb99, 0x34b0bcb5e19b48a8, 0x391c0cb3c5c95a63, 0x4ed8aa4ae3418acb, 0x5b9cca4f7763e373,
    0x682e6ff3d6b2b8a3, 0x748f82ee5defb2fc, 0x78a5636f43172f60, 0x84c87814a1f0ab72, 0x8cc702081a6439ec,
    0x90befffa23631e28, 0xa4506cebde82bde9, 0xbef9a3f7b2c67915, 0xc67178f2e372532b, 0xca273eceea26619c,
    0xd186b8c721c0c207, 0xeada7dd6cde0eb1e, 0xf57d4f7fee6ed178, 0x06f067aa72176fba, 0x0a637dc5a2c898a6,
    0x113f9804bef90dae, 0x1b710b35131c471b, 0x28db77f523047d84, 0x32caab7b40c72493, 0x3c9ebe0a15c9bebc,
    0x431d67c49c100d4c, 0x4cc5d4becb3e42b6, 0x597f299cfc657e2a, 0x5fcb6fab3ad6faec, 0x6c44198c4a475817};

class Sha512Builder {
 public:
  constexpr explicit Sha512Builder(Program& program) : program_(program) {}

  [[nodiscard]] constexpr Reg word(int operand, int index) const {
    return program_.input(operand, index, kAnyWord);
  }
  [[nodiscard]] constexpr Reg sum(Reg a, Reg b) const { return program_.emit_op(Op::wrapping_add, a, b); }
  [[nodiscard]] constexpr Reg both(Reg a, Reg b) const { return program_.emit_op(Op::bit_and, a, b); }
  [[nodiscard]] constexpr Reg either(Reg a, Reg b) const { return program_.emit_op(Op::bit_xor, a, b); }

  // The standard's sigmas: two rotations, and a third or a shift.
  [[nodiscard]] constexpr Reg sigma(Reg a, int first, int second, int third,
                                    Op last = Op::rotate_right) const {
    const Reg once = program_.emit_op(Op::rotate_right, a, kZero, kZero, first);
    const Reg twice = either(once, program_.emit_op(Op::rotate_right, a, kZero, kZero, second));
    return either(twice, program_.emit_op(last, a, kZero, kZero, third));
  }

 private:
  Program& program_;
};

// Adds their constants, from operand 2, to the first eight words of operand 0. With Extends, eight more words
// also follow the sixteen there. With Paired, the two lanes hold neighbouring words of one block, and operand
// 1 is operand 0 a word later.
template <bool Paired, bool Extends>
struct Sha512Schedule {
  static constexpr Built kBuilt = [] {
    Built built{.program = Program(Multiplier::int32), .bounds = {}};
    Program& program = built.program;
    const Sha512Builder make(program);
    constexpr int kWidth = Paired ? 2 : 1;
    Regs fresh;
    const auto word = [&](int i) {
      return i < kSha512BlockWords || i % kWidth != 0 ? make.word(i % kWidth, i / kWidth)
                                                      : fresh[(i - kSha512BlockWords) / kWidth];
    };
    for (int i = 0; i < kSha512StateWords; i += kWidth) {
      const Reg oldest = word(i);
      const Reg constant = program.emit_op(Paired ? Op::input : Op::shared, kZero, kZero, kZero, 2,
                                           static_cast<Word>(i / kWidth), kAnyWord);
      if (Extends) {
        Reg next = make.sum(oldest, make.sigma(word(i + 1), 1, 8, 7, Op::shift_right));
        next = make.sum(next, word(i + 9));
        fresh.push(make.sum(next, make.sigma(word(i + 14), 19, 61, 6, Op::shift_right)));
        program.output(0, (kSha512BlockWords + i) / kWidth, fresh[i / kWidth]);
      }
      program.output(0, i / kWidth, make.sum(oldest, constant));
    }
    return built;
  }();
  static constexpr bool kProved = kBuilt.program.proved;
};

// Eight rounds on the state in operand 0, with every Stride-th word of operand 1.
template <int Stride>
struct Sha512EightRounds {
  static constexpr Built kBuilt = [] {
    Built built{.program = Program(Multiplier::int32), .bounds = {}};
    const Sha512Builder make(built.program);
    Reg state[kSha512StateWords]{};
    for (int i = 0; i < kSha512StateWords; ++i) state[i] = make.word(0, i);
    auto& [a, b, c, d, e, f, g, h] = state;
    Reg b_or_c = make.either(b, c);
    for (int i = 0; i < kSha512StateWords; ++i) {
      Reg first = make.sum(h, make.word(1, i * Stride));
      first = make.sum(first, make.either(g, make.both(e, make.either(f, g))));
      first = make.sum(first, make.sigma(e, 14, 18, 41));
      const Reg next_e = make.sum(d, first);
      const Reg a_or_b = make.either(a, b);
      first = make.sum(first, make.either(b, make.both(a_or_b, b_or_c)));
      b_or_c = a_or_b;
      for (int k = kSha512StateWords - 1; k > 0; --k) state[k] = state[k - 1];
      e = next_e;
      a = make.sum(first, make.sigma(a, 28, 34, 39));
    }
    for (int i = 0; i < kSha512StateWords; ++i) built.program.output(0, i, state[i]);
    return built;
  }();
  static constexpr bool kProved = kBuilt.program.proved;
};

namespace {

// The words that the rounds take, for a block in each of Executor's lanes, or for one that two lanes share.
template <class Executor, int Blocks = Executor::kMaxLanes>
class Sha512Words {
  static constexpr int kLanes = Executor::kMaxLanes;
  static constexpr int kShare = kLanes / Blocks;

 public:
  // Takes each lane's first byte.
  template <class StartOf>
  LIMBWISE_HOT void read(const StartOf& start_of) {
    [&]<int... Lane>(std::integer_sequence<int, Lane...>) {
      Executor::Rows::template gather<kSha512BlockWords / kShare>(words_, BigEndian{start_of(Lane)}...);
    }(std::make_integer_sequence<int, kLanes>{});
  }

  // Runs the rounds of one block, or of as many as Rounds has lanes. The first block's make the words as they
  // go.
  template <class Rounds>
  LIMBWISE_HOT void compress(Word* state, int block = 0) {
    constexpr int kStateWords = kSha512StateWords * Rounds::kMaxLanes;
    alignas(sizeof(Word) * Rounds::kMaxLanes) Word working[kStateWords];
    if constexpr (Rounds::kMaxLanes == 1) {
      // One wide load would wait for the last block's stores.
#pragma GCC unroll 8
      for (int i = 0; i < kStateWords; ++i) working[i] = opaque(state[i]);
    } else {
      std::memcpy(working, state, sizeof working);
    }
    for (int round = 0; round < kSha512Rounds; round += kSha512StateWords) {
      if (block == 0) prepare(round);
      Rounds::template run<Sha512EightRounds<Blocks / Rounds::kMaxLanes>>(+working,
                                                                          words_ + (round * Blocks) + block);
    }
#pragma GCC unroll 8
    for (int i = 0; i < kStateWords; ++i) state[i] += working[i];
    wipe_local(working);
  }

 private:
  struct BigEndian {
    const std::uint8_t* bytes;
    LIMBWISE_HOT Word operator[](int index) const {
      Word little = 0;
      std::memcpy(&little, bytes + (index * kShare * 8), sizeof little);
      return __builtin_bswap64(little);
    }
  };

  LIMBWISE_HOT void prepare(int round) {
    Word* const words = words_ + (round * Blocks);
    if (round + kSha512BlockWords < kSha512Rounds) {
      Executor::template run<Sha512Schedule<kShare == 2, true>>(words, words + 1, kSha512Constants + round);
    } else {
      Executor::template run<Sha512Schedule<kShare == 2, false>>(words, words + 1, kSha512Constants + round);
    }
  }

  alignas(sizeof(Word) * kLanes) Word words_[kSha512Rounds * Blocks];
};

// One block for each lane's state.
template <class Executor>
LIMBWISE_HOT void sha512_in_lanes(Word* const& state, const std::uint8_t* const* const& blocks) {
  Sha512Words<Executor> words;
  words.read([&](int lane) { return blocks[lane]; });
  words.template compress<Executor>(state);
  wipe_local(words);
}

// One block, whose words a short vector makes while the rounds keep the scalar units busy.
template <class Plain, class Pair>
LIMBWISE_HOT void sha512_beside_lanes(Word* const& state, const std::uint8_t* const& block) {
  Sha512Words<Pair, 1> words;
  words.read([&](int lane) { return block + (lane * 8); });
  words.template compress<Plain>(state);
  wipe_local(words);
}

// Successive blocks of one message, a multiple of the lanes in number. Their rounds wait for each other, but
// their words do not.
template <class Plain, class Wide>
LIMBWISE_HOT void sha512_across_lanes(Word* const& state, const std::uint8_t* const& blocks,
                                      const std::size_t& count) {
  const int lanes = Wide::lanes();
  Sha512Words<Wide> words;
  for (std::size_t first = 0; first < count; first += static_cast<std::size_t>(lanes)) {
    words.read([&](int lane) {
      return blocks + ((first + static_cast<std::size_t>(beyond_groups(lane, lanes))) * kSha512Block);
    });
    for (int lane = 0; lane < lanes; ++lane) words.template compress<Plain>(state, lane);
  }
  wipe_local(words);
}

template <class = ThisFile>
void sha512_blocks(Word* const state, const std::uint8_t* blocks, std::size_t count) {
  dispatch_on_words(
      [&]<class Engine>(Engine /*engine*/) {
        using Plain = typename Engine::Plain;
        using Wide = typename Engine::Wide;
        if constexpr (Wide::kMaxLanes > 1) {
          const std::size_t grouped = count - beyond_groups(count, Wide::lanes());
          if (grouped != 0)
            Wide::template enter<sha512_across_lanes<Plain, Wide>>(state, std::as_const(blocks), grouped);
          blocks += grouped * kSha512Block;
          count -= grouped;
        }
        for (; count != 0; --count, blocks += kSha512Block) {
          if constexpr (Wide::kMaxLanes > 1) {
            Plain::template enter<sha512_beside_lanes<Plain, typename Engine::Pair>>(state,
                                                                                     std::as_const(blocks));
          } else {
            const std::uint8_t* const* const only = &blocks;
            Plain::template enter<sha512_in_lanes<Plain>>(state, only);
          }
        }
      },
      Engines{});
}

}  // namespace
}  // namespace limbwise::detail
