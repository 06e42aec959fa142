// X25519 from a user's formulas, which should be as fast as the built-in ones.
#include "../examples/own_ladder.hpp"
#include "raw_call.hpp"

namespace limbwise::bench {
namespace {

using F = Field<Prime<"2^255 - 19">>;
using Bytes = F::Bytes;

Bytes clamped(Bytes secret) {
  secret[0] &= 248;
  secret[31] = (secret[31] & 127) | 64;
  return secret;
}

F coordinate(Bytes u) {
  u[31] &= 127;
  return F::from_bytes_reduced(u);
}

bool in_lanes(std::span<Bytes> out, std::span<const Bytes> secrets, std::span<const Bytes> us) {
  std::vector<Bytes> scalars(out.size());
  std::vector<F> points(out.size());
  std::ranges::transform(secrets, scalars.begin(), clamped);
  std::ranges::transform(us, points.begin(), coordinate);
  const bool accepted = example::multiply<F, 121665>(points, scalars, points);
  std::ranges::transform(points, out.begin(), [](const F& u) { return u.to_bytes(); });
  return accepted;
}

// The built-in step makes only public calls, so it stands for a user's.
bool across_lanes(std::span<Bytes> out, std::span<const Bytes> secrets, std::span<const Bytes> us) {
  const Bytes scalar = clamped(secrets[0]);
  const auto bit = [&](std::size_t i) { return Choice::from_bit(scalar[i / 8] >> (i % 8)); };
  const auto ladder = [&](const auto& points, const auto& constants) {
    auto h = settle(hadamard(points));
    for (std::size_t i = 255; i > 0; --i) update<detail::AnyAStep>(h, bit(i - 1) ^ bit(i), constants);
    return hadamard(h);
  };
  const F u = coordinate(us[0]);
  std::array<F, 4> points{1, u, 0, 1};
  const bool accepted = transform_quads(ladder, points, points, std::array<F, 4>{1, u, 0, 486662});
  out[0] = (points[3] / points[2]).to_bytes();
  return accepted;
}

}  // namespace

void register_own_ladder() {
  const Task task{.name = "Curve25519/multiply", .size = sizeof(Bytes)};
  compare(task, {"own_ladder", on_spans<Bytes>(across_lanes)}, {1});
  compare(task, {"own_ladder", on_spans<Bytes>(in_lanes)}, {64});
}

}  // namespace limbwise::bench
