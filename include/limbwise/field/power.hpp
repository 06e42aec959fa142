// Powers: by a chain for an exponent known at compile time, and by a fixed window for a secret one.
#pragma once

#include "limbwise/field/generic.hpp"
#include "limbwise/plan/chain.hpp"

namespace limbwise {
namespace detail {
namespace {

// Long elements get smaller tables, to bound the stack.
template <class E>
inline constexpr int kTableSlots = sizeof(E) <= 1024 ? 24 : static_cast<int>(4 + (8192 / sizeof(E)));

// Two elements that take the same power side by side. A chain's steps wait for each other, so the second is
// nearly free.
template <class E>
struct Both {
  E first;
  E second;

  LIMBWISE_HOT friend constexpr Both operator*(const Both& x, const Both& y) {
    return {.first = x.first * y.first, .second = x.second * y.second};
  }
  LIMBWISE_HOT friend constexpr Both square(const Both& x) {
    return {.first = square(x.first), .second = square(x.second)};
  }
};

template <class E>
struct Traits<Both<E>> : Traits<E> {
  using Settled = Both<E>;
};

template <class E>
LIMBWISE_HOT constexpr E one_of() {
  return E(Traits<E>::Single::one());
}

template <class E>
LIMBWISE_HOT constexpr void follow_chain(E& x, const std::span<const ChainStep>& chain) {
  record_frame();
  E table[kTableSlots<E>];
  E value = x;
  table[0] = x;
  for (const ChainStep& step : chain) {
    if (step.load != ChainStep::kNone) value = table[step.load];
    for (int i = 0; i < step.squarings; ++i) value = square(value);
    if (step.multiply != ChainStep::kNone) value = value * table[step.multiply];
    if (step.store != ChainStep::kNone) table[step.store] = value;
  }
  x = value;
}

template <const Integer& Exponent, int Slots>
inline constexpr auto kChain = [] {
  constexpr auto kRoomy = shortest_chain<Exponent.bits()>(Exponent, Slots);
  std::array<ChainStep, static_cast<std::size_t>(kRoomy.size)> steps;
  for (int i = 0; i < kRoomy.size; ++i) steps[static_cast<std::size_t>(i)] = kRoomy[i];
  return steps;
}();

template <const Integer& Exponent, class E>
LIMBWISE_HOT constexpr SettledOf<E> fixed_power(const E& x) {
  using Settled = SettledOf<E>;
  if constexpr (Exponent.bits() == 0) {
    return one_of<Settled>();
  } else {
    Settled power = x;
    if constexpr (Exponent.negative()) power = inverse(power);
    const std::span<const ChainStep> chain = kChain<Exponent, kTableSlots<Settled>>;
    Traits<E>::template call<follow_chain<Settled>>(power, chain);
    return power;
  }
}

// Takes the exponent's bits from the top, and reads the whole table for each window.
template <class E, class Bits>
LIMBWISE_HOT constexpr void windowed_power(E& x, const Bits& exponent, const std::size_t& bits) {
  constexpr std::size_t kShortWindow = kTableSlots<E> > 5 ? 2 : 1;
  constexpr std::size_t kWindow = kTableSlots<E> >= 16 ? 4 : kShortWindow;
  constexpr std::size_t kEntries = std::size_t{1} << kWindow;
  record_frame();
  E table[kEntries];
  table[0] = one_of<E>();
  for (std::size_t i = 1; i < kEntries; ++i) (table[i] = table[i - 1]) *= x;
  x = table[0];
  for (std::size_t end = bits; end != 0; end -= kWindow) {
    E halves[kEntries / 2];
    const E* from = table;
    for (std::size_t level = 1; level <= kWindow; ++level) {
      const auto bit = exponent.bit(end - level);
      const std::size_t half = kEntries >> level;
      for (std::size_t i = 0; i < half; ++i) halves[i] = select(bit, from[half + i], from[i]);
      from = halves;
      x = square(x);
    }
    x *= halves[0];
  }
}

struct ExponentBytes {
  std::span<const std::uint8_t> bytes;
  std::endian order;

  LIMBWISE_HOT constexpr Choice bit(std::size_t position) const {
    const std::size_t index = order == std::endian::little ? position / 8 : bytes.size() - 1 - (position / 8);
    return Choice::from_bit(Word{bytes[index]} >> (position % 8));
  }
};

// `bits` is a multiple of 4.
template <class E, class Bits>
LIMBWISE_HOT constexpr SettledOf<E> secret_power(const E& x, const Bits& exponent, const std::size_t bits) {
  SettledOf<E> power = x;
  Traits<E>::template call<windowed_power<SettledOf<E>, Bits>>(power, exponent, bits);
  return power;
}

template <Text Expression>
inline constexpr Integer kTypedExponent = checked_number<Expression>();
template <SignedWord Exponent>
inline constexpr Integer kSmallExponent =
    Exponent < 0 ? -Integer(0 - static_cast<Word>(Exponent)) : Integer(static_cast<Word>(Exponent));

/// For a public exponent of any size and sign, written as for Prime. Zero to the power zero is one.
template <Text Exponent, AnyElement E>
[[nodiscard]] LIMBWISE_HOT constexpr SettledOf<E> pow(const E& x) {
  return fixed_power<kTypedExponent<Exponent>>(x);
}
template <SignedWord Exponent, AnyElement E>
[[nodiscard]] LIMBWISE_HOT constexpr SettledOf<E> pow(const E& x) {
  return fixed_power<kSmallExponent<Exponent>>(x);
}

/// For a secret exponent, whose length in bytes is public.
template <AnyElement E>
[[nodiscard]] LIMBWISE_HOT constexpr SettledOf<E> pow(const E& x, std::span<const std::uint8_t> exponent,
                                                      std::endian order = std::endian::little) {
  return secret_power(x, ExponentBytes{exponent, order}, 8 * exponent.size());
}

/// For a secret exponent in each lane.
template <AnyElement E, class Arith, int Count>
[[nodiscard]] LIMBWISE_HOT auto pow(const E& x, const LaneWords<Arith, Count>& exponent) {
  return secret_power<typename Traits<E>::template On<Arith>>(x, exponent, Count * kWordBits);
}

/// For a secret machine integer. A signed type also costs an inversion.
template <AnyElement E, MachineInteger Integral>
[[nodiscard]] LIMBWISE_HOT constexpr SettledOf<E> pow(const E& x, Integral exponent) {
  const Word sign = sign_mask(exponent);
  const Word magnitude = (static_cast<Word>(exponent) ^ sign) - sign;
  std::uint8_t bytes[sizeof exponent];
  for (std::size_t i = 0; i < sizeof bytes; ++i) bytes[i] = static_cast<std::uint8_t>(magnitude >> (8 * i));
  const SettledOf<E> power = pow(x, bytes);
  if constexpr (std::signed_integral<Integral>) return select(Choice::from_mask(sign), inverse(power), power);
  return power;
}

}  // namespace
}  // namespace detail

using detail::pow;

}  // namespace limbwise
