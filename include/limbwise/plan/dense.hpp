// Dense packing, or squeezing: while limbs fit 32 bits, two share a lane, and a linear step takes half as
// many instructions. From Hisil, Egrice and Yassi, and from Nath and Sarkar.
#pragma once

#include "limbwise/core/list.hpp"
#include "limbwise/plan/program.hpp"

namespace limbwise::detail {

// Rewrites a proved program. Its proof shows that no packed value leaves its 32 bits, so each half of a lane
// behaves as the limb did.
class DensePacking {
 public:
  constexpr DensePacking(const Program& source, int limbs)
      : packed(Multiplier::int32), source_(source), storage_(source.size) {
    if (!source.proved) packed.refuse();
    for (int i = 1; i < source.size;) {
      const int pairs = starts_linear_step(i, limbs) ? limbs / 2 : 0;
      for (int k = 0; k < pairs; ++k) pack(i + k, i + k + pairs);
      if (pairs == 0) keep(i);
      i += pairs == 0 ? 1 : 2 * pairs;
    }
  }

  Program packed;

 private:
  // Where a register of the source is: kZero for a form that has not been needed.
  struct Place {
    Reg alone;
    Reg shared;
    bool upper;
  };

  // One instruction for each limb, none of which waits for another.
  [[nodiscard]] constexpr bool starts_linear_step(Reg first, int limbs) const {
    const Instruction& model = source_.code[first];
    const bool linear = model.op == Op::add || model.op == Op::sub || model.op >= Op::select;
    if (!linear || first + limbs > source_.size) return false;
    const auto narrow = [&](Reg reg) { return source_.range(reg).high < 0x1p32; };
    for (int i = first; i < first + limbs; ++i) {
      const Instruction& step = source_.code[i];
      if (step.op != model.op || step.immediate != model.immediate || step.c != model.c || step.a >= first ||
          step.b >= first || !narrow(i) || !narrow(step.a) || !narrow(step.b))
        return false;
    }
    return true;
  }

  constexpr void keep(Reg reg) {
    Instruction step = source_.code[reg];
    step.a = alone(step.a);
    step.b = alone(step.b);
    step.c = alone(step.c);
    places_[reg].alone = packed.append(step);
  }

  constexpr void pack(Reg lower, Reg upper) {
    Instruction step = source_.code[lower];
    step.a = shared(step.a, source_.code[upper].a);
    step.b = shared(step.b, source_.code[upper].b);
    step.c = alone(step.c);
    step.range = kAnyWord;
    share(lower, upper, packed.append(step));
  }

  constexpr Reg alone(Reg reg) {
    Place& place = places_[reg];
    if (reg != kZero && place.alone == kZero) {
      place.alone = packed.append({place.upper ? Op::shift_right : Op::low_bits, place.shared, kZero, kZero,
                                   32, 0, source_.range(reg)});
    }
    return place.alone;
  }

  constexpr Reg shared(Reg lower, Reg upper) {
    const Instruction& low = source_.code[lower];
    const Instruction& high = source_.code[upper];
    if (lower == kZero && upper == kZero) return kZero;
    if (low.op == Op::constant && high.op == Op::constant)
      return packed.constant(low.immediate | high.immediate << 32);
    if (places_[lower].shared != places_[upper].shared || places_[lower].upper || !places_[upper].upper) {
      const Reg low_limb = alone(lower);
      share(lower, upper, packed.emit_op(Op::insert, low_limb, alone(upper), kZero, 32));
    }
    return places_[upper].shared;
  }

  constexpr void share(Reg lower, Reg upper, Reg both) {
    places_[lower] = {.alone = places_[lower].alone, .shared = both, .upper = false};
    places_[upper] = {.alone = places_[upper].alone, .shared = both, .upper = true};
  }

  const Program& source_;
  Allocation<Place> storage_;
  Place* places_ = storage_.item;
};

}  // namespace limbwise::detail
