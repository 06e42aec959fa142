// Products and secret powers modulo a run-time modulus, on whichever ring suits the engine.
#pragma once

#include "limbwise/field/lane_ring.hpp"
#include "limbwise/wide/word_ring.hpp"

namespace limbwise {

/// How a Modulus multiplies. Without vectors, and below 449 bits, each is `words`.
enum class Montgomery : std::uint8_t {
  automatic,
  words,         ///< In general-purpose registers.
  limb_by_limb,  ///< Across the lanes, where each quotient digit waits for the last.
  precomputed,   ///< Across the lanes, with a precomputed row for each digit.
};

namespace detail {

// One power. The exponent has as many bits as the whole call says.
template <int Count>
struct PowerTask {
  const OddModulus<Count>* modulus;
  const Words<Count * kWordBits>* base;
  const Word* exponent;
  Words<Count * kWordBits>* result;
};

namespace {

// For a modulus of at most Bits bits.
template <int Bits, Montgomery How>
class Rings {
  static constexpr int kCount = words_for(Bits);
  using Plain = WordModulus<kCount>;
  using Value = typename Plain::Value;
  using Modulus = OddModulus<kCount>;

 public:
  using Task = PowerTask<kCount>;
  // The most that run side by side.
  static constexpr int kMaxTasks = 8;

  // x y / R in whole words, where y is below the modulus.
  static Value multiply(const Modulus& modulus, const Value& x, const Value& y) {
    // One product does not repay the preparation, so it takes lanes only on request.
    if constexpr (How != Montgomery::automatic) {
      Value product;
      const auto work = [&]<class Engine>(Engine /*engine*/) {
        using Ring =
            RingOn<Engine, Packing::one, How == Montgomery::precomputed ? Rows::precomputed : Rows::serial>;
        typename Ring::Divisor divisor([&](int /*i*/) -> const Modulus& { return modulus; });
        product = Ring(divisor).product(x, y, modulus.value);
        wipe(divisor);
      };
      if (on_lanes(0, work)) return product;
    }
    return Plain::multiply(modulus, x, y);
  }

  // Writes each result when it has read that task.
  static void raise(const Task* tasks, int count, int exponent_bits) {
    in_packs(static_cast<std::size_t>(count), [&]<class Ring>(std::size_t first, std::size_t end) {
      for (; first != end; first += static_cast<std::size_t>(Ring::pack()))
        raise_on<Ring>(tasks + first, exponent_bits);
    });
  }

  // Calls deliver(i, x_at(i) y_at(i)) when it has read those. Preparing a ring costs a few products.
  template <class XAt, class YAt, class Deliver>
  static void multiply_many(const Modulus& modulus, std::size_t count, const XAt& x_at, const YAt& y_at,
                            const Deliver& deliver) {
    in_packs(count, [&]<class Ring>(std::size_t first, std::size_t end) {
      typename Ring::Divisor divisor([&](int /*i*/) -> const Modulus& { return modulus; });
      Ring ring(divisor);
      Value r_squared = into<Ring>(modulus, into<Ring>(modulus, Value{1}));
      typename Ring::Value factors[2]{};
      for (int i = 0; i < Ring::pack(); ++i) Ring::set(factors[0].word, i, r_squared);
      for (const auto at = [&](int i) { return first + static_cast<std::size_t>(i); }; first != end;
           first = at(Ring::pack())) {
        for (int i = 0; i < Ring::pack(); ++i) {
          Ring::set(ring.held(), i, x_at(at(i)));
          Ring::set(factors[1].word, i, y_at(at(i)));
        }
        for (const auto& factor : factors) ring.multiply(factor.word);
        for (int i = 0; i < Ring::pack(); ++i) deliver(at(i), ring.get(i, modulus.value));
      }
      wipe(r_squared);
      wipe(factors);
      wipe(divisor);
    });
  }

 private:
  // Calls work<Ring>(first, end) on runs of whole packs, from the largest pack down.
  template <class Work>
  static void in_packs(std::size_t count, const Work& work) {
    std::size_t done = 0;
    const auto take = [&]<class Ring> {
      const std::size_t end = count - beyond_groups(count - done, Ring::pack());
      if (end != done) run_apart<Ring>(work, std::exchange(done, end), end);
    };
    on_lanes(count > 1 ? kLeastBitsForPacks : kLeastBitsForPowers, [&]<class Engine>(Engine /*engine*/) {
      constexpr Rows kRows = How == Montgomery::limb_by_limb ? Rows::serial : Rows::lazy;
      using Whole = RingOn<Engine, Packing::whole_vector, kRows>;
      using Two = RingOn<Engine, Packing::two, kRows>;
      if constexpr (Whole::kMaxWords <= kMaxPackedWords) take.template operator()<Whole>();
      if constexpr (Two::kMaxWords <= kMaxPackedWords && Whole::kMaxPack > 2) {
        if (Whole::kMaxWords > kMaxPackedWords || Whole::pack() > 2) take.template operator()<Two>();
      }
      if (How != Montgomery::automatic || Bits >= kLeastBitsForPowers)
        take.template operator()<RingOn<Engine, Packing::one, kRows>>();
    });
    take.template operator()<WordRing<kCount>>();
  }

  // Each ring has a stack frame of its own.
  template <class Ring, class Work>
  [[gnu::noinline]] static void run_apart(const Work& work, std::size_t first, std::size_t end) {
    record_frame();
    work.template operator()<Ring>(first, end);
  }

  // From these lengths on, lanes are faster than words.
  static constexpr int kLeastBitsForPowers = 576;
  static constexpr int kLeastBitsForPacks = 449;
  // Longer values would leave room for too few rows and too small a window.
  static constexpr int kMaxPackedWords = 336;

  template <class Engine, Packing Pack, Rows Kind>
  using RingOn = LaneRing<typename Engine::template Across<Pack>, kCount * kWordBits, Kind>;

  // False, without calling `work`, where words are to be used.
  template <class Work>
  static bool on_lanes([[maybe_unused]] int least_bits, [[maybe_unused]] const Work& work) {
    if constexpr (How == Montgomery::words || Bits < kLeastBitsForPacks) {
      return false;
    } else {
      constexpr bool kAutomatic = How == Montgomery::automatic;
      return (!kAutomatic || Bits >= least_bits) &&
             with_vector_engine(kAutomatic ? selection_for_one_task(Secrecy::secret) : active_selection(),
                                [&](auto engine) {
                                  work(engine);
                                  return true;
                                });
    }
  }

  // x times the ring's R, below the modulus.
  template <class Ring>
  static Value into(const Modulus& modulus, const Value& x) {
    constexpr int kExcess = Ring::kScale - (kCount * kWordBits);
    Value factor = modulus.r_squared;
    if constexpr (kExcess != 0) {
      Value excess{};
      excess.set_bit(kExcess, Choice::from_bit(1));
      Plain::multiply(factor, modulus, excess, modulus.r_squared);
      Plain::multiply(factor, modulus, factor, modulus.r_squared);
    }
    const Value scaled = Plain::multiply(modulus, x, factor);
    wipe(factor);
    return scaled;
  }

  // A table takes up to 48 KiB, or half that beside unoptimised frames. Each entry costs a product, and each
  // window another.
  template <class Ring>
  static constexpr int kMaxWindow =
      std::min(5, bit_length((kOptimised ? 6144U : 3072U) / Ring::kMaxWords) - 1);

  template <class Ring>
  static void raise_on(const Task* tasks, int exponent_bits) {
    int window = 1;
    while (window < kMaxWindow<Ring> && exponent_bits > (window * (window + 1)) << window) ++window;
    typename Ring::Divisor divisor([&](int i) -> const Modulus& { return *tasks[i].modulus; });
    Ring ring(divisor);
    alignas(64) Word table[Ring::kMaxWords << kMaxWindow<Ring>]{};
    const int words = Ring::words();
    for (int i = 0; i < Ring::pack(); ++i) {
      Ring::set(table, i, into<Ring>(*tasks[i].modulus, Value{1}));
      Ring::set(table + words, i, into<Ring>(*tasks[i].modulus, *tasks[i].base));
    }
    const auto size = static_cast<std::size_t>(words) * sizeof(Word);
    std::memcpy(ring.held(), table + words, size);
    for (int k = 2; k < 1 << window; ++k) {
      ring.multiply(table + words);
      std::memcpy(table + (k * words), ring.held(), size);
    }

    typename Ring::Value chosen;
    Word indices[Ring::kMaxPack];
    const auto look_up = [&](Word* into, int position) {
      for (int i = 0; i < Ring::pack(); ++i)
        indices[i] = bits_of(tasks[i].exponent, words_for(exponent_bits), position) & low_mask(window);
      Ring::look_up(into, table, 1 << window, indices);
    };
    int position = 0;
    while (position + window < exponent_bits)
      position = opaque(position + window);  // or it becomes a division
    look_up(ring.held(), position);
    while (position > 0) {
      look_up(chosen.word, position -= window);
      for (int i = 0; i < window; ++i) ring.square();
      ring.multiply(chosen.word);
    }
    for (int i = 0; i < Ring::pack(); ++i) Ring::set(chosen.word, i, Value{1});
    ring.multiply(chosen.word);
    for (int i = 0; i < Ring::pack(); ++i) *tasks[i].result = ring.get(i, tasks[i].modulus->value);
    wipe(table);
    wipe(chosen);
    wipe(indices);
    wipe(divisor);
  }
};

}  // namespace
}  // namespace detail
}  // namespace limbwise
