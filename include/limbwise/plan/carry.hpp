// Carry chains. A limb is carried only while its proved range exceeds its settled bound.
#pragma once

#include "limbwise/plan/barrett.hpp"
#include "limbwise/plan/fold.hpp"

namespace limbwise::detail {

constexpr Bounds bounds_of(const Planner& planner, const Regs& limbs) {
  Bounds bounds;
  for (int i = 0; i < planner.format.limbs; ++i)
    bounds.push(planner.size(limbs[i], planner.format.weight(i)));
  return bounds;
}

constexpr bool exceeds(const Planner& planner, const Regs& limbs, const Bounds& settled, int limb) {
  return planner.size(limbs[limb], planner.format.weight(limb)) > settled[limb];
}

// The format's chains start evenly spaced, and each advances by one limb in each round. One chain is the
// simple order, two are interleaved, and one for each limb is the parallel carry.
constexpr Regs carry_round(const Planner& planner, Regs limbs, const Bounds& settled, int count, int round) {
  const Format& format = planner.format;
  const int top = format.limbs - 1;
  const int chains = format.carry_chains < count ? format.carry_chains : count;
  const bool parallel = chains == count;
  const auto position = [&](int chain) {
    return parallel ? chain : ((chain * count / chains) + round) % count;
  };
  List<Halves, kMaxLimbs> cut;
  // From the top, whose carry has the longest way to go.
  for (int chain = chains - 1; chain >= 0; --chain) {
    const int i = position(chain);
    if (!exceeds(planner, limbs, settled, i)) continue;
    cut[i] = planner.split(limbs[i], format.weight(i), format.width(i));
    limbs[i] = cut[i].low;
    // The limb above has been cut, and adding at once frees a register.
    if (parallel && i < top)
      limbs[i + 1] = planner.add_carry(limbs[i + 1], std::exchange(cut[i].high, kZero));
  }
  if (cut[top].high != kZero) limbs = fold(planner, limbs, {.item = {cut[top].high}, .size = 1}, 0);
  for (int chain = 0; chain < chains; ++chain) {
    const int i = position(chain);
    if (i < top) limbs[i + 1] = planner.add_carry(limbs[i + 1], cut[i].high);
  }
  return limbs;
}

// Only the lowest `count` limbs are carried.
constexpr Regs run_chains(const Planner& planner, Regs limbs, const Bounds& settled, int count) {
  const auto any_exceeds = [&] {
    for (int i = count - 1; i >= 0; --i) {
      if (exceeds(planner, limbs, settled, i)) return true;
    }
    return false;
  };
  for (int round = 0; planner.program.proved && any_exceeds(); ++round) {
    if (round > 16 + (4 * count)) planner.program.refuse();
    limbs = carry_round(planner, limbs, settled, count, round);
  }
  return limbs;
}

constexpr Regs carry(const Planner& planner, Regs limbs) {
  const Format& format = planner.format;
  const Bounds settled = settled_bounds(format);
  if (!format.montgomery()) return run_chains(planner, limbs, settled, format.limbs);

  const int top = format.limbs - 1;
  const auto top_exceeds = [&] { return planner.size(limbs[top], format.weight(top)) > settled[top]; };
  for (int pass = 0; planner.program.proved && (pass == 0 || top_exceeds()); ++pass) {
    if (pass > 40) planner.program.refuse();
    if (top_exceeds()) limbs = reduce_top(planner, limbs);
    limbs = run_chains(planner, limbs, settled, top);
  }
  return limbs;
}

// Leaves a product's columns uncarried if a few of them can still be added and stored.
constexpr Regs carry_unless_roomy(const Planner& planner, const Regs& columns) {
  if (planner.format.layout == Layout::dense) return carry(planner, columns);  // only digits can be packed
  // The proof overrates Toeplitz's columns, so they may come nearer the limit.
  const double float_share = planner.format.toeplitz() ? 0.75 : 0.5;
  for (const double bound : bounds_of(planner, columns)) {
    if (bound > planner.storage_limit() * (planner.format.floating() ? float_share : 0.25))
      return carry(planner, columns);
  }
  return columns;
}

}  // namespace limbwise::detail
