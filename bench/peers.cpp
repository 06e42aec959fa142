// The other libraries, each through its fastest public call.
#include <algorithm>
#include <chrono>
#include <memory>
#include <string_view>

#include "comparison.hpp"

#ifdef LIMBWISE_WITH_LIB25519
#include <lib25519.h>
#endif
#ifdef LIMBWISE_WITH_SODIUM
#include <sodium.h>
#endif
#ifdef LIMBWISE_WITH_OPENSSL
#include <openssl/evp.h>
#endif

namespace limbwise::bench {
namespace {

using Out = std::uint8_t*;
using In = const std::uint8_t*;

#ifdef LIMBWISE_WITH_LIB25519
using Single = decltype(&lib25519_nP);
using Many = decltype(&lib25519_nPbatch);

Multiply lib25519(Single single, Many batch) {
  return [=](const Batch& items) {
    if (items.count == 1) {
      single(items.out, items.secrets, items.us);
    } else {
      batch(items.out, items.secrets, items.us, static_cast<long long>(items.count));
    }
    return true;
  };
}

// Tries each implementation that a CPU without AVX-512 could run.
template <class Function, class Wrap>
Function fastest_without_avx512(long long count, const char* (*name)(long long),
                                Function (*function)(long long), std::size_t size, Wrap wrap) {
  std::vector<std::uint8_t> data(32 * size, 9);
  std::pair<double, Function> best{1e9, nullptr};
  for (long long i = 0; i < count; ++i) {
    if (std::string_view(name(i)).find("avx512") != std::string_view::npos) continue;
    const Multiply multiply = wrap(function(i));
    std::vector<double> times(200);
    std::ranges::generate(times, [&] {
      const auto start = std::chrono::steady_clock::now();
      multiply({data.data(), data.data(), data.data(), size});
      return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    });
    if (typical(times) < best.first) best = {typical(times), function(i)};
  }
  return best.second;
}
#endif

#ifdef LIMBWISE_WITH_OPENSSL
// OpenSSL derives the public key whenever it loads a secret one. Giving it both halves, as here, avoids that.
template <std::size_t Size>
bool openssl(Out out, In secret, In u) {
  using Context = std::unique_ptr<EVP_PKEY_CTX, decltype(&EVP_PKEY_CTX_free)>;
  using Key = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;
  static const Context kLoader(EVP_PKEY_CTX_new_from_name(nullptr, Size == 32 ? "X25519" : "X448", nullptr),
                               EVP_PKEY_CTX_free);
  static const bool kReady = EVP_PKEY_fromdata_init(kLoader.get()) == 1;

  std::array<std::uint8_t, Size> halves[2];
  std::copy_n(secret, Size, halves[0].begin());
  std::copy_n(u, Size, halves[1].begin());
  OSSL_PARAM parameters[] = {OSSL_PARAM_construct_octet_string("priv", halves[0].data(), Size),
                             OSSL_PARAM_construct_octet_string("pub", halves[1].data(), Size),
                             OSSL_PARAM_construct_end()};
  EVP_PKEY* loaded = nullptr;
  if (!kReady || EVP_PKEY_fromdata(kLoader.get(), &loaded, EVP_PKEY_KEYPAIR, parameters) != 1) return false;
  const Key key(loaded, EVP_PKEY_free);
  const Context context(EVP_PKEY_CTX_new(key.get(), nullptr), EVP_PKEY_CTX_free);
  std::size_t size = Size;
  return EVP_PKEY_derive_init(context.get()) == 1 &&
         EVP_PKEY_derive_set_peer_ex(context.get(), key.get(), 0) == 1 &&
         EVP_PKEY_derive(context.get(), out, &size) == 1;
}
#endif

}  // namespace

void register_peers() {
#ifdef LIMBWISE_WITH_LIB25519
  add_peer("Curve25519/multiply", {"lib25519", lib25519(lib25519_nP, lib25519_nPbatch)});
  add_peer("Curve25519/multiply_base", {"lib25519", one_by_one(32, [](Out out, In secret, In /*u*/) {
                                          lib25519_nG_montgomery25519(out, secret);
                                          return true;
                                        })});
  const Single single =
      fastest_without_avx512(lib25519_numimpl_nP(), lib25519_dispatch_nP_implementation, lib25519_dispatch_nP,
                             1, [](Single one) { return lib25519(one, nullptr); });
  const Many batch = fastest_without_avx512(
      lib25519_numimpl_nPbatch(), lib25519_dispatch_nPbatch_implementation, lib25519_dispatch_nPbatch, 16,
      [](Many many) { return lib25519(nullptr, many); });
  add_peer("Curve25519/multiply", {"lib25519_no_avx512", lib25519(single, batch)});
#endif
#ifdef LIMBWISE_WITH_SODIUM
  if (sodium_init() >= 0) {
    add_peer("Curve25519/multiply", {"libsodium", one_by_one(32, [](Out out, In secret, In u) {
                                       return crypto_scalarmult(out, secret, u) == 0;
                                     })});
  }
#endif
#ifdef LIMBWISE_WITH_OPENSSL
  add_peer("Curve25519/multiply", {"openssl", one_by_one(32, openssl<32>)});
  add_peer("Curve448/multiply", {"openssl", one_by_one(56, openssl<56>)});
#endif
}

}  // namespace limbwise::bench
