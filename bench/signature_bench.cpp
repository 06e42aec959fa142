// Ed25519 and its points, through each call that users make.
#include <algorithm>
#include <map>
#include <random>

#include "engines.hpp"
#include "limbwise/ed25519.hpp"
#include "race.hpp"
#include "signatures.hpp"

namespace limbwise::bench {
namespace {

using Ed = Ed25519;
using Peers = std::vector<std::pair<std::string, SignatureCall>>;

Peers& peers_for(const std::string& task) {
  static std::map<std::string, Peers> peers;
  return peers[task];
}

// More items than a round takes, so that no branch predictor learns them.
struct Pool {
  Pool(std::size_t count, std::size_t message_size) : bytes(count * (128 + message_size)) {
    std::mt19937_64 random(count);
    std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random()); });
    for (std::size_t i = 0; i < count; ++i) {
      std::uint8_t* const at = &bytes[i * (128 + message_size)];
      const std::span<const std::uint8_t> message(at + 128, message_size);
      std::copy_n(at, 32, seeds.emplace_back().begin());
      const auto& key = keys.emplace_back(Ed::SigningKey::from_seed(seeds.back()));
      key.export_to(std::span<std::uint8_t, 64>(at, 64));
      const Ed::Signed& item =
          items.emplace_back(key.public_key(), messages.emplace_back(message), key.sign(message));
      std::ranges::copy(item.signature, at + 64);
      for_peers.push_back({.seed = at, .public_key = at + 32, .signature = at + 64, .message = message});
    }
  }

  std::vector<std::uint8_t> bytes;
  std::vector<Ed::Seed> seeds;
  std::vector<Ed::SigningKey> keys;
  std::vector<Ed::Message> messages;
  std::vector<Ed::Signed> items;
  std::vector<SignedItem> for_peers;
};

// Works on `count` items from `first` on, and says whether the results are right.
using Own = std::function<bool(std::size_t first)>;
using MakeOwn = Own (*)(const Pool& pool, std::size_t count);

void compare(
    const std::string& task, const std::string& way, MakeOwn make_own, std::size_t count,
    std::size_t message_size = 64, const std::function<void()>& prepare = [] {}) {
  const std::string name =
      "Ed25519/" + task + "/" + way + "/" + std::to_string(count) + "x" + std::to_string(message_size);
  register_race(name, measure_of_batch(count), [=](benchmark::State& state) {
    prepare();
    const Pool pool(std::max<std::size_t>(count, message_size > 4096 ? 1 : 256), message_size);
    const Own own = make_own(pool, count);
    std::size_t first = 0;
    bool right = true;
    std::vector<Rival> rivals;
    for (const auto& peer : peers_for(task))
      rivals.push_back({peer.first, [&] { right = peer.second({&pool.for_peers[first], count}) && right; }});
    race(
        state, count, [&] { right = own(first) && right; }, rivals,
        [&] {
          first = first + (2 * count) <= pool.items.size() ? first + count : 0;
          return right;
        });
  });
}

Own from_seed(const Pool& pool, std::size_t count) {
  if (count == 1)
    return [&](std::size_t i) {
      return Ed::SigningKey::from_seed(pool.seeds[i]).public_key() == pool.items[i].key;
    };
  return [&, count](std::size_t first) {
    std::vector<Ed::SigningKey> keys;
    keys.reserve(count);
    Ed::from_seed_batch(std::back_inserter(keys), {&pool.seeds[first], count});
    return keys.back().public_key() == pool.items[first + count - 1].key;
  };
}

Own generate(const Pool& /*pool*/, std::size_t /*count*/) {
  return [](std::size_t /*i*/) { return Ed::SigningKey::generate().public_key() != Ed::PublicKey(); };
}

Own sign(const Pool& pool, std::size_t count) {
  if (count == 1)
    return [&](std::size_t i) { return pool.keys[i].sign(pool.messages[i]) == pool.items[i].signature; };
  return [&, count, out = std::vector<Ed::Signature>(count)](std::size_t first) mutable {
    return Ed::sign_batch(out, {&pool.keys[first], count}, {&pool.messages[first], count}) &&
           out.back() == pool.items[first + count - 1].signature;
  };
}

Own verify(const Pool& pool, std::size_t count) {
  if (count > 1)
    return [&, count](std::size_t first) { return Ed::verify_batch({&pool.items[first], count}); };
  return
      [&](std::size_t i) { return Ed::verify(pool.items[i].key, pool.messages[i], pool.items[i].signature); };
}

Own verify_prepared(const Pool& pool, std::size_t /*count*/) {
  std::vector<std::optional<Ed::VerifyingKey>> keys(pool.items.size());
  std::ranges::transform(pool.items, keys.begin(),
                         [](const Ed::Signed& item) { return Ed::VerifyingKey::create(item.key); });
  return [&, keys](std::size_t i) {
    const auto& key = keys[i];
    return key && key->verify(pool.messages[i], pool.items[i].signature);
  };
}

// Every signature is well formed and wrong, which is the most work that a batch can be.
Own refuse(const Pool& pool, std::size_t count) {
  std::vector<Ed::Signed> items = pool.items;
  for (Ed::Signed& item : items) item.message = {};
  return [=, verdicts = std::vector<bool>(count)](std::size_t first) mutable {
    return !Ed::verify_batch({&items[first], count}, verdicts);
  };
}

// Takes the public keys as points, and the seeds as scalars.
template <bool Secret>
Own multiply(const Pool& pool, std::size_t count) {
  std::vector<Ed::Curve::Point> points(pool.items.size());
  std::ranges::transform(pool.items, points.begin(), [](const Ed::Signed& item) {
    return *Ed::Curve::Point::from_bytes(item.key.bytes());
  });
  return [&, count, points](std::size_t first) {
    if (Secret) return !static_cast<bool>(points[first].multiply(pool.seeds[first]).is_identity());
    return Ed::Curve::multi_multiply_vartime({&pool.seeds[first], count}, {&points[first], count}) !=
           Ed::Curve::Point();
  };
}

void compare_on_each_engine() {
  for (const Engine& engine : engines()) {
    compare("sign", engine.name, sign, 1, 64, engine.use);
    for (const std::size_t count : {1U, 64U}) compare("verify", engine.name, verify, count, 64, engine.use);
  }
}

}  // namespace

void add_signature_peer(const std::string& task, const std::string& name, const SignatureCall& call) {
  peers_for(task).emplace_back(name, call);
}

void register_signatures() {
  compare("generate", "default", generate, 1);
  for (const std::size_t count : {1U, 3U, 64U}) {
    compare("from_seed", "default", from_seed, count);
    compare("sign", "default", sign, count);
  }
  for (const std::size_t count : {1U, 2U, 3U, 5U, 16U, 64U, 1000U, 100'000U})
    compare("verify", "default", verify, count);
  compare("verify", "prepared", verify_prepared, 1);
  for (const std::size_t count : {2U, 64U}) compare("refuse", "default", refuse, count);
  compare("sign", "default", sign, 1, 1 << 20);
  for (const std::size_t count : {1U, 8U}) compare("verify", "default", verify, count, 1 << 20);
  compare("multiply", "default", multiply<true>, 1);
  for (const std::size_t count : {1U, 16U, 1000U})
    compare("multi_multiply", "default", multiply<false>, count);
  compare_on_each_engine();
}

}  // namespace limbwise::bench
