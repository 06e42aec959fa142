// Montgomery's reduction, interleaved with the product by groups of columns.
#pragma once

#include "limbwise/plan/columns.hpp"

namespace limbwise::detail {

struct SignedDigit {
  Word magnitude;
  bool negative;
};

using SignedDigits = List<SignedDigit, kMaxLimbs>;

// FMA digits are centred. If `complements`, integer ones may be negative too, where that turns a run of ones
// into zeros.
constexpr SignedDigits signed_digits(const Format& format, const Integer& value, bool complements) {
  SignedDigits digits;
  Word carry = 0;
  for (int j = 0; j + 1 < format.limbs; ++j) {
    const Word full = Word{1} << format.spacing(j);
    const Word digit = digit_of(format, value, j) + carry;
    const bool ones_follow =
        j + 2 < format.limbs && digit_of(format, value, j + 1) == low_mask(format.spacing(j + 1));
    // A complement at the lowest digit would keep its column from clearing.
    const bool in_run = digit >= full - 1 || (j > 0 && digit != 0 && ones_follow);
    const bool borrows = (complements && in_run) || (format.floating() && 2 * digit > full);
    digits.push({.magnitude = borrows ? full - digit : digit, .negative = borrows});
    carry = borrows ? 1 : 0;
  }
  digits.push({.magnitude = digit_of(format, value, format.limbs - 1) + carry, .negative = false});
  return digits;
}

constexpr SignedDigits signed_digits(const Format& format) {
  return signed_digits(format, format.prime.value(), true);
}

constexpr int multiplied_digits(const SignedDigits& digits) {
  int count = 0;
  for (const SignedDigit& digit : digits) count += digit.magnitude > 1 ? 1 : 0;
  return count;
}

// The factor that moves a column up by so many.
constexpr Integer step_up(const Format& format, int columns = 1) {
  return power_of_two_modulo(-format.weight(columns), format.prime.value());
}

// Each row waits for its quotient, which takes two products. Where p is dense anyway, a row instead moves its
// column up. The last row cannot, and the one before it adds its factor to the result.
constexpr int precomputed_rows(const Format& format, int rows) {
  const SignedDigits digits = signed_digits(format);
  const bool direct = digits[0].negative && digits[0].magnitude == 1;
  const bool even_limbs = format.radix_numerator % format.radix_denominator == 0;
  if (!even_limbs || direct || rows <= 2 || multiplied_digits(digits) + 2 < format.limbs) return 0;
  const Integer prime = format.prime.value();
  const bool roomy = format.scale() - format.prime.bits >= 6 &&
                     (prime + step_up(format) + (prime >> 3)).bits() <= format.prime.bits + 1;
  return rows - (roomy ? 1 : 2);
}

inline constexpr int kMostRowsApart = 20;

// A row of doubles waits about 25 cycles for the last. So this many do not move their columns up by one, but
// all to the same column. Each needs constants of its own.
constexpr int rows_apart(const Format& format, int rows) {
  return format.floating() && rows - 2 <= kMostRowsApart && precomputed_rows(format, rows) > 0 ? rows - 2 : 0;
}

// The modulus as the rows read it.
struct Divisor {
  SignedDigits digits;  // a magnitude of 0 is skipped, unless it has a factor
  Regs factors;         // the magnitudes in registers
  Word minus_inverse;   // -1/p modulo 2^64
  int shift = 0;        // how many columns above its own a row starts

  // Then a column's low bits are its quotient, and the lowest digit only clears them.
  [[nodiscard]] constexpr bool ends_in_minus_one() const {
    return digits[0].negative && digits[0].magnitude == 1;
  }
};

// A long digit needs a whole product anyway. As a double it then has its sign, which spares the quotient's
// negation.
constexpr bool is_signed_factor(const Format& format, const SignedDigit& digit) {
  constexpr Word kLongDigit = 1024;
  return format.floating() && digit.negative && digit.magnitude > kLongDigit;
}

constexpr Divisor as_divisor(const Planner& planner, const SignedDigits& digits, int shift = 0) {
  const Format& format = planner.format;
  Divisor divisor{.digits = digits,
                  .factors = {},
                  .minus_inverse = 0 - word_inverse(format.prime.words[0]),
                  .shift = shift};
  for (const SignedDigit& digit : digits) {
    const int weight = format.weight(divisor.factors.size + shift);
    if (is_signed_factor(format, digit)) {
      divisor.factors.push(planner.program.float_constant(digit.magnitude, weight, true));
    } else {
      divisor.factors.push(digit.magnitude == 0 ? kZero : planner.constant(digit.magnitude, weight));
    }
  }
  return divisor;
}

class MontgomeryRows {
 public:
  // Divides by the weight of column `rows`. On FMA the columns stand lower by `scale`.
  constexpr MontgomeryRows(const Planner& planner, const Divisor& divisor, const Regs& start, int rows,
                           int scale, int precomputed = 0)
      : planner_(planner),
        format_(planner.format),
        divisor_(divisor),
        columns_(planner, start, scale),
        rows_(rows),
        scale_(scale),
        precomputed_(precomputed),
        apart_(precomputed > 0 ? rows_apart(format_, rows) : 0) {
    for (int shift = 1; precomputed > 0 && shift <= shift_of(0); ++shift)
      movers_[shift - 1] = as_divisor(planner, signed_digits(format_, step_up(format_, shift), false), shift);
  }

  // add_products(columns, begin, end) adds the dividend's products that fall into those columns.
  template <class AddProducts>
  constexpr Regs run(const AddProducts& add_products) {
    const int count = rows_ + format_.limbs;
    // Longer rows give each quotient more products to hide behind.
    const int group =
        columns_.columns_in_flight() + (format_.multiplier == Multiplier::int32 && precomputed_ > 10 ? 1 : 0);
    Regs result;
    for (int begin = 0, end = 0; begin < count && planner_.program.proved; begin = end) {
      const int left = (begin < apart_ ? apart_ : count) - begin;
      const int groups = (left + group - 1) / group;
      const int shortest = left < group ? left : group;
      end = begin + (apart_ > 0 ? (left + groups - 1) / groups : shortest);
      add_products(columns_, begin, end);
      for (int row = 0; row < quotients.size; ++row) add_row(row, begin, end);
      columns_.flush();
      for (int k = begin; k < end; ++k) {
        if (k < rows_) {
          clear_column(k, end);
        } else {
          result.push(columns_.close(k));
        }
      }
    }
    result.size = format_.limbs;
    return result;
  }

  Regs quotients;

 private:
  [[nodiscard]] constexpr int shift_of(int row) const { return row < apart_ ? apart_ - row : 1; }

  constexpr void clear_column(int k, int end) {
    const int weight = format_.weight(k) + scale_;
    const int width = format_.spacing(k);
    const bool direct = k < precomputed_ || divisor_.ends_in_minus_one();
    const Halves first = direct ? planner_.split(columns_.so_far(k), weight, width) : Halves{};
    if (k < apart_) {
      quotients.push(planner_.add(first.low, std::exchange(passed_, first.high)));
      columns_.close(k);
      if (k + 1 == apart_) columns_.add(k + 1, passed_);
      return;
    }
    quotients.push(direct ? first.low : quotient_of(columns_.so_far(k), weight, width));
    add_row(k, k, end);
    columns_.flush();
    const Reg sum = columns_.close(k);
    columns_.add(k + 1, direct ? first.high : planner_.split(sum, weight, width).high);
  }

  constexpr Reg quotient_of(Reg column, int weight, int width) {
    Program& program = planner_.program;
    const Word inverse = divisor_.minus_inverse & low_mask(width);
    if (!format_.floating())
      return program.emit_op(Op::low_product, column, program.constant(inverse), kZero, width);
    // A centred factor leaves the column another bit.
    const bool negative = inverse >> (width - 1) != 0;
    const Reg factor = program.float_constant(negative ? (Word{1} << width) - inverse : inverse, 0, negative);
    return FloatColumn::start(planner_, weight + width).add(program, column, factor);
  }

  // Integers cannot be negative, so they take the quotient's complement: see excess_of_complements.
  constexpr Reg negated(int row) {
    if (negated_[row] == kZero) {
      negated_[row] = format_.floating()
                          ? planner_.program.emit_op(Op::float_sub, kZero, quotients[row])
                          : planner_.program.emit_op(
                                Op::sub, planner_.constant(low_mask(format_.spacing(row))), quotients[row]);
    }
    return negated_[row];
  }

  constexpr void add_row(int row, int begin, int end) {
    const Divisor& divisor = row < precomputed_ ? movers_[shift_of(row) - 1] : divisor_;
    const int base = row + divisor.shift;
    const int first = divisor.shift == 0 && divisor.ends_in_minus_one() ? 1 : 0;
    for (int j = begin - base > first ? begin - base : first; j < format_.limbs && base + j < end; ++j) {
      if (divisor.factors[j] == kZero) continue;
      const SignedDigit& digit = divisor.digits[j];
      const int weight = format_.weight(j + divisor.shift);
      if (is_signed_factor(format_, digit)) {
        columns_.add_product(base + j, quotients[row], divisor.factors[j]);
        continue;
      }
      columns_.add_multiple(base + j, digit.negative ? negated(row) : quotients[row], divisor.factors[j],
                            digit.magnitude, weight, format_.weight(row) + weight - format_.weight(base + j));
    }
  }

  const Planner& planner_;
  const Format& format_;
  const Divisor& divisor_;
  Columns columns_;
  Divisor movers_[kMostRowsApart]{};
  Reg passed_ = kZero;
  Regs negated_;
  int rows_;
  int scale_;
  int precomputed_;
  int apart_;
};

// What the complements add beyond the negative digits' true products.
constexpr Integer excess_of_complements(const Format& format, const Divisor& divisor, int first_row,
                                        int rows) {
  Integer negative_part;
  for (int j = divisor.ends_in_minus_one() ? 1 : 0; j < format.limbs && !format.floating(); ++j) {
    if (divisor.digits[j].negative)
      negative_part = negative_part + (Integer(divisor.digits[j].magnitude) << format.weight(j));
  }
  return (negative_part << format.weight(rows)) - (negative_part << format.weight(first_row));
}

// (start + the products) / 2^weight(rows) modulo p, as uncarried limbs. On FMA, both must already stand lower
// by that weight.
template <class AddProducts>
constexpr Regs montgomery_reduce(const Planner& planner, Regs start, int rows,
                                 const AddProducts& add_products) {
  const Format& format = planner.format;
  const Divisor divisor = as_divisor(planner, signed_digits(format));
  const int precomputed = precomputed_rows(format, rows);
  const Regs correction =
      planner.constants(-excess_of_complements(format, divisor, precomputed, rows) % format.prime.value());
  for (int i = 0; i < format.limbs; ++i) start[i] = planner.add(start[i], correction[i]);
  return MontgomeryRows(planner, divisor, start, rows, -format.weight(rows), precomputed).run(add_products);
}

}  // namespace limbwise::detail
