// Between limbs and a single element's stored words, with the full reduction on the way out.
#pragma once

#include "limbwise/plan/linear.hpp"
#include "limbwise/plan/product.hpp"

namespace limbwise::detail {

// Cuts words, times 2^shift, into limbs that may not be settled. The shift is within the lowest limb.
constexpr Regs cut_into_limbs(const Planner& planner, const Regs& words, int shift = 0) {
  Program& program = planner.program;
  const Format& format = planner.format;
  Regs limbs;
  for (int i = 0; i < format.limbs; ++i) {
    const int from = format.weight(i) - shift;
    const int width = i + 1 < format.limbs ? format.width(i) : format.prime.stored_bits() - from;
    const int word = from / kWordBits;
    const int skipped = from % kWordBits;
    Reg limb = from < 0 ? program.emit_op(Op::insert, kZero, words[0], kZero, shift)
                        : program.shift_right(words[word], skipped);
    if (skipped + width > kWordBits)
      limb = program.emit_op(Op::insert, limb, words[word + 1], kZero, kWordBits - skipped);
    limb = program.low_bits(limb, width);
    limbs.push(format.floating() ? program.emit_op(Op::to_float, limb, kZero, kZero, format.weight(i))
                                 : limb);
  }
  return limbs;
}

// The value need not be below p.
constexpr Regs decode(const Planner& planner, const Regs& words) {
  const Format& format = planner.format;
  if (format.halved()) return to_halves(planner, decode(whole_planner(planner), words));
  const int exponent = format.scale() - format.prime.stored_scale();
  // A short shift costs only what it adds to the top limb, which a double must hold with room to spare.
  const bool short_shift =
      exponent > 0 && exponent < format.width(0) && format.width(format.limbs - 1) + exponent <= 50;
  const int shift = short_shift ? exponent : 0;
  return times_power_of_two(planner, carry(planner, cut_into_limbs(planner, words, shift)), exponent - shift);
}

// One chain that leaves each limb but the top one within its width.
constexpr Regs exact_digits(const Planner& planner, Regs limbs) {
  for (int i = 0; i + 1 < limbs.size; ++i) {
    const Halves cut = planner.split(limbs[i], planner.format.weight(i), planner.format.spacing(i));
    limbs[i] = cut.low;
    limbs[i + 1] = planner.add(limbs[i + 1], cut.high);
  }
  return limbs;
}

// From integer limbs to the digits of the one representative below p, by subtracting each of ... 4p, 2p, p
// where it fits.
constexpr Regs reduce_fully(const Planner& planner, Regs limbs) {
  Program& program = planner.program;
  const Format& format = planner.format;
  const int top = format.limbs - 1;
  const Integer prime = format.prime.value();
  limbs = exact_digits(planner, limbs);
  int doublings = 0;
  while (static_cast<double>(digit_of(format, prime << (doublings + 1), top)) * (1 - 0x1p-50) <=
         program.range(limbs[top]).high)
    ++doublings;

  for (; doublings >= 0; --doublings) {
    // The multiple fits exactly when adding its complement carries out of the top.
    const int length = format.prime.bits + doublings + 1;
    const Regs complement = planner.constants(Integer::power_of_two(length) - (prime << doublings));
    Regs less = exact_digits(planner, add(planner, limbs, complement));
    const Halves cut = planner.split(less[top], 0, length - format.weight(top));
    less[top] = cut.low;
    limbs = each_limb(planner, Op::select, less, limbs,
                      program.emit_op(Op::spread, program.low_bits(cut.high, 1)), 0);
  }
  return limbs;
}

// Takes settled limbs.
constexpr Regs encode(const Planner& planner, Regs limbs) {
  Program& program = planner.program;
  const Format& format = planner.format;
  if (format.halved())
    return encode(whole_planner(planner), carry(whole_planner(planner), from_halves(planner, limbs)));
  limbs = times_power_of_two(planner, limbs, format.prime.stored_scale() - format.scale());
  Planner integers = planner;
  if (format.floating()) {
    integers.format.multiplier = Multiplier::int32;
    limbs = add(planner, limbs, bias_above(planner, limbs));
    for (int i = 0; i < format.limbs; ++i)
      limbs[i] = program.emit_op(Op::to_integer, limbs[i], kZero, kZero, format.weight(i));
  }
  limbs = reduce_fully(integers, limbs);

  Regs words{.size = words_for(format.prime.bits)};
  for (int i = 0; i < format.limbs; ++i) {
    const int word = format.weight(i) / kWordBits;
    const int filled = format.weight(i) % kWordBits;
    words[word] = filled == 0 ? limbs[i] : program.emit_op(Op::insert, words[word], limbs[i], kZero, filled);
    if (filled + format.width(i) > kWordBits && word + 1 < words.size)
      words[word + 1] = program.shift_right(limbs[i], kWordBits - filled);
  }
  return words;
}

}  // namespace limbwise::detail
