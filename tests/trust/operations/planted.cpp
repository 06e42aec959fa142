// Faults that the checks must catch. The leaks are of a value that has been through the engine's lanes.
#include <cfenv>

#include "trust/operations/fields.hpp"

namespace limbwise::trust {
namespace {

using F = Field<Prime<"2^61 - 1">>;

template <void (*Fault)(std::uint8_t)>
void plant(Trial& t) {
  const auto xs = made(t, 8, [&](std::size_t /*i*/) { return drawn_element<F>(t); });
  run(t, [&] {
    transform([](const auto& x) { return square(x) + x; }, xs, xs);
    Fault(xs[0].to_bytes()[0]);
    return true;
  });
}

volatile std::uint8_t table[256];

void branch(std::uint8_t secret) {
  if (secret == 0) table[0] = 1;
}
void address(std::uint8_t secret) { table[0] = table[secret]; }
void division(std::uint8_t secret) { table[0] = static_cast<std::uint8_t>(secret / (table[1] + 3)); }
// Some ten nanoseconds for a random secret.
void delay(std::uint8_t secret) {
  for (int i = 0; i < secret % 64; ++i) table[0] = 0;
}
void rounding(std::uint8_t /*secret*/) { std::fesetround(FE_TONEAREST); }
[[gnu::noinline]] void planted_frame(std::uint8_t secret) {
  std::uint8_t large[128 * 1024];
  large[0] = secret;
  asm volatile("" : : "r"(large) : "memory");
}

// Beyond what secretly knows of.
void copy(Trial& t) {
  run(t, [&key = secret<std::uint8_t>(t)] {
    secretly([&] { planted_frame(key); });
    return true;
  });
}

void overrun(Trial& t) {
  run(t, [bytes = static_cast<volatile std::uint8_t*>(reserve(t, 1, 1))] {
    bytes[-1] = 0;
    return true;
  });
}

using enum Promise;
[[gnu::used]] constexpr Operation kOperations[] = {
    {"planted branch", constant_time, plant<branch>},
    {"planted address", constant_time, plant<address>},
    {"planted division", constant_time, plant<division>},
    {"planted delay", constant_time, plant<delay>},
    {"planted rounding", none, plant<rounding>},
    {"planted frame", none, plant<planted_frame>},
    {"planted copy", cleared, copy},
    {"planted overrun", none, overrun},
};
const Enrolled kEnrolled(kOperations);

}  // namespace
}  // namespace limbwise::trust
