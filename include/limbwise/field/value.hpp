// Field<P>: one element modulo any prime, with its operators and encodings. Every operation is constant-time.
#pragma once

#include <array>
#include <bit>
#include <span>

#include "limbwise/core/random.hpp"
#include "limbwise/field/single.hpp"
#include "limbwise/field/startup_check.hpp"
#include "limbwise/plan/validate.hpp"

namespace limbwise {
namespace detail {

// Lets the layers above reach an element's stored words.
struct Access {
  template <class F>
  LIMBWISE_INLINE static constexpr auto& stored(F& element) {
    return element.stored_;
  }
  template <class F>
  LIMBWISE_INLINE static constexpr F from_stored(const decltype(F::stored_)& stored) {
    F element;
    element.stored_ = stored;
    return element;
  }
};

template <class Integral>
concept MachineInteger =
    std::integral<Integral> && !std::same_as<Integral, bool> && sizeof(Integral) <= sizeof(Word);

template <MachineInteger Integral>
LIMBWISE_INLINE constexpr Word sign_mask(Integral value) {
  return std::signed_integral<Integral> ? static_cast<Word>(static_cast<SignedWord>(value) >> 63) : 0;
}

template <Text Expression>
constexpr const Integer& checked_number() {
  constexpr const Evaluation& kResult = kEvaluated<Expression>;
  report_syntax<kResult.fault, kResult.position>();
  static_assert(!kResult.value.overflowed(),
                "limbwise: the number is too large. Keep every part of it below 8192 bits");
  return kResult.value;
}

template <class Prime>
constexpr Words<Prime::kBits> stored_words(const Integer& value) {
  const Integer prime = Prime::kShape.value();
  return words_of<Prime::kBits>(((value % prime) << Prime::kShape.stored_scale()) % prime);
}

}  // namespace detail

/// `P` is a Prime. `Rep` chooses the limbs on lanes; a single element is whole words, the same on every CPU.
template <class P, class Rep = Automatic>
class Field {
 public:
  using Spec = detail::CheckedField<P, Rep>;

 private:
  using Value = detail::Words<Spec::Prime::kBits>;
  template <class File>
  using Single = detail::Single<typename Spec::Prime>;
  using One = Single<void>;
  static_assert(detail::require_prime<typename Spec::Prime>());

 public:
  static constexpr int kBits = Spec::Prime::kBits;
  using Bytes = std::array<std::uint8_t, Value::kBytes>;

  /// Zero.
  LIMBWISE_INLINE Field() = default;

  /// Any machine integer, negative ones included, modulo p.
  template <detail::MachineInteger Integral>
  LIMBWISE_INLINE constexpr Field(Integral value) {  // NOLINT(google-explicit-constructor): for `x + 1`
    const detail::Word sign = detail::sign_mask(value);
    stored_ = One::from_word((static_cast<detail::Word>(value) ^ sign) - sign);
    if (std::signed_integral<Integral>)
      stored_ = One::select(Choice::from_mask(sign), One::subtract({}, stored_), stored_);
  }

  template <class = detail::ThisFile>
  [[nodiscard]] static constexpr Field zero() {
    return {};
  }
  template <class = detail::ThisFile>
  [[nodiscard]] static constexpr Field one() {
    return constant<"1">();
  }

  /// A number of any size and sign, written as for Prime, modulo p. Costs nothing at run time.
  template <detail::Text Expression, class = detail::ThisFile>
  [[nodiscard]] static constexpr Field constant() {
    constexpr Value kStored =
        detail::stored_words<typename Spec::Prime>(detail::checked_number<Expression>());
    return with(kStored);
  }

  /// Empty unless the value is below p.
  template <class File = detail::ThisFile>
  static constexpr Maybe<Field> from_bytes(const Bytes& bytes, std::endian order = std::endian::little) {
    const auto whole = read<File>(bytes, 0, order);
    auto less = whole;
    const Choice below = Choice::from_bit(detail::subtract_from(less, One::kPrime));
    return {with(One::from_plain(One::select(below, One::template half<0>(whole), {}))), below};
  }

  /// Also empty unless there are as many bytes as in Bytes.
  template <std::convertible_to<std::span<const std::uint8_t>> Buffer, class File = detail::ThisFile>
    requires(!std::same_as<Buffer, Bytes>)
  static constexpr Maybe<Field> from_bytes(const Buffer& buffer, std::endian order = std::endian::little) {
    const std::span<const std::uint8_t> given = buffer;
    Bytes bytes{};
    if (given.size() != bytes.size()) return {};
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = given[i];
    return from_bytes<File>(bytes, order);
  }

  /// An integer of any length, modulo p.
  template <class File = detail::ThisFile>
  [[nodiscard]] static constexpr Field from_bytes_reduced(std::span<const std::uint8_t> bytes,
                                                          std::endian order = std::endian::little) {
    constexpr std::size_t kChunk = sizeof(Value);
    std::size_t first = bytes.empty() ? 0 : (bytes.size() - 1) / kChunk * kChunk;
    Value sum = One::from_whole(read<File>(bytes, first, order));
    for (; first != 0; first -= kChunk) {
      sum = One::multiply(sum, One::template kPowerOfTwo<(8 * kChunk) + One::kScale>);
      sum = One::add(sum, One::from_whole(read<File>(bytes, first - kChunk, order)));
    }
    return with(sum);
  }

  /// Always below p.
  template <class = detail::ThisFile>
  [[nodiscard]] constexpr Bytes to_bytes(std::endian order = std::endian::little) const {
    const Value plain = One::to_plain(stored_);
    Bytes bytes;
    if (!detail::at_compile_time()) plain.store(bytes.data());
    for (std::size_t i = 0; detail::at_compile_time() && i < bytes.size(); ++i)
      bytes[i] = static_cast<std::uint8_t>(plain.word[i / 8] >> (8 * (i % 8)));
    for (std::size_t i = 0; order == std::endian::big && i < bytes.size() / 2; ++i)
      std::swap(bytes[i], bytes[bytes.size() - 1 - i]);
    return bytes;
  }

  /// From the operating system's random source, within 2^-128 of uniform. Aborts with a message if that
  /// fails.
  template <class File = detail::ThisFile>
  [[nodiscard]] static Field random() {
    std::uint8_t bytes[kRandomBytes];
    if (!detail::fill_random(bytes))
      detail::abort_with("limbwise: cannot draw an element: the operating system's random source failed\n");
    return reduce_and_wipe<File>(bytes);
  }

  /// The same from a generator, such as std::mt19937_64, whose range is a power of two.
  template <class Generator, class File = detail::ThisFile>
  [[nodiscard]] static Field random(Generator& generator) {
    constexpr detail::Word kSpan = Generator::max() - Generator::min();
    static_assert(
        kSpan >= 0xff && (kSpan & (kSpan + 1)) == 0,
        "limbwise: this generator does not give whole random bytes. Use one such as std::mt19937_64");
    constexpr std::size_t kBytesPerDraw = detail::bit_length(kSpan) / 8;
    std::uint8_t bytes[kRandomBytes];
    detail::Word draw = 0;
    for (std::size_t i = 0; i < kRandomBytes; ++i) {
      draw = i % kBytesPerDraw == 0 ? generator() - Generator::min() : draw >> 8;
      bytes[i] = static_cast<std::uint8_t>(draw);
    }
    return reduce_and_wipe<File>(bytes);
  }

  LIMBWISE_INLINE constexpr Choice is_zero() const { return One::is_zero(stored_); }

  /// Cheaper than a full product.
  template <std::uint32_t Factor>
  [[nodiscard]] LIMBWISE_INLINE constexpr Field times() const {
    return with(One::template times<Factor>(stored_));
  }

  /// Reveals only whether the two are equal. `equal(a, b)` keeps even that secret.
  LIMBWISE_INLINE friend constexpr bool operator==(const Field& a, const Field& b) {
    return static_cast<bool>((a - b).is_zero());
  }

  LIMBWISE_INLINE friend constexpr Field operator+(const Field& a, const Field& b) {
    return with(One::add(a.stored_, b.stored_));
  }
  LIMBWISE_INLINE friend constexpr Field operator-(const Field& a, const Field& b) {
    return with(One::subtract(a.stored_, b.stored_));
  }
  LIMBWISE_INLINE friend constexpr Field operator*(const Field& a, const Field& b) {
    return with(One::multiply(a.stored_, b.stored_));
  }
  /// Zero if b is zero.
  LIMBWISE_INLINE friend constexpr Field operator/(const Field& a, const Field& b) {
    return a * with(One::inverse(b.stored_));
  }
  LIMBWISE_INLINE friend constexpr Field operator-(const Field& a) { return Field() - a; }
  LIMBWISE_INLINE constexpr Field& operator+=(const Field& other) { return *this = *this + other; }
  LIMBWISE_INLINE constexpr Field& operator-=(const Field& other) { return *this = *this - other; }
  LIMBWISE_INLINE constexpr Field& operator*=(const Field& other) { return *this = *this * other; }
  LIMBWISE_INLINE constexpr Field& operator/=(const Field& other) { return *this = *this / other; }

 private:
  friend detail::Access;
  static constexpr std::size_t kRandomBytes = Value::kBytes + 16;

  LIMBWISE_INLINE static constexpr Field with(const Value& stored) {
    return detail::Access::from_stored<Field>(stored);
  }

  // As many bytes as an element's words hold, from the `first` least significant one on.
  template <class File>
  static constexpr auto read(std::span<const std::uint8_t> bytes, std::size_t first, std::endian order) {
    typename Single<File>::Whole whole{};
    const std::size_t count = bytes.size() - first < sizeof whole ? bytes.size() - first : sizeof whole;
    if (order == std::endian::little && !detail::at_compile_time() && count != 0) {
      std::memcpy(whole.word, bytes.data() + first, count);
      return whole;
    }
    for (std::size_t i = 0; i < count; ++i)
      whole.word[i / 8] |=
          detail::Word{bytes[order == std::endian::little ? first + i : bytes.size() - 1 - first - i]}
          << (8 * (i % 8));
    return whole;
  }

  template <class File>
  static Field reduce_and_wipe(std::uint8_t (&bytes)[kRandomBytes]) {
    const Field element = from_bytes_reduced<File>(bytes);
    detail::wipe(bytes);
    return element;
  }

  Value stored_{};
};

namespace detail {

template <class Type>
inline constexpr bool kIsField = false;
template <class P, class Rep>
inline constexpr bool kIsField<Field<P, Rep>> = true;

template <class Type>
concept SingleElement = kIsField<Type>;

template <class F>
using SingleOf = Single<typename F::Spec::Prime>;

template <class B, class A>
concept OtherField = kIsField<A> && kIsField<B> && !std::same_as<A, B>;

}  // namespace detail

/// \cond
// The compiler's message quotes this name.
struct ElementsOfDifferentFieldsDoNotMix;
template <class A, detail::OtherField<A> B>
ElementsOfDifferentFieldsDoNotMix operator+(const A&, const B&) = delete;
template <class A, detail::OtherField<A> B>
ElementsOfDifferentFieldsDoNotMix operator-(const A&, const B&) = delete;
template <class A, detail::OtherField<A> B>
ElementsOfDifferentFieldsDoNotMix operator*(const A&, const B&) = delete;
template <class A, detail::OtherField<A> B>
ElementsOfDifferentFieldsDoNotMix operator/(const A&, const B&) = delete;
template <class A, detail::OtherField<A> B>
ElementsOfDifferentFieldsDoNotMix operator==(const A&, const B&) = delete;
template <class A, detail::OtherField<A> B>
ElementsOfDifferentFieldsDoNotMix operator+=(A&, const B&) = delete;
template <class A, detail::OtherField<A> B>
ElementsOfDifferentFieldsDoNotMix operator-=(A&, const B&) = delete;
template <class A, detail::OtherField<A> B>
ElementsOfDifferentFieldsDoNotMix operator*=(A&, const B&) = delete;
template <class A, detail::OtherField<A> B>
ElementsOfDifferentFieldsDoNotMix operator/=(A&, const B&) = delete;
/// \endcond

template <detail::SingleElement F>
[[nodiscard]] LIMBWISE_INLINE constexpr F square(const F& x) {
  return detail::Access::from_stored<F>(detail::SingleOf<F>::square(detail::Access::stored(x)));
}

/// The inverse of zero is zero.
template <detail::SingleElement F>
[[nodiscard]] LIMBWISE_INLINE constexpr F inverse(const F& x) {
  return detail::Access::from_stored<F>(detail::SingleOf<F>::inverse(detail::Access::stored(x)));
}

template <detail::SingleElement F>
[[nodiscard]] LIMBWISE_INLINE constexpr F select(Choice choice, const F& if_true,
                                                 const std::type_identity_t<F>& if_false) {
  using detail::Access;
  return Access::from_stored<F>(
      detail::SingleOf<F>::select(choice, Access::stored(if_true), Access::stored(if_false)));
}

template <detail::MachineInteger Integral, detail::SingleElement F>
[[nodiscard]] LIMBWISE_INLINE constexpr F select(Choice choice, Integral if_true, const F& if_false) {
  return select(choice, F(if_true), if_false);
}

/// Whether the value below p is odd. This is the sign that sqrt fixes.
template <detail::SingleElement F>
LIMBWISE_INLINE constexpr Choice is_odd(const F& x) {
  return Choice::from_bit(detail::SingleOf<F>::to_plain(detail::Access::stored(x)).word[0]);
}

// A single element is always carried, so these only let one formula serve it and lanes alike.
template <detail::SingleElement F>
[[nodiscard]] LIMBWISE_INLINE constexpr F settle(const F& x) {
  return x;
}
template <detail::SingleElement F>
[[nodiscard]] LIMBWISE_INLINE constexpr F as_factor(const F& x) {
  return x;
}
template <detail::SingleElement F>
[[nodiscard]] LIMBWISE_INLINE constexpr F lazy_product(const F& x, const F& y) {
  return x * y;
}
template <detail::SingleElement F>
[[nodiscard]] LIMBWISE_INLINE constexpr F lazy_square(const F& x) {
  return square(x);
}

}  // namespace limbwise
