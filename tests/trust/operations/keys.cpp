// X25519.
#include "trust/operations/schemes.hpp"
// clang-format off
#include "limbwise/x25519.hpp"
// clang-format on
#ifdef LIMBWISE_LIGHT
#include "limbwise/instantiate/x25519.hpp"
#endif

namespace limbwise::trust {
namespace {

#ifdef LIMBWISE_LIGHT
using light::X25519;
#endif
using Calls = SchemeCalls<X25519>;
using Key = X25519::SecretKey;

void copy_key(Trial& t) {
  auto& exported = kept(t, [] { return X25519::Bytes{}; });
  run(t, [&, &bytes = secret<X25519::Bytes>(t)] {
    Key first = Key::from_bytes(bytes);
    const Key second = std::move(first);
    return second.export_to(std::span<std::uint8_t>(exported));
  });
  record(t, exported);
}

void compare_secrets(Trial& t) {
  const auto& shared = kept(t, [&, &mine = Calls::key(t)] { return mine.agree(Calls::peer(t)); });
  run(t, [&, &same = shared] { return shared && same && *shared == *same; });
}

using enum Promise;
[[gnu::used]] constexpr Operation kOperations[] = {
    {"X25519 multiply", cleared, Calls::multiply},
    {"X25519 multiply_base", cleared, Calls::multiply_base},
    {"X25519 multiply_batch", cleared, Calls::multiply_batch},
    {"X25519 multiply_base_batch", cleared, Calls::multiply_base_batch},
    {"X25519 agree", cleared, Calls::agree},
    {"X25519 agree_batch", cleared, Calls::agree_batch},
    {"X25519 generate", cleared, [](Trial& t) { run(t, [] { return Key::generate(); }); }},
    {"X25519 try_generate", cleared, [](Trial& t) { run(t, [] { return Key::try_generate(); }); }},
    {"X25519 public_key", cleared,
     [](Trial& t) { run(t, [&key = Calls::key(t)] { return key.public_key(); }); }},
    {"X25519 from_bytes, move, export_to and destruction", cleared, copy_key},
    {"X25519 ==", constant_time, compare_secrets},
};
const Enrolled kEnrolled(kOperations);

}  // namespace
}  // namespace limbwise::trust
