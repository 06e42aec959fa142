// Arithmetic that another file has compiled, behind a table of its functions.
#pragma once

#include "limbwise/core/call_ref.hpp"
#include "limbwise/scheme/key_agreement.hpp"
#include "limbwise/scheme/signatures.hpp"

namespace limbwise {
namespace light {

/// The compiled arithmetic of a Diffie-Hellman scheme whose keys have `Size` bytes. `instantiate` makes it.
template <std::size_t Size>
struct DiffieHellmanCode {
  /// \cond
  static constexpr std::size_t kSize = Size;
  using Bytes = std::array<std::uint8_t, Size>;
  struct Multiple {
    [[nodiscard]] LIMBWISE_INLINE const Bytes& to_bytes() const { return bytes; }

    Bytes bytes;
    Choice degenerate;
  };
  using BytesAt = detail::CallRef<const Bytes&(std::size_t)>;
  using Deliver = detail::CallRef<void(std::size_t, const Multiple&)>;

  Multiple (*multiply)(const Bytes& secret, const Bytes& u);
  Multiple (*multiply_base)(const Bytes& secret);
  void (*multiply_many)(std::size_t count, BytesAt secret_at, BytesAt u_at, Deliver deliver);
  void (*multiply_base_many)(std::size_t count, BytesAt secret_at, Deliver deliver);
  /// \endcond
};

/// The compiled arithmetic of Ed25519. `instantiate` makes it.
struct Ed25519Code {
  /// \cond
  using Bytes32 = detail::Bytes32;
  using Rule = detail::VerificationRule;
  using Halves = std::array<detail::Word, 32>;
  using Deliver = detail::CallRef<void(int, const detail::Digest512&, const Bytes32&)>;
  using KeyAt = detail::CallRef<detail::ExpandedKey(int)>;
  using MessageAt = detail::CallRef<detail::SignedMessage(int)>;
  using ClaimAt = detail::CallRef<detail::Claim(std::size_t)>;
  using Record = detail::CallRef<void(std::size_t)>;

  struct Signing {
    void (*expand)(const Bytes32* seeds, int count, const Deliver& deliver);
    void (*sign)(detail::Bytes64* signatures, int count, const KeyAt& key_at, const MessageAt& message_at);
  };

  Signing one;
  Signing chunk;
  bool (*from_bytes)(Rule, const Bytes32& key, const detail::SignedMessage&, ByteView signature);
  bool (*prepare)(Rule, const Bytes32& key, Halves&);
  bool (*prepared)(Rule, const Bytes32& key, const Halves&, const detail::SignedMessage&, ByteView signature);
  bool (*many)(Rule, std::size_t count, const ClaimAt&, bool stop_early, const Record&);
  /// \endcond
};

}  // namespace light

namespace detail {

template <const auto& Table>
struct LinkedCurve {
  using Code = std::remove_cvref_t<decltype(Table)>;
  using Multiple = typename Code::Multiple;
  static constexpr std::size_t kSize = Code::kSize;

  template <class File>
  struct Raw {
    static Multiple multiply(const auto&... arguments) { return Table.multiply(arguments...); }
    static Multiple multiply_base(const auto& secret) { return Table.multiply_base(secret); }
    static void multiply_many(const auto&... arguments) { Table.multiply_many(arguments...); }
    static void multiply_base_many(const auto&... arguments) { Table.multiply_base_many(arguments...); }
    static Choice is_degenerate(const Multiple& u) { return u.degenerate; }
  };
};

template <const light::Ed25519Code& Table>
struct LinkedEd25519 {
  using Halves = light::Ed25519Code::Halves;

  template <class File, int Capacity>
  struct Signing {
    static const auto& calls() { return Capacity == 1 ? Table.one : Table.chunk; }
    static void expand(const auto&... arguments) { calls().expand(arguments...); }
    static void sign(const auto&... arguments) { calls().sign(arguments...); }
  };

  template <class File>
  struct Verifying {
    static bool from_bytes(const auto&... arguments) { return Table.from_bytes(arguments...); }
    static bool prepare(auto&... arguments) { return Table.prepare(arguments...); }
    static bool prepared(const auto&... arguments) { return Table.prepared(arguments...); }
    static bool many(const auto&... arguments) { return Table.many(arguments...); }
  };
};

}  // namespace detail
}  // namespace limbwise
