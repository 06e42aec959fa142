// Brings a product of two single elements back to the stored form that Shape describes.
#pragma once

#include "limbwise/field/word_product.hpp"
#include "limbwise/plan/shape.hpp"

namespace limbwise::detail {
namespace {

template <class Prime>
struct StoredForm {
  static constexpr Shape kShape = Prime::kShape;
  static constexpr int kCount = words_for(kShape.bits);
  using Value = Words<kShape.bits>;  // with one more bit if it is stored loosely
  using Whole = WholeWords<kCount>;
  using Double = WholeWords<2 * kCount>;

  static constexpr Value kPrime = words_of<kShape.bits>(kShape.value());
  // Stored values are below this.
  static constexpr Value kBound =
      words_of<kShape.bits>(kShape.value() << (kShape.stored_bits() - kShape.bits));
  // The upper half of what a reduction takes is below this.
  static constexpr Value kUpperBound = kShape.folds() ? kBound : kPrime;

  template <int From, int Bits>
  LIMBWISE_FLAT static constexpr Value half(const Words<Bits>& x) {
    return __builtin_bit_cast(Value, slice<From * kCount * kWordBits, kCount * kWordBits>(x));
  }

  // For a value below 2p, whose `carry` is a bit above its words.
  LIMBWISE_FLAT static constexpr Value from_loose(const Value& x, Word carry) {
    return kShape.stored_loosely() ? x : subtract_once(x, kPrime, carry);
  }
};

// Replaces 2^bits by c, or by 2^middle + 1, until the value is below 2p.
template <class Prime, bool UseAdx>
class WordFold : StoredForm<Prime> {
  using Form = StoredForm<Prime>;
  using Form::kCount;
  using Form::kShape;
  using typename Form::Value;

 public:
  LIMBWISE_FLAT static constexpr Value reduce(const typename Form::Double& t) {
    return fold(slice<0, kShape.stored_bits() + (kCount * kWordBits)>(t));
  }

  LIMBWISE_FLAT static constexpr Value multiply(const Value& x, const Value& y) {
    return reduce(full_product<UseAdx>(x, y));
  }
  LIMBWISE_FLAT static constexpr Value square(const Value& x) { return reduce(full_square<UseAdx>(x)); }

  template <int Bits>
  LIMBWISE_FLAT static constexpr Value fold(const Words<Bits>& x) {
    // Cutting between words needs no shifts.
    constexpr int kExcess = (kCount * kWordBits) - kShape.bits;
    constexpr bool kAligned =
        Bits > (kCount + 1) * kWordBits && kShape.c != 0 && kFactorBits + kExcess < kWordBits;
    constexpr int kCut = kShape.bits + (kAligned ? kExcess : 0);
    constexpr int kFoldedBits = Bits - kShape.bits + kFactorBits;
    constexpr int kSumBits = (kFoldedBits > kCut ? kFoldedBits : kCut) + 1;

    const Words<Bits - kCut> upper = slice<kCut, Bits - kCut>(x);
    Words<kSumBits> sum = slice<0, kSumBits>(slice<0, kCut>(x));
    add_multiple<kShape.c << (kCut - kShape.bits)>(sum, upper);
    if constexpr (kAligned || kFoldedBits >= kShape.bits) {
      return fold(sum);
    } else {
      return Form::from_loose(Form::template half<0>(sum), bits_of(sum.word, sum.kCount, kCount * kWordBits));
    }
  }

 private:
  static constexpr int kFactorBits = kShape.c != 0 ? bit_length(kShape.c) : kShape.middle + 1;

  // The sum has room for it.
  template <Word Factor, int SumBits, int Bits>
  LIMBWISE_FLAT static constexpr void add_multiple(Words<SumBits>& sum, const Words<Bits>& x) {
    constexpr int kWords = Words<Bits>::kCount;
    if constexpr (Factor == 0) {
      add_to(sum, x);
      add_to(sum, shifted_left<kShape.middle>(x));
    } else if constexpr (Bits + bit_length(Factor) <= kWordBits) {
      add_to(sum, Words<kWordBits>{x.word[0] * Factor});
    } else if constexpr (Factor == 1) {
      add_to(sum, x);
    } else {
      const Word rest[Words<SumBits>::kCount] = {add_row<UseAdx, kWords>(sum.word, Factor, x.word)};
      carry_chain<false, Words<SumBits>::kCount - kWords>(sum.word + kWords, rest);
    }
  }
};

// Divides by 2^stored_scale, after adding the multiple of p that makes this exact.
template <class Prime, bool UseAdx>
class WordMontgomery : StoredForm<Prime> {
  using Form = StoredForm<Prime>;
  using Form::kCount;
  using Form::kShape;
  using typename Form::Value;

 public:
  LIMBWISE_FLAT static constexpr Value reduce(const typename Form::Double& t) {
    Value sum;
    Word carry = 0;
    if constexpr (kSparse) {
      auto lower = slice<0, 2 * kCount * kWordBits>(Form::template half<0>(t));
#pragma GCC unroll 16
      for (int i = 0; i < kCount; ++i) add_sparse_row(lower.word + i, lower.word[i] * kMinusInverse);
      sum = Form::template half<1>(lower);
      carry = add_to(sum, Form::template half<1>(t));
    } else {
      carry = divide_by_rows<UseAdx, kZeroWords>(sum, t, kDigits, kMinusInverse);
    }
    return Form::from_loose(sum, carry);
  }

  LIMBWISE_FLAT static constexpr Value multiply(const Value& x, const Value& y) {
    if constexpr (kInTurns) {
      return in_turns<false>(x, y, std::make_integer_sequence<int, kCount>{});
    } else {
      return reduce(full_product<UseAdx>(x, y));
    }
  }

  LIMBWISE_FLAT static constexpr Value square(const Value& x) {
    if constexpr (kInTurns && kShape.stored_bits() < kCount * kWordBits) {
      Value twice = word_by_word(x);
      add_to(twice, x);
      return in_turns<true>(x, twice, std::make_integer_sequence<int, kCount>{});
    } else {
      return reduce(full_square<UseAdx>(x));
    }
  }

 private:
  // If p ends in words of ones, adding q (p + 1) does the same as adding q p, without those words.
  static constexpr int kZeroWords = (kShape.value() + Integer(1)).trailing_zeros() / kWordBits;
  static constexpr Value kDigits = words_of<kShape.bits>(kShape.value() + Integer(kZeroWords > 0 ? 1 : 0));
  static constexpr Word kMinusInverse = 0 - word_inverse(Prime::kWords[0]);

  // With every other digit zero, a row's products do not overlap, and one carry chain adds them all.
  static constexpr bool kSparse = [] {
    Word between = 0;
    for (int j = kCount - 2; j >= 0; j -= 2) between |= kDigits.word[j];
    return between == 0 && kCount <= kMaxUnrolledWords;
  }();

  // Where the sum fits the registers, the rows of the product and of the reduction take turns. The former
  // then fill the waits for each quotient word.
  static constexpr bool kInTurns = !kSparse && kCount <= kMaxRowWords;

  template <bool Squares, class Factor, int... Row>
  LIMBWISE_FLAT static constexpr Value in_turns(const Value& x, Factor& y,
                                                std::integer_sequence<int, Row...> /*rows*/) {
    typename Form::Double t{};
    CarryBit carry = 0;
    ((carry = turn<Squares, Row>(t.word + Row, x, y, carry)), ...);
    return Form::from_loose(Form::template half<1>(t), carry);
  }

  // Takes and gives the bit above the top word.
  template <bool Squares, int Row, class Factor>
  LIMBWISE_FLAT static constexpr CarryBit turn(Word* t, const Value& x, Factor& y, CarryBit carry) {
    if constexpr (Squares) {
      add_square_row<UseAdx, Row>(t, x, y);
    } else {
      add_product_row<UseAdx, Row>(t, x, y);
    }
    const Word top =
        add_row<UseAdx, kCount - kZeroWords>(t + kZeroWords, t[0] * kMinusInverse, kDigits.word + kZeroWords);
    // A turn leaves less than p plus the bound on y, which for a square is doubled.
    constexpr bool kFits =
        ((kShape.value() << (kShape.stored_bits() - kShape.bits + (Squares ? 1 : 0))) + kShape.value())
            .bits() <= kCount * kWordBits;
    if constexpr (kFits) {
      t[kCount] += top;
      return 0;
    } else {
      return carry_chain<false, 1>(t + kCount, &top, carry);
    }
  }

  LIMBWISE_FLAT static constexpr void add_sparse_row(Word* t, Word q) {
    Word row[kCount + 1]{};
#pragma GCC unroll 16
    for (int j = kCount - 1; j >= 0; j -= 2) {
      const Word digit = kDigits.word[j];
      const Word high = (digit & (digit - 1)) == 0 && digit > 1
                            ? q >> (kWordBits - __builtin_ctzll(digit))
                            : static_cast<Word>((DoubleWord{q} * digit) >> kWordBits);
      row[j] = opaque(q * digit);
      row[j + 1] = opaque(high);
    }
    carry_chain<false, kCount + 1 - kZeroWords>(t + kZeroWords, row + kZeroWords);
  }
};

template <class Prime, bool UseAdx>
using WordReduction =
    std::conditional_t<Prime::kShape.folds(), WordFold<Prime, UseAdx>, WordMontgomery<Prime, UseAdx>>;

}  // namespace
}  // namespace limbwise::detail
