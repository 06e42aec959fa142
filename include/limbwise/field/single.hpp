// One element at a time, in whole 64-bit words.
#pragma once

#include "limbwise/field/lane_ring.hpp"
#include "limbwise/field/safegcd.hpp"
#include "limbwise/field/word_reduction.hpp"

namespace limbwise::detail {
namespace {

template <class Prime>
class Single : public StoredForm<Prime> {
  using Form = StoredForm<Prime>;
  using Form::kBound;
  using Form::kCount;
  using Form::kShape;

 public:
  using Form::kPrime;
  using typename Form::Double;
  using typename Form::Value;

  // The words of 2^Exponent modulo p.
  template <int Exponent>
  static constexpr Value kPowerOfTwo = words_of<kShape.bits>(power_of_two_modulo(Exponent, kShape.value()));
  static constexpr int kScale = kShape.stored_scale();

  LIMBWISE_FLAT static constexpr Value add(Value x, const Value& y) {
    const Word carry = add_to(x, y);
    return subtract_once(x, kBound, carry);
  }

  LIMBWISE_FLAT static constexpr Value subtract(Value x, const Value& y) {
    add_if_borrowed(x, kBound, subtract_from(x, y));
    return x;
  }

  LIMBWISE_FLAT static constexpr Value multiply(const Value& x, const Value& y) {
    if constexpr (kAcrossLanes) {
      if (Value product{}; !at_compile_time() && product_across_lanes<Prime>(product, x, y)) return product;
    }
    return run<Multiply>(x, y);
  }
  LIMBWISE_FLAT static constexpr Value square(const Value& x) {
    if constexpr (kAcrossLanes) {
      if (Value product{}; !at_compile_time() && product_across_lanes<Prime>(product, x, x)) return product;
    }
    return run<Square>(x);
  }

  // The same in two steps, so that several products can share one reduction.
  LIMBWISE_FLAT static constexpr Double product(const Value& x, const Value& y) { return run<Product>(x, y); }
  LIMBWISE_FLAT static constexpr Value reduce(const Double& t) { return run<Reduce>(t); }

  LIMBWISE_FLAT static constexpr Double add_double(Double x, const Double& y) {
    const Word carry = add_to(x, y);
    return with_upper(x, subtract_once(Form::template half<1>(x), Form::kUpperBound, carry));
  }

  LIMBWISE_FLAT static constexpr Double subtract_double(Double x, const Double& y) {
    const CarryBit borrow = subtract_from(x, y);
    Value upper = Form::template half<1>(x);
    add_if_borrowed(upper, Form::kUpperBound, borrow);
    return with_upper(x, upper);
  }

  template <std::uint32_t Factor>
  LIMBWISE_FLAT static constexpr Value times(const Value& x) {
    if constexpr (Factor <= 1) {
      return Factor == 0 ? Value{} : x;
    } else if constexpr (kShape.folds() && Factor > 2) {
      auto wide = slice<0, (kCount + 1) * kWordBits>(__builtin_bit_cast(typename Form::Whole, x));
      wide.word[kCount] = add_row<false, kCount>(wide.word, Factor - 1, x.word);
      return WordFold<Prime, false>::fold(slice<0, kShape.stored_bits() + bit_length(Factor)>(wide));
    } else if constexpr (bit_length(Factor) + std::popcount(Factor) <= kCount + 2) {
      const Value half = times<Factor / 2>(x);
      return Factor % 2 == 0 ? add(half, half) : add(add(half, half), x);
    } else {
      constexpr Value kFactor = from_word(Factor);
      return multiply(x, kFactor);
    }
  }

  // The one representative below p.
  LIMBWISE_FLAT static constexpr Value canonical(const Value& x) {
    return kShape.stored_loosely() ? subtract_once(x, kPrime) : x;
  }

  LIMBWISE_FLAT static constexpr Value select(Choice choice, const Value& if_true, const Value& if_false) {
    return select_words(choice.mask(), if_true, if_false);
  }

  // Takes any value of the prime's length; gives one below p.
  static constexpr Value from_plain(const Value& plain) {
    const Value reduced = subtract_once(plain, kPrime);
    if constexpr (kScale == 0) {
      return reduced;
    } else {
      return multiply(reduced, kPowerOfTwo<2 * kScale>);
    }
  }
  static constexpr Value to_plain(const Value& x) {
    if constexpr (kScale == 0) {
      return canonical(x);
    } else {
      return canonical(reduce(slice<0, 2 * kCount * kWordBits>(x)));
    }
  }

  // Takes any words.
  static constexpr Value from_whole(const typename Form::Whole& whole) {
    const Value reduced = reduce(slice<0, 2 * kCount * kWordBits>(whole));
    if constexpr (kScale == 0) {
      return reduced;
    } else {
      return multiply(reduced, kPowerOfTwo<3 * kScale>);
    }
  }
  static constexpr Value from_word(Word value) {
    return kCount == 1 ? from_whole({value}) : from_plain({value});
  }

  // 0 for 0.
  static constexpr Value inverse(const Value& x) {
    return divide<Prime>(kPowerOfTwo<2 * kScale>, canonical(x));
  }

  LIMBWISE_FLAT static constexpr Choice is_zero(const Value& x) { return canonical(x).is_zero(); }

  // One inversion for all, by Montgomery's trick. Zeros stay zero. `scratch` is as long as `values`.
  static void invert_all(Value* values, Value* scratch, int count) {
    constexpr Value kOne = kPowerOfTwo<kScale>;
    Value product = kOne;
    for (int i = 0; i < count; ++i) {
      const Choice zero = is_zero(values[i]);
      scratch[i] = select(zero, {}, product);
      values[i] = select(zero, kOne, values[i]);
      product = multiply(product, values[i]);
    }
    product = inverse(product);
    for (int i = count - 1; i >= 0; --i) {
      const Value inverted = multiply(product, scratch[i]);
      product = multiply(product, values[i]);
      values[i] = inverted;
      wipe(scratch[i]);
    }
  }

 private:
  // Where lanes repay the conversion to limbs and back. They cannot skip a prime's words of ones.
  static constexpr bool kAcrossLanes = kShape.bits > 1216 && !kShape.folds() &&
                                       4 * (kShape.value() + Integer(1)).trailing_zeros() < kShape.bits;
  // A call would cost a shorter product a tenth of its time.
  static constexpr int kMaxInlinedWords = 6;

  struct Product {
    template <bool UseAdx>
    LIMBWISE_FLAT static constexpr Double apply(const Value& x, const Value& y) {
      return full_product<UseAdx>(x, y);
    }
  };
  struct Reduce {
    template <bool UseAdx>
    LIMBWISE_FLAT static constexpr Value apply(const Double& t) {
      return WordReduction<Prime, UseAdx>::reduce(t);
    }
  };
  struct Multiply {
    template <bool UseAdx>
    LIMBWISE_FLAT static constexpr Value apply(const Value& x, const Value& y) {
      return WordReduction<Prime, UseAdx>::multiply(x, y);
    }
  };
  struct Square {
    template <bool UseAdx>
    LIMBWISE_FLAT static constexpr Value apply(const Value& x) {
      return WordReduction<Prime, UseAdx>::square(x);
    }
  };

  template <class Routine, bool UseAdx, class... Operands>
  [[gnu::noinline]] static constexpr auto call(const Operands&... operands) {
    record_frame_if_long<sizeof(Double)>();
    if (kMayHaveAdx && !UseAdx && !at_compile_time() && current_adx() == Adx::unknown) allow_adx(true);
    decltype(Routine::template apply<UseAdx>(operands...)) result;
    store_by_words(result, Routine::template apply<UseAdx>(operands...));
    return result;
  }

  template <class Routine, class... Operands>
  LIMBWISE_FLAT static constexpr auto run(const Operands&... operands) {
    if constexpr (kMayHaveAdx) {
      if (!at_compile_time() && current_adx() == Adx::on) [[likely]] {
        if constexpr (kCount <= kMaxInlinedWords) {
          return Routine::template apply<true>(operands...);
        } else {
          return word_by_word(call<Routine, true>(operands...));
        }
      }
    }
    return word_by_word(call<Routine, false>(word_by_word(operands)...));
  }

  LIMBWISE_FLAT static constexpr Double with_upper(Double x, const Value& upper) {
#pragma GCC unroll 32
    for (int i = 0; i < kCount; ++i) x.word[kCount + i] = upper.word[i];
    return x;
  }
};

}  // namespace
}  // namespace limbwise::detail
