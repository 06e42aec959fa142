// Fills the tables of linked.hpp. Their secret calls open scopes of their own, since a shared library with a
// version script does not see its caller's stack mark.
#pragma once

#include "limbwise/scheme/diffie_hellman.hpp"
#include "limbwise/scheme/eddsa.hpp"
#include "limbwise/scheme/linked.hpp"

namespace limbwise::detail {
namespace {

template <class Own>
consteval auto table_of(const KeyAgreement<Own>& /*scheme*/) {
  using Code = light::DiffieHellmanCode<Own::kSize>;
  using Raw = typename Own::template Raw<ThisFile>;
  using Bytes = typename Code::Bytes;
  using BytesAt = typename Code::BytesAt;
  using Deliver = typename Code::Deliver;
  struct Calls {
    static typename Code::Multiple encoded(const typename Own::Multiple& u) {
      return {.bytes = u.to_bytes(), .degenerate = Raw::is_degenerate(u)};
    }
    static auto taken(typename Own::Multiple u) {
      const auto multiple = encoded(u);
      wipe(u);
      return multiple;
    }
    static auto encoding(const Deliver& deliver) {
      return [&](std::size_t i, const typename Own::Multiple& u) {
        auto multiple = encoded(u);
        deliver(i, multiple);
        wipe(multiple);
      };
    }
    static auto multiply(const Bytes& secret, const Bytes& u) {
      return run_secret([&] { return taken(Raw::multiply(secret, u)); });
    }
    static auto multiply_base(const Bytes& secret) {
      return run_secret([&] { return encoded(Raw::multiply_base(secret)); });
    }
    static void multiply_many(std::size_t count, BytesAt secret_at, BytesAt u_at, Deliver deliver) {
      run_secret([&] { Raw::multiply_many(count, secret_at, u_at, encoding(deliver)); });
    }
    static void multiply_base_many(std::size_t count, BytesAt secret_at, Deliver deliver) {
      run_secret([&] { Raw::multiply_base_many(count, secret_at, encoding(deliver)); });
    }
  };
  return Code{.multiply = Calls::multiply,
              .multiply_base = Calls::multiply_base,
              .multiply_many = Calls::multiply_many,
              .multiply_base_many = Calls::multiply_base_many};
}

template <class Hash, int Capacity>
inline constexpr light::Ed25519Code::Signing kSigningTable = {
    .expand =
        [](auto seeds, int count, const auto& deliver) {
          run_secret([&] { Signing<Hash, Capacity>::expand(seeds, count, deliver); });
        },
    .sign =
        [](auto signatures, int count, const auto& key_at, const auto& message_at) {
          run_secret([&] { Signing<Hash, Capacity>::sign(signatures, count, key_at, message_at); });
        }};

template <class Hash>
consteval light::Ed25519Code table_of(const Ed25519With<Hash>& /*scheme*/) {
  using Code = light::Ed25519Code;
  using Halves = typename HashCode<Hash>::Halves;
  using Own = VerifyingMany<Hash>;
  return {.one = kSigningTable<Hash, 1>,
          .chunk = kSigningTable<Hash, kSigningChunk>,
          .from_bytes = Own::from_bytes,
          .prepare =
              [](Code::Rule rule, const Bytes32& key, Code::Halves& words) {
                Halves halves{};
                const bool admitted = Own::prepare(rule, key, halves);
                words = __builtin_bit_cast(Code::Halves, halves);
                return admitted;
              },
          .prepared =
              [](Code::Rule rule, const Bytes32& key, const Code::Halves& words, const SignedMessage& message,
                 ByteView signature) {
                return Own::prepared(rule, key, __builtin_bit_cast(Halves, words), message, signature);
              },
          .many = Own::many};
}

/// Compiles every call of a DiffieHellman or an Ed25519With, and gives the code for its light form.
template <class Scheme>
consteval auto instantiate() {
  return table_of(Scheme{});
}

}  // namespace
}  // namespace limbwise::detail

namespace limbwise {
using detail::instantiate;
}  // namespace limbwise
