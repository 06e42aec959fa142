// An account of what limbwise derived for a field.
#pragma once

#include <cstdio>
#include <string>

#include "limbwise/field/value.hpp"
#include "limbwise/lanes/names.hpp"

namespace limbwise {
namespace detail {

// Plain numbers, so that no planner code runs outside the compiler.
struct PlanFacts {
  Format format;
  List<int, kMaxLimbs> widths;
  int multiplied_digits;  // of p, in Montgomery's reduction
  int scale;
  bool golden;
  int instructions;     // in a product with its carry, or in one step of its loop
  double widest_limb;   // once carried
  double widest_value;  // in any register of that program
  double register_limit;
  double cost;
};

struct ShapeFacts {
  int ones_at_end;
  int powers_of_two;  // in p, with either sign
};

namespace {

constexpr PlanFacts plan_facts(const Format& format, const Program& program) {
  PlanFacts facts{.format = format,
                  .widths = {},
                  .multiplied_digits = 0,
                  .scale = format.scale(),
                  .golden = is_golden(format),
                  .instructions = 0,
                  .widest_limb = pow2(format.spacing(0)) - 1,
                  .widest_value = 0,
                  .register_limit = format.floating() ? kExactLimit : program.register_limit(),
                  .cost = estimated_cost(format)};
  for (int i = 0; i < program.size; ++i) {
    const Instruction& step = program.code[i];
    if (is_load(step.op) || step.op == Op::output) continue;
    ++facts.instructions;
    // A rounding's accumulator is full by design.
    const bool rounds = step.op == Op::float_round_add || step.op == Op::float_round_mul_add;
    if (!rounds && magnitude(step.range) > facts.widest_value) facts.widest_value = magnitude(step.range);
  }
  if (format.block != 0) return facts;
  facts.widest_limb = 0;
  for (const double bound : settled_bounds(format)) {
    facts.widths.push(format.width(facts.widths.size));
    if (bound > facts.widest_limb) facts.widest_limb = bound;
  }
  facts.multiplied_digits = multiplied_digits(signed_digits(format));
  return facts;
}

template <class Plan>
constexpr PlanFacts facts_of() {
  if constexpr (Plan::kFormat.block != 0) {
    return plan_facts(Plan::kFormat, BlockKernel<Plan, BlockPrograms::Kind::body>::kBuilt.program);
  } else {
    return plan_facts(
        Plan::kFormat,
        Kernel<Plan, operation::Carried<operation::Multiply>, Settled<Plan>, Settled<Plan>>::kBuilt.program);
  }
}

constexpr ShapeFacts shape_facts(const Integer& prime) {
  // The non-adjacent form has a digit wherever p and 3p differ.
  const Integer triple = Integer(3) * prime;
  int powers = 0;
  for (int i = 0; i < triple.size(); ++i) powers += std::popcount(triple.word(i) ^ prime.word(i));
  return {.ones_at_end = (prime + Integer(1)).trailing_zeros(), .powers_of_two = powers};
}

template <class... Values>
std::string formatted(const char* pattern, Values... values) {
  char text[256];
  return std::snprintf(text, sizeof text, pattern, values...) < 0 ? "" : text;
}

// Rounded up to two places, and without libm.
inline std::string as_power_of_two(double value) {
  constexpr double kHundredthOfABit = 1.0069555500567189;
  int hundredths = 0;
  while (value > 1) {
    hundredths += value >= 2 ? 100 : 1;
    value /= value >= 2 ? 2 : kHundredthOfABit;
  }
  return formatted("2^%d.%02d", hundredths / 100, hundredths % 100);
}

inline std::string describe_shape(const Shape& prime, const ShapeFacts& facts) {
  if (prime.c != 0)
    return formatted("%sMersenne, 2^%d - %llu", prime.c == 1 ? "" : "pseudo-", prime.bits,
                     static_cast<unsigned long long>(prime.c));
  if (prime.middle != 0) return formatted("trinomial, 2^%d - 2^%d - 1", prime.bits, prime.middle);
  if (facts.powers_of_two <= 5 && prime.bits > 16)
    return formatted("generalised Mersenne, of %d powers of two", facts.powers_of_two);
  return facts.ones_at_end >= 28 ? formatted("Montgomery-friendly, 2^%d divides p + 1", facts.ones_at_end)
                                 : "unshaped";
}

inline std::string describe_plan(const PlanFacts& facts) {
  const Format& format = facts.format;
  const bool loops = format.block != 0;
  std::string text = formatted("limbs:      %d of radix 2^%g", format.limbs,
                               static_cast<double>(format.radix_numerator) / format.radix_denominator);
  if (loops) text += formatted(", in a loop over blocks of %d", format.block);
  for (int i = 0; i < facts.widths.size; ++i)
    text += formatted(i == 0 ? ", widths %d" : " %d", facts.widths.item[i]);

  text += "\nproduct:    ";
  if (format.karatsuba == 1) {
    text += "schoolbook";
  } else if (facts.golden) {
    text += "golden-ratio Karatsuba";
  } else {
    text += format.karatsuba == format.limbs ? "ADK" : formatted("Karatsuba on %d blocks", format.karatsuba);
  }
  text += formatted(", %d instructions%s, estimated cost %.0f\nreduction:  ", facts.instructions,
                    loops ? " a step" : "", facts.cost);
  if (facts.scale == 0) {
    text += format.merged_fold ? "merged fold" : "fold";
  } else {
    text += formatted("Montgomery, R = 2^%d", facts.scale);
    if (!loops) text += formatted(", %d of p's digits are not 0 or +-1", facts.multiplied_digits);
  }

  const char* order = format.carry_chains == format.limbs ? "parallel" : "interleaved";
  text += loops || format.carry_chains == 1
              ? "\ncarry:      simple, 1 chain"
              : formatted("\ncarry:      %s, %d chains", order, format.carry_chains);
  return text + "\nbounds:     proven at most " + as_power_of_two(facts.widest_limb) +
         " in a carried limb, and within a product " + as_power_of_two(facts.widest_value) + " of " +
         as_power_of_two(facts.register_limit) + "\n";
}

/// Lines of text on the prime's shape, and on the limbs, multiplier, carry chain and proven bounds that
/// transform would use now.
template <SingleElement F>
[[nodiscard]] std::string describe() {
  using Spec = typename F::Spec;
  constexpr Shape kShape = Spec::Prime::kShape;
  constexpr ShapeFacts kShapeFacts = shape_facts(kShape.value());
  constexpr int kWords = words_for(kShape.bits);
  std::string text =
      formatted("prime:      0x%llx", static_cast<unsigned long long>(kShape.words[kWords - 1]));
  for (int i = kWords - 2; i >= 0; --i)
    text += formatted("%016llx", static_cast<unsigned long long>(kShape.words[i]));
  text += formatted("\nshape:      %d bits, ", kShape.bits) + describe_shape(kShape, kShapeFacts);
  text += formatted("\nsingle:     %d saturated limbs of 64 bits, %s\n", kWords,
                    kShape.folds() ? "folded" : "in Montgomery form");
  dispatch<Spec>(
      [&]<class Engine>(Engine /*engine*/) {
        text += formatted("multiplier: %s on %s, %d at a time\n", name(Engine::kMultiplier).data(),
                          name(Engine::kIsa).data(), Engine::Wide::lanes());
        if constexpr (Spec::template kInWords<Engine::kMultiplier>) {
          text += formatted(
              "limbs:      as a single element\ncarry:      simple, 1 chain\nbounds:     every value is "
              "below %s\n",
              kShape.stored_loosely() ? "2p" : "p");
        } else {
          constexpr PlanFacts kFacts = facts_of<
              Plan<typename Spec::Prime, typename Spec::Rep, Engine::kMultiplier, Goal::throughput>>();
          text += describe_plan(kFacts);
        }
      },
      Engines{});
  return text;
}

}  // namespace
}  // namespace detail

using detail::describe;

}  // namespace limbwise
