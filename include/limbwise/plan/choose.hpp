// Picks the format for a prime, a representation and a multiplier: the cheapest candidate that can be proved.
#pragma once

#include <type_traits>

#include "limbwise/plan/blocks.hpp"
#include "limbwise/plan/cost.hpp"
#include "limbwise/plan/representation.hpp"

namespace limbwise::detail {

// The widest limb whose products the multiplier can sum at all. A fold needs room to add to a limb.
constexpr int max_radix(Multiplier multiplier, bool folds) {
  constexpr int kWidest[] = {61, 30, 52, 48};
  const bool narrower = folds && multiplier == Multiplier::ifma;
  return kWidest[static_cast<int>(multiplier)] - (narrower ? 1 : 0);
}

// Longer primes loop: their programs would compile slowly, and overflow the instruction cache.
constexpr int max_unrolled_bits(Multiplier multiplier, bool folds) {
  if (multiplier == Multiplier::ifma || multiplier == Multiplier::int64) return folds ? 1024 : 777;
  return folds ? 672 : 530;
}

// Without a fold, the top limb must say enough about the value to estimate a quotient.
constexpr bool reaches_top_limb(const Format& format) {
  return format.width(format.limbs - 1) >= (format.montgomery() && format.limbs > 1 ? 5 : 1);
}

// Karatsuba's blocks must repeat one pattern of limb widths.
constexpr bool splits_into_blocks(const Format& format, int blocks) {
  return blocks > 0 && format.limbs % blocks == 0 &&
         (blocks == 1 || format.limbs / blocks * format.radix_numerator % format.radix_denominator == 0);
}

// Only then can the proof see Karatsuba's terms cancel.
constexpr bool keeps_whole_products(const Format& format) {
  return format.multiplier == Multiplier::int64 || format.multiplier == Multiplier::int32;
}

constexpr bool takes_karatsuba(const Format& format) {
  return keeps_whole_products(format) || format.toeplitz() || (format.floating() && is_golden(format));
}

constexpr bool takes_two_blocks(Method method) {
  return (method.product == Product::automatic || method.product == Product::karatsuba) &&
         (method.blocks == 0 || method.blocks == 2);
}

constexpr List<int, 4> block_counts(const Format& format, Method method) {
  List<int, 4> counts;
  const auto offer = [&](Product product, int blocks) {
    const bool wanted =
        method.product == product || (method.product == Product::automatic && method.blocks == 0);
    if (wanted && splits_into_blocks(format, blocks)) counts.push(blocks);
  };
  if (method.blocks != 0 && method.product == Product::automatic) method.product = Product::karatsuba;
  offer(Product::schoolbook, 1);
  offer(Product::karatsuba, method.blocks != 0 ? method.blocks : 2);
  if (method.blocks == 0) offer(Product::karatsuba, 3);
  offer(Product::adk, format.limbs);
  return counts;
}

constexpr int carry_chains(const Format& format, Carry order) {
  if (order == Carry::automatic) {
    // Limbs without slack settle only behind one chain.
    if (format.multiplier == Multiplier::ifma && format.spacing(0) == 52) return 1;
    // IFMA and FMA columns are short enough for one parallel round to settle them.
    if (!keeps_whole_products(format)) return format.limbs;
    if (format.montgomery()) return 1;  // its columns end one after the other
    const bool hurry = format.goal == Goal::latency && format.limbs > 4;
    return hurry ? (format.limbs + 2) / 3 : carry_chains(format, Carry::interleaved);
  }
  if (order == Carry::parallel) return format.limbs;
  return order == Carry::interleaved && format.limbs > 1 ? 2 : 1;
}

constexpr Format with_limbs(Shape prime, Multiplier multiplier, int limbs, int bits, int for_limbs) {
  Format format{.prime = prime,
                .multiplier = multiplier,
                .limbs = limbs,
                .radix_numerator = bits,
                .radix_denominator = for_limbs,
                .merged_fold = prime.c != 0};
  format.carry_chains = carry_chains(format, Carry::automatic);
  return format;
}

// Whether a product of settled elements can be brought back to a settled one.
constexpr bool closes(const Format& format) {
  if (format.block != 0) {
    using enum BlockPrograms::Kind;
    const BlockPrograms programs(format);
    return programs.build(finish).program.proved && programs.build(head).program.proved;
  }
  Program program(format.multiplier);
  const Planner planner(program, format);
  const Bounds settled = settled_bounds(format);
  const Regs a = load_limbs(planner, 0, settled);
  carry(planner, multiply(planner, a, load_limbs(planner, 1, settled)));
  if (format.toeplitz()) carry(planner, multiply(planner, a, a));  // by another method
  return program.proved;
}

// Formats in the order of their estimated cost.
class Candidates {
 public:
  static constexpr int kCapacity = 64;

  // Every method that these limbs allow.
  constexpr void add_methods(Format format, Method method) {
    for (const int blocks : block_counts(format, method)) {
      format.karatsuba = blocks;
      if (blocks > 1 && !takes_karatsuba(format)) continue;
      // The merged fold is the cheaper one, but needs room in the factors. Toeplitz's matrix includes it.
      format.merged_fold = true;
      if (format.toeplitz() || (blocks == 1 && format.prime.c != 0)) add(format);
      format.merged_fold = false;
      if (!format.toeplitz()) add(format);
    }
  }

  // A fold takes limbs of nearly one width that end with the prime, so that it is by c itself. Montgomery's
  // reduction takes a whole radix, with 3 spare bits at least and 8 if they are free, for lazy sums.
  constexpr void add_limbs(Shape prime, Multiplier multiplier, Method method) {
    const bool whole =
        !prime.folds() || method.product == Product::adk || method.product == Product::karatsuba;
    const int widest = max_radix(multiplier, prime.folds());
    const int least = prime.bits + (prime.folds() ? 0 : 3);
    const int fewest = (least + widest - 1) / widest;
    for (int limbs = fewest; limbs <= kMaxLimbs && limbs < fewest + 8; ++limbs) {
      if (prime.folds()) add_methods(with_limbs(prime, multiplier, limbs, prime.bits, limbs), method);
      // Two equal blocks need an even number of bits, and then the fold is by 2c.
      if (multiplier == Multiplier::fma && prime.c != 0 && prime.bits % 2 == 1 && takes_two_blocks(method))
        add_methods(with_limbs(prime, multiplier, limbs, prime.bits + 1, limbs), {.blocks = 2});
      const int roomy = (least + (prime.folds() ? 0 : 5) + limbs - 1) / limbs;
      for (int radix = roomy < widest ? roomy : widest; whole && radix * limbs >= least; --radix)
        add_methods(with_limbs(prime, multiplier, limbs, radix, 1), method);
    }
  }

  constexpr void add_loops(Shape prime, Multiplier multiplier) {
    const int widest = max_radix(multiplier, false);
    for (int radix = widest; radix > widest - 8; --radix) {
      for (int block = multiplier == Multiplier::fma ? 6 : 8; block >= 4; --block) {
        const int blocks = (prime.bits + kSpareBitsInLoops + (block * radix) - 1) / (block * radix);
        Format format = with_limbs(prime, multiplier, blocks * block, radix, 1);
        format.block = block;
        format.merged_fold = false;
        add(format);
      }
    }
  }

  List<Format, kCapacity> formats;

 private:
  // Spares the compiler the proofs that are sure to fail.
  static constexpr bool may_fit(const Format& format) {
    const double limb = pow2(format.spacing(0));
    const double terms = format.limbs * (format.block != 0 ? 2.0 : 1.0);
    const double merged = format.merged_fold && format.limbs > 1 ? static_cast<double>(format.prime.c) : 1;
    if (format.spacing(0) > max_radix(format.multiplier, !format.montgomery()) ||
        (format.block == 0 && !reaches_top_limb(format)))
      return false;
    switch (format.multiplier) {
      case Multiplier::int32:
        return terms * limb * limb * (format.block != 0 ? 1.4 : merged / 4) < 0x1p64 &&
               limb * merged < 0x1p33;
      case Multiplier::int64:
        return true;
      case Multiplier::ifma:
        return limb * merged <= 0x1p53;
      default:
        return terms * limb * (format.block != 0 ? 1.25 : merged / 4) < 0x1p51;
    }
  }

  constexpr void add(const Format& format) {
    if (!may_fit(format)) return;
    const double cost = estimated_cost(format);
    int place = formats.size < kCapacity ? formats.size++ : kCapacity;
    for (; place > 0 && costs_[place - 1] > cost; --place) {
      if (place == kCapacity) continue;
      formats[place] = formats[place - 1];
      costs_[place] = costs_[place - 1];
    }
    if (place == kCapacity) return;
    formats[place] = format;
    costs_[place] = cost;
  }

  double costs_[kCapacity]{};
};

template <class Rep>
concept NamesLimbs = requires { Rep::kLimbs; };

template <class Prime, class Rep>
constexpr Format named_format(Multiplier multiplier) {
  return with_limbs(Prime::kShape, multiplier, Rep::kLimbs, Rep::kRadix.numerator, Rep::kRadix.denominator);
}

// Only a field whose method is left open may loop. The 64-bit multiplier then has whole words instead.
constexpr Candidates automatic_candidates(Shape prime, Multiplier multiplier, Method method, bool loops) {
  Candidates candidates;
  const bool open =
      method.carry == Carry::automatic && method.product == Product::automatic && method.blocks == 0;
  if (loops) {
    if (open && multiplier != Multiplier::int64) candidates.add_loops(prime, multiplier);
  } else if (!open || prime.bits <= max_unrolled_bits(multiplier, prime.folds())) {
    candidates.add_limbs(prime, multiplier, method);
  }
  return candidates;
}

template <class Prime, class Rep, Multiplier Unit, bool Loops>
inline constexpr Candidates kCandidates = [] {
  Candidates candidates;
  if constexpr (!NamesLimbs<Rep>) {
    candidates = automatic_candidates(Prime::kShape, Unit, Rep::kMethod, Loops);
  } else if constexpr (!Loops) {
    candidates.add_methods(named_format<Prime, Rep>(Unit), Rep::kMethod);
  }
  return candidates;
}();

struct Choosing {
  Format format;
  bool found;
};

// Each proof is an evaluation of its own, with its own share of the compiler's step limit.
template <class Prime, class Rep, Multiplier Unit, bool Loops = false, int Index = 0>
constexpr Choosing choose() {
  constexpr const auto& kFormats = kCandidates<Prime, Rep, Unit, Loops>.formats;
  if constexpr (Index == kFormats.size && Loops) {
    return {.format = with_limbs(Prime::kShape, Unit, 1, 1, 1), .found = false};
  } else if constexpr (Index == kFormats.size) {
    return choose<Prime, Rep, Unit, true>();
  } else if constexpr (closes(kFormats[Index])) {
    return {.format = kFormats[Index], .found = true};
  } else {
    return choose<Prime, Rep, Unit, Loops, Index + 1>();
  }
}

template <class Prime, class Rep, Multiplier Unit>
inline constexpr Choosing kChosen = choose<Prime, Rep, Unit>();

constexpr Format in_halves(Shape prime, Multiplier multiplier, int limbs) {
  Format format = with_limbs(prime, multiplier, limbs, (prime.bits + 1) / 2, limbs);
  format.layout = Layout::halves;
  return format;
}

// The fewest limbs for each half that can be proved.
template <class Prime, Multiplier Unit, int Extra = 0>
constexpr Choosing choose_halves() {
  constexpr int kLimbs = ((Prime::kBits - 1) / (2 * max_radix(Unit, true))) + 1 + Extra;
  constexpr Format kFormat = in_halves(Prime::kShape, Unit, kLimbs);
  if constexpr (Extra == 4 || 2 * kLimbs > kMaxLimbs || !has_halves(Prime::kShape)) {
    return {.format = kFormat, .found = false};
  } else if constexpr (closes(kFormat)) {
    return {.format = kFormat, .found = true};
  } else {
    return choose_halves<Prime, Unit, Extra + 1>();
  }
}

template <class Prime, Multiplier Unit>
inline constexpr Choosing kChosenHalves = choose_halves<Prime, Unit>();

template <class Prime, class Rep, Multiplier Unit, Goal Aim, Layout Lay = Layout::plain>
struct Plan {
  static constexpr Format kFormat = [] {
    Format format = kChosen<Prime, Rep, Unit>.format;
    if constexpr (Lay == Layout::halves) format = kChosenHalves<Prime, Unit>.format;
    format.goal = Aim;
    format.layout = Lay;
    format.carry_chains = carry_chains(format, Rep::kMethod.carry);
    return format;
  }();
};

}  // namespace limbwise::detail
