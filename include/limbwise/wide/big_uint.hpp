// BigUint<Bits>: an unsigned integer of a fixed length. Every operation is constant-time.
#pragma once

#include <array>
#include <bit>
#include <span>

#include "limbwise/field/value.hpp"
#include "limbwise/wide/sum.hpp"

namespace limbwise {

inline constexpr int kMaxBigUintBits = 8192;

/// Each limb is a 64-bit word that holds Radix bits. Sums wrap around at 2^Bits.
template <int Bits, int Radix = 64>
class BigUint {
  static_assert(Bits >= 1 && Bits <= kMaxBigUintBits,
                "limbwise: no BigUint has this length. Use 1 to 8192 bits");
  static_assert(Radix >= 8 && Radix <= 64,
                "limbwise: no BigUint has this radix. Use 8 to 64 bits for a limb");
  // Others stand in for what is refused, so that the first error is the only one.
  static constexpr int kRadix = Radix >= 8 && Radix <= 64 ? Radix : 64;
  using Word = detail::Word;

 public:
  static constexpr int kBits = Bits >= 1 && Bits <= kMaxBigUintBits ? Bits : 64;
  static constexpr int kLimbs = (kBits + kRadix - 1) / kRadix;
  using Bytes = std::array<std::uint8_t, (kBits + 7) / 8>;

  /// Zero.
  LIMBWISE_INLINE constexpr BigUint() : stored_{} {}

  /// The value modulo 2^Bits, as with a built-in unsigned type.
  template <detail::MachineInteger Integral>
  LIMBWISE_INLINE constexpr BigUint(Integral value) {  // NOLINT(google-explicit-constructor): for `x + 1`
    const Word sign = detail::sign_mask(value);
    for (int i = 0; i < kLimbs; ++i)
      stored_.word[i] =
          ((i * kRadix < detail::kWordBits ? (static_cast<Word>(value) ^ sign) >> (i * kRadix) : 0) ^ sign) &
          mask_of(i);
  }

  /// Gives a BigUint if Bits is a multiple of 8. Otherwise gives a Maybe, which is empty if the value is too
  /// large.
  template <class File = detail::ThisFile>
  [[nodiscard]] static auto from_bytes(const Bytes& bytes, std::endian order = std::endian::little) {
    const Maybe<BigUint> value = from_bytes<std::span<const std::uint8_t>, File>(bytes, order);
    if constexpr (kBits % 8 == 0) {
      return value.value_or({});
    } else {
      return value;
    }
  }

  /// Empty if there are more bytes than in Bytes, or if the value is too large.
  template <std::convertible_to<std::span<const std::uint8_t>> Buffer, class = detail::ThisFile>
    requires(!std::same_as<Buffer, Bytes>)
  static Maybe<BigUint> from_bytes(const Buffer& buffer, std::endian order = std::endian::little) {
    const std::span<const std::uint8_t> bytes = buffer;
    if (bytes.size() > sizeof(Bytes)) return {};
    detail::Words<(8 * sizeof(Bytes))> whole{};
    detail::copy_in_order(reinterpret_cast<std::uint8_t*>(whole.word), bytes.data(), bytes.size(), order);
    BigUint value(detail::Unset{});
    for (int i = 0; i < kLimbs; ++i)
      value.stored_.word[i] = detail::bits_of(whole.word, whole.kCount, i * kRadix) & mask_of(i);
    const Word excess = detail::bits_of(whole.word, whole.kCount, kBits);
    detail::wipe(whole);
    return {value, Choice::from_mask(detail::mask_if_zero(excess))};
  }

  template <class = detail::ThisFile>
  [[nodiscard]] Bytes to_bytes(std::endian order = std::endian::little) const {
    detail::Words<(kLimbs * kRadix) + detail::kWordBits> whole{};
    for (int i = 0; i < kLimbs; ++i) detail::insert_bits(whole.word, i * kRadix, stored_.word[i]);
    Bytes bytes;
    detail::copy_in_order(bytes.data(), reinterpret_cast<const std::uint8_t*>(whole.word), bytes.size(),
                          order);
    detail::wipe(whole);
    return bytes;
  }

  LIMBWISE_INLINE constexpr Choice is_zero() const { return stored_.is_zero(); }

  /// The position is public. Those from Bits up are false.
  LIMBWISE_INLINE constexpr Choice bit(std::size_t position) const {
    return Choice::from_bit(position < kBits ? stored_.word[position / kRadix] >> (position % kRadix) : 0);
  }

  /// Sets this to x + y + carry, and returns the carry out of the top. Either operand may be this.
  template <Addition Method = Addition::automatic>
  LIMBWISE_INLINE Choice assign_sum(const BigUint& x, const BigUint& y, Choice carry = {}) {
    return Choice::from_bit(assign<Method, false>(x, y, carry.mask() & 1));
  }

  /// The same for x - y - borrow.
  template <Addition Method = Addition::automatic>
  LIMBWISE_INLINE Choice assign_difference(const BigUint& x, const BigUint& y, Choice borrow = {}) {
    return Choice::from_bit(assign<Method, true>(x, y, borrow.mask() & 1));
  }

  LIMBWISE_INLINE BigUint& operator+=(const BigUint& other) {
    assign<Addition::automatic, false>(*this, other, 0);
    return *this;
  }
  LIMBWISE_INLINE BigUint& operator-=(const BigUint& other) {
    assign<Addition::automatic, true>(*this, other, 0);
    return *this;
  }
  LIMBWISE_INLINE friend BigUint operator+(const BigUint& x, const BigUint& y) {
    return combined<false>(x, y);
  }
  LIMBWISE_INLINE friend BigUint operator-(const BigUint& x, const BigUint& y) {
    return combined<true>(x, y);
  }

  /// These reveal only their outcome. `(x - y).is_zero()` and `assign_difference` keep even that secret.
  LIMBWISE_INLINE friend bool operator==(const BigUint& x, const BigUint& y) {
    return static_cast<bool>((x - y).is_zero());
  }
  LIMBWISE_INLINE friend bool operator<(const BigUint& x, const BigUint& y) {
    return static_cast<bool>(BigUint().assign_difference(x, y));
  }
  LIMBWISE_INLINE friend bool operator>(const BigUint& x, const BigUint& y) { return y < x; }
  LIMBWISE_INLINE friend bool operator<=(const BigUint& x, const BigUint& y) { return !(y < x); }
  LIMBWISE_INLINE friend bool operator>=(const BigUint& x, const BigUint& y) { return !(x < y); }

 private:
  friend detail::Access;
  static constexpr int kTopBits = kBits - ((kLimbs - 1) * kRadix);

  LIMBWISE_INLINE explicit BigUint(detail::Unset /*unset*/) {}

  LIMBWISE_INLINE static constexpr Word mask_of(int limb) {
    return detail::low_mask(limb + 1 < kLimbs ? kRadix : kTopBits);
  }

  template <bool Subtract>
  LIMBWISE_INLINE static BigUint combined(const BigUint& x, const BigUint& y) {
    BigUint result(detail::Unset{});
    result.assign<Addition::automatic, Subtract>(x, y, 0);
    return result;
  }

  template <Addition Method, bool Subtract>
  LIMBWISE_INLINE Word assign(const BigUint& x, const BigUint& y, Word carry) {
    static_assert(Method != Addition::saturating || kRadix < 64,
                  "limbwise: saturating addition needs a spare bit in each limb. Use a radix below 64, or "
                  "another method");
    carry = detail::LimbSum<kLimbs, kRadix, Subtract>::template run<Method>(stored_.word, x.stored_.word,
                                                                            y.stored_.word, carry);
    if constexpr (kTopBits != kRadix) {
      carry = (stored_.word[kLimbs - 1] >> kTopBits) & 1;
      stored_.word[kLimbs - 1] &= mask_of(kLimbs - 1);
    }
    return carry;
  }

  detail::Words<kLimbs * detail::kWordBits> stored_;
};

template <int Bits, int Radix>
[[nodiscard]] LIMBWISE_INLINE BigUint<Bits, Radix> select(
    Choice choice, const BigUint<Bits, Radix>& if_true,
    const std::type_identity_t<BigUint<Bits, Radix>>& if_false) {
  using detail::Access;
  return Access::from_stored<BigUint<Bits, Radix>>(
      detail::select_words(choice.mask(), Access::stored(if_true), Access::stored(if_false)));
}

}  // namespace limbwise
