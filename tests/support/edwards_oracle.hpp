// Edwards curves in affine coordinates on big integers, to compare with.
#pragma once

#include <optional>

#include "support/oracle.hpp"
#include "support/scheme_calls.hpp"

namespace limbwise::test {

struct BigPoint {
  Big x = 0;
  Big y = 1;

  friend bool operator==(const BigPoint&, const BigPoint&) = default;
};

struct BigEdwards {
  Big p;
  Big a;
  Big d;

  [[nodiscard]] bool holds(const BigPoint& point) const;
  [[nodiscard]] BigPoint add(const BigPoint& left, const BigPoint& right) const;
  [[nodiscard]] BigPoint multiply(const Big& scalar, const BigPoint& point) const;
  [[nodiscard]] ByteString encode(const BigPoint& point) const;
  // For a prime that is 5 modulo 8. Also takes a y of p or more, and a sign on an x of 0.
  [[nodiscard]] std::optional<BigPoint> decode(std::span<const std::uint8_t> bytes) const;
};

BigEdwards edwards25519();

}  // namespace limbwise::test
