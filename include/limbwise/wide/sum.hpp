// Sums and differences of large integers, by any method and in any radix.
#pragma once

#include "limbwise/lanes/dispatch.hpp"
#include "limbwise/lanes/float_mode.hpp"

namespace limbwise::detail {
namespace {

// x + y + carry, or x - y - carry, on Count limbs of Radix bits. The result may be in an operand's place.
template <int Count, int Radix, bool Subtract>
struct LimbSum {
  template <Addition Method>
  LIMBWISE_FLAT static Word run(Word* result, const Word* x, const Word* y, Word carry) {
    if constexpr (Method == Addition::automatic) {
      if (kMayGain && masks_beat_chain(active_set())) return run<Addition::kogge_stone>(result, x, y, carry);
      return run<Addition::chain>(result, x, y, carry);
    } else if constexpr (Method == Addition::chain && Radix == kWordBits) {
      return long_chain<Subtract, Count>(result, x, y, static_cast<CarryBit>(carry));
    } else {
      // To subtract is to add the complement and one.
      carry ^= Subtract ? 1 : 0;
      int done = 0;
      if constexpr (Method != Addition::chain) done = on_vectors<Method>(result, x, y, carry);
      for (; done < Count; ++done) {
        const Word other = Subtract ? y[done] ^ low_mask(Radix) : y[done];
        Word limb = x[done];
        if constexpr (Radix == kWordBits) {
          carry = carry_chain<false, 1>(&limb, &other, static_cast<CarryBit>(carry));
        } else {
          limb += other + carry;
          carry = limb >> Radix;
        }
        result[done] = limb & low_mask(Radix);
      }
      return carry ^ (Subtract ? 1 : 0);
    }
  }

 private:
  // Shorter sums are over before a vector's carries have been to a general-purpose register and back.
  static constexpr bool kMayGain = Count >= (Radix == kWordBits ? 80 : 64);

  static bool masks_beat_chain(Isa isa) {
    return isa == Isa::avx512 || isa == Isa::avx512ifma || (isa == Isa::avx2 && Radix != kWordBits);
  }

  template <Addition Method>
  static int on_vectors(Word* result, const Word* x, const Word* y, Word& carry) {
    int done = 0;
    dispatch_on_words(
        [&]<class Engine>(Engine /*engine*/) {
          if constexpr (Engine::kIsa != Isa::scalar) {
            // NEON notes a saturation among the floating-point flags.
            constexpr bool kSetsFlag = Engine::kIsa == Isa::neon && Method == Addition::saturating;
            [[maybe_unused]] const std::conditional_t<kSetsFlag, FloatMode<Rounding::nearest>, NoFloatMode>
                mode{};
            done = Engine::Adder::template add<Method, Radix, Subtract>(result, x, y, Count, carry);
          }
        },
        Engines{});
    return done;
  }
};

}  // namespace
}  // namespace limbwise::detail
