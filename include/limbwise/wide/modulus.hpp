// Modulus<Bits>: arithmetic modulo an odd number that is known only at run time.
#pragma once

#include <optional>

#include "limbwise/core/present.hpp"
#include "limbwise/lanes/secretly.hpp"
#include "limbwise/wide/big_uint.hpp"
#include "limbwise/wide/rings.hpp"

namespace limbwise {

/// The modulus may be secret, and so may its length: every call's time depends on Bits alone. An operand is
/// any Value, or a machine integer of either sign. Results are below the modulus.
template <int Bits, Montgomery How = Montgomery::automatic>
class Modulus {
 public:
  using Value = BigUint<Bits>;

 private:
  static constexpr int kCount = Value::kLimbs;
  // Fewer products do not repay a ring's preparation.
  static constexpr std::size_t kLeastForRings = 32;

  using Access = detail::Access;
  using Words = detail::Words<kCount * detail::kWordBits>;
  template <class File>
  using Plain = detail::WordModulus<kCount>;
  template <class File>
  using Rings = detail::Rings<Value::kBits, How>;

 public:
  /// A value in Montgomery's form, where a product costs half as much. Giving it to a Modulus of another
  /// value aborts.
  class Residue {
   public:
    /// Zero, for every modulus.
    LIMBWISE_INLINE Residue() = default;

   private:
    friend Modulus;
    LIMBWISE_INLINE Residue(const Words& words, detail::Word tag) : words_(words), tag_(tag) {}

    Words words_{};
    detail::Word tag_ = 0;  // the modulus's, or 0 by default
  };

  /// Empty unless the value is odd and above 1, which is all that this reveals.
  template <class File = detail::ThisFile>
  [[nodiscard]] static std::optional<Modulus> create(const Value& odd) {
    return detail::run_secret([&]() -> std::optional<Modulus> {
      detail::Word above = Access::stored(odd).word[0] >> 1;
      for (int i = 1; i < kCount; ++i) above |= Access::stored(odd).word[i];
      if (!(odd.bit(0) & !Choice::from_mask(detail::mask_if_zero(above)))) return std::nullopt;
      Modulus modulus;
      Plain<File>::prepare(modulus.modulus_, Access::stored(odd));
      return detail::present(modulus);
    });
  }

  /// Also empty if the integer is negative, or has more than Bits bits.
  template <detail::MachineInteger Integral, class File = detail::ThisFile>
  [[nodiscard]] static std::optional<Modulus> create(const Integral& odd) {
    return detail::run_secret([&] {
      const detail::Word excess = static_cast<detail::Word>(odd) & ~detail::low_mask(Bits);
      const Choice fits = Choice::from_mask(detail::mask_if_zero(detail::sign_mask(odd) | excess));
      return create<File>(select(fits, Value(odd), Value()));
    });
  }

  LIMBWISE_INLINE Modulus(const Modulus&) = default;
  LIMBWISE_INLINE Modulus& operator=(const Modulus&) = default;
  LIMBWISE_INLINE ~Modulus() { detail::wipe_on_any_cpu(&modulus_, sizeof modulus_); }

  [[nodiscard]] LIMBWISE_INLINE Value value() const { return Access::from_stored<Value>(modulus_.value); }

  /// Of an integer of any length, such as a message modulo one prime of an RSA key.
  template <int Length, class File = detail::ThisFile>
  [[nodiscard]] LIMBWISE_INLINE Value reduce(const BigUint<Length>& x) const {
    return detail::run_secret([&] {
      const auto& words = Access::stored(x);
      Words sum{};
      for (int first = (words.kCount - 1) / kCount * kCount; first >= 0; first -= kCount) {
        Words part{};
        for (int i = 0; i < kCount && first + i < words.kCount; ++i) part.word[i] = words.word[first + i];
        if (first + kCount < words.kCount) sum = scaled<File>(sum);
        sum = Plain<File>::add(modulus_.value, sum, scaled<File>(part));
        detail::wipe(part);
      }
      const Value remainder = product<File>(Words{1}, sum);
      detail::wipe(sum);
      return remainder;
    });
  }

  template <class File = detail::ThisFile>
  [[nodiscard]] Value mul(const Value& x, const Value& y) const {
    Words factor = scaled<File>(Access::stored(y));
    const Value result = product<File>(Access::stored(x), factor);
    detail::wipe(factor);
    return result;
  }

  /// The time depends on the lengths of the two types alone. Zero to the power zero is one.
  template <int Length, class File = detail::ThisFile>
  [[nodiscard]] LIMBWISE_INLINE Value pow(const Value& base, const BigUint<Length>& exponent) const {
    return detail::run_secret([&] {
      Value power;
      const auto task = task_for(power, base, exponent);
      Rings<File>::raise(&task, 1, BigUint<Length>::kBits);
      return power;
    });
  }

  /// For a machine integer, such as 65537. Aborts with a message if that is negative.
  template <detail::MachineInteger Integral, class File = detail::ThisFile>
  [[nodiscard]] LIMBWISE_INLINE Value pow(const Value& base, const Integral& exponent) const {
    return detail::run_secret([&] {
      if (Choice::from_mask(detail::sign_mask(exponent)))
        detail::abort_with("limbwise: the exponent is negative. Raise the inverse to its magnitude\n");
      const BigUint<8 * sizeof(Integral)> whole(exponent);
      return pow<8 * sizeof(Integral), File>(base, whole);
    });
  }

  /// Empty if x and the modulus have a common factor.
  template <class File = detail::ThisFile>
  [[nodiscard]] LIMBWISE_INLINE Maybe<Value> inverse(const Value& x) const {
    return detail::run_secret([&]() -> Maybe<Value> {
      Value reduced = reduce<Bits, File>(x);
      detail::Safegcd<detail::AnyOdd<kCount * detail::kWordBits>> gcd(Words{1}, Access::stored(reduced),
                                                                      modulus_.value);
      detail::wipe(reduced);
      return {Access::from_stored<Value>(gcd.quotient()), gcd.was_coprime()};
    });
  }

  template <class File = detail::ThisFile>
  [[nodiscard]] Residue to_montgomery(const Value& x) const {
    return {scaled<File>(Access::stored(x)), modulus_.tag};
  }
  template <class File = detail::ThisFile>
  [[nodiscard]] Value from_montgomery(const Residue& x) const {
    check_tags(x, x);
    return product<File>(Words{1}, x.words_);
  }
  template <class File = detail::ThisFile>
  [[nodiscard]] Residue mul(const Residue& x, const Residue& y) const {
    check_tags(x, y);
    return {Rings<File>::multiply(modulus_, x.words_, y.words_), modulus_.tag};
  }
  template <class File = detail::ThisFile>
  [[nodiscard]] Residue add(const Residue& x, const Residue& y) const {
    check_tags(x, y);
    return {Plain<File>::add(modulus_.value, x.words_, y.words_), modulus_.tag};
  }
  template <class File = detail::ThisFile>
  [[nodiscard]] Residue sub(const Residue& x, const Residue& y) const {
    check_tags(x, y);
    return {Plain<File>::subtract(modulus_.value, x.words_, y.words_), modulus_.tag};
  }

  /// These take machine integers modulo the modulus. A conversion to Value would take them modulo 2^Bits.
  template <detail::MachineInteger Integral, class File = detail::ThisFile>
  [[nodiscard]] LIMBWISE_INLINE Value reduce(const Integral& x) const {
    return run_on_integer<File>(x, [](const Value& reduced) { return reduced; });
  }
  template <detail::MachineInteger Integral, class File = detail::ThisFile>
  [[nodiscard]] Residue to_montgomery(Integral x) const {
    const detail::Word sign = detail::sign_mask(x);
    const Words magnitude = scaled<File>(Words{(static_cast<detail::Word>(x) ^ sign) - sign});
    return {detail::select_words(sign, Plain<File>::subtract(modulus_.value, {}, magnitude), magnitude),
            modulus_.tag};
  }
  template <detail::MachineInteger Integral, class File = detail::ThisFile>
  [[nodiscard]] Value mul(const Value& x, Integral y) const {
    return product<File>(Access::stored(x), to_montgomery<Integral, File>(y).words_);
  }
  template <detail::MachineInteger Integral, class File = detail::ThisFile>
  [[nodiscard]] Value mul(Integral x, const Value& y) const {
    return mul<Integral, File>(y, x);
  }
  template <detail::MachineInteger X, detail::MachineInteger Y, class File = detail::ThisFile>
  [[nodiscard]] Value mul(X x, Y y) const {
    return mul<Y, File>(from_montgomery<File>(to_montgomery<X, File>(x)), y);
  }
  template <detail::MachineInteger Integral, int Length, class File = detail::ThisFile>
  [[nodiscard]] LIMBWISE_INLINE Value pow(const Integral& base, const BigUint<Length>& exponent) const {
    return run_on_integer<File>(base,
                                [&](const Value& reduced) { return pow<Length, File>(reduced, exponent); });
  }
  template <detail::MachineInteger Base, detail::MachineInteger Exponent, class File = detail::ThisFile>
  [[nodiscard]] LIMBWISE_INLINE Value pow(const Base& base, const Exponent& exponent) const {
    return run_on_integer<File>(base,
                                [&](const Value& reduced) { return pow<Exponent, File>(reduced, exponent); });
  }
  template <detail::MachineInteger Integral, class File = detail::ThisFile>
  [[nodiscard]] LIMBWISE_INLINE Maybe<Value> inverse(const Integral& x) const {
    return run_on_integer<File>(x, [&](const Value& reduced) { return inverse<File>(reduced); });
  }

  /// The batch calls return false, and write nothing, if the spans differ in length or if `out` overlaps an
  /// input without being the same span.
  template <class File = detail::ThisFile>
  [[nodiscard]] bool pow_batch(std::span<Value> out, std::span<const Value> bases,
                               std::span<const Value> exponents) const {
    return raise_many<File>(out, bases, exponents,
                            [&](std::size_t /*i*/) -> const Modulus& { return *this; });
  }

  /// With a modulus for each, such as the two primes of an RSA key.
  template <class File = detail::ThisFile>
  [[nodiscard]] static bool pow_batch(std::span<Value> out, std::span<const Value> bases,
                                      std::span<const Value> exponents, std::span<const Modulus> moduli) {
    return moduli.size() == out.size() &&
           raise_many<File>(out, bases, exponents,
                            [&](std::size_t i) -> const Modulus& { return moduli[i]; });
  }

  template <class File = detail::ThisFile>
  [[nodiscard]] bool mul_batch(std::span<Value> out, std::span<const Value> xs,
                               std::span<const Value> ys) const {
    if (!detail::can_write(out, xs) || !detail::can_write(out, ys)) return false;
    detail::run_secret([&] {
      if (out.size() < kLeastForRings || (How == Montgomery::automatic && Bits < 1024)) {
        for (std::size_t i = 0; i < out.size(); ++i) out[i] = mul<File>(xs[i], ys[i]);
      } else {
        Rings<File>::multiply_many(
            modulus_, out.size(), [&](std::size_t i) -> const Words& { return Access::stored(xs[i]); },
            [&](std::size_t i) -> const Words& { return Access::stored(ys[i]); },
            [&](std::size_t i, const Words& product) { Access::stored(out[i]) = product; });
      }
    });
    return true;
  }

 private:
  LIMBWISE_INLINE Modulus() = default;

  template <class File>
  [[nodiscard]] Value product(const Words& x, const Words& reduced) const {
    return Access::from_stored<Value>(Rings<File>::multiply(modulus_, x, reduced));
  }

  template <class File>
  [[nodiscard]] Words scaled(const Words& x) const {
    return Rings<File>::multiply(modulus_, x, modulus_.r_squared);
  }

  // In constant time. It makes one bit public, which is the same in every correct program.
  LIMBWISE_INLINE void check_tags(const Residue& x, const Residue& y) const {
    // Every tag is odd, but for the default 0.
    const detail::Word difference = ((x.tag_ ^ modulus_.tag) & detail::mask_from_bit(x.tag_)) |
                                    ((y.tag_ ^ modulus_.tag) & detail::mask_from_bit(y.tag_));
    if (!Choice::from_mask(detail::mask_if_zero(difference)))
      detail::abort_with(
          "limbwise: this Residue belongs to another modulus. Convert it with that one's from_montgomery\n");
  }

  // Returns work(integer modulo the modulus) from a secret scope. Integers come by reference, since the
  // frames above the scope may push any register.
  template <class File, class Integral, class Work>
  [[nodiscard]] LIMBWISE_INLINE auto run_on_integer(const Integral& integer, const Work& work) const {
    return detail::run_secret([&] {
      const Value reduced = from_montgomery<File>(to_montgomery<Integral, File>(integer));
      return work(reduced);
    });
  }

  template <int Length>
  LIMBWISE_INLINE detail::PowerTask<kCount> task_for(Value& power, const Value& base,
                                                     const BigUint<Length>& exponent) const {
    return {.modulus = &modulus_,
            .base = &Access::stored(base),
            .exponent = Access::stored(exponent).word,
            .result = &Access::stored(power)};
  }

  template <class File, class ModulusAt>
  static bool raise_many(std::span<Value> out, std::span<const Value> bases, std::span<const Value> exponents,
                         const ModulusAt& modulus_at) {
    if (!detail::can_write(out, bases) || !detail::can_write(out, exponents)) return false;
    detail::run_secret([&] {
      for (std::size_t next = 0; next < out.size();) {
        detail::PowerTask<kCount> tasks[Rings<File>::kMaxTasks];
        int count = 0;
        for (; count < Rings<File>::kMaxTasks && next < out.size(); ++next)
          tasks[count++] = modulus_at(next).task_for(out[next], bases[next], exponents[next]);
        Rings<File>::raise(tasks, count, Value::kBits);
      }
    });
    return true;
  }

  detail::OddModulus<kCount> modulus_;
};

}  // namespace limbwise
