// Ed25519's keys and messages, and what they refuse.
#include <catch2/catch_test_macros.hpp>
#include <set>

#include "support/aborts.hpp"
#include "support/discreet.hpp"
#include "support/signature_calls.hpp"

namespace limbwise::test {
namespace {

static_assert(kIsDiscreet<Ed::SigningKey> && kIsDiscreet<Sha512>);

using Key = Ed::SigningKey;

static_assert(std::movable<Key> && !std::is_copy_constructible_v<Key> &&
              !std::is_default_constructible_v<Key>);
static_assert(!std::is_constructible_v<Key, Ed::Seed, Ed::PublicKey>);

template <class Bytes>
constexpr bool kIsBorrowed = std::is_constructible_v<Ed::Signed, Ed::PublicKey, Bytes, Ed::Signature>;
static_assert(kIsBorrowed<ByteString&> && kIsBorrowed<std::span<const std::uint8_t>> &&
              kIsBorrowed<std::string_view>);
static_assert(!kIsBorrowed<ByteString> && !kIsBorrowed<const ByteString> && !kIsBorrowed<Bytes32> &&
              !kIsBorrowed<std::string>);
static_assert(std::is_constructible_v<Ed::Message, ByteString&, Ed::Context&>);
static_assert(!std::is_constructible_v<Ed::Message, ByteString&, Ed::Context>);
static_assert(!std::is_constructible_v<Ed::Message, ByteString, Ed::Context&>);
static_assert(!std::is_constructible_v<Ed::Message, ByteString> &&
              !std::is_assignable_v<Ed::Message&, ByteString>);
static_assert(!std::is_constructible_v<Ed::Message, const char (&)[3]>);

constexpr std::string_view kText = "text";

template <std::size_t Size>
ByteString exported(const Key& key) {
  std::array<std::uint8_t, Size> bytes{};
  key.export_to(bytes);
  return {bytes.begin(), bytes.end()};
}

TEST_CASE("generated keys all differ") {
  std::set<ByteString> seeds;
  for (const Key& key : new_keys(70)) {
    CHECK(verify(key.public_key(), kText, sign(key, kText)));
    seeds.insert(exported<32>(key));
  }
  CHECK(seeds.size() == 71);
}

TEST_CASE("a key is imported from its seed, or from both halves if they agree") {
  const Key key = key_from(kAliceSecret);
  const Ed::PublicKey public_key = key.public_key();
  ByteString both(kAliceSecret.begin(), kAliceSecret.end());
  CHECK(exported<32>(key) == both);
  both.insert(both.end(), public_key.bytes().begin(), public_key.bytes().end());
  CHECK(exported<64>(key) == both);
  for (std::size_t size = 0; size <= 65; ++size) {
    ByteString bytes = both;
    bytes.resize(size);
    const auto imported = import_key(bytes);
    CHECK((imported && imported->public_key() == public_key) == (size == 32 || size == 64));
    ByteString buffer(size);
    CHECK(key.export_to(buffer) == imported.has_value());
    CHECK(buffer == (imported ? bytes : ByteString(size)));
  }
  for (std::uint8_t& byte : both) {
    byte ^= 0x80;
    CHECK(!import_key(both));
    byte ^= 0x80;
  }
}

TEST_CASE("a moved key leaves no secret behind") {
  std::vector<Key> keys = new_keys(0);
  const Ed::Signature signature = sign(keys[0], kText);
  const Key moved = std::move(keys[0]);
  CHECK(sign(moved, kText) == signature);
  const auto* const left = reinterpret_cast<const std::uint8_t*>(keys.data());
  CHECK(std::count(left, left + sizeof(Key), 0) == sizeof(Key));
}

TEST_CASE("every use of a moved-from key aborts") {
  std::vector<Key> keys = new_keys(1);
  const Key moved = std::move(keys[1]);
  constexpr std::string_view kMoved = "has been moved from";
  CHECK(aborts_with(kMoved, [&] { return keys[1].public_key(); }));
  CHECK(aborts_with(kMoved, [&] { return exported<32>(keys[1]); }));
  CHECK(aborts_with(kMoved, [&] { return sign(keys[1], kText); }));
  std::vector<Ed::Signature> out(2);
  const std::vector<Ed::Message> messages(2, kText);
  CHECK(aborts_with(kMoved, [&] { return sign_all(out, keys, messages); }));
  CHECK(aborts_with(kMoved, [&] { return sign_all(out, std::span(keys).last(1), messages); }));
}

TEST_CASE("the identity as key and as R is valid for no message under the strict rule") {
  const Ed::PublicKey identity(Bytes32{1});
  const Ed::Signature signature{1};
  CHECK(verify(identity, kText, signature, Rule::cofactorless));
  CHECK(!verify(identity, kText, signature, Rule::strict));
}

TEST_CASE("no signature holds in another variant or context") {
  CHECK(!Ed::Context::from_bytes(ByteString(256)));
  const auto longest = Ed::Context::from_bytes(ByteString(255));
  const auto shorter = Ed::Context::from_bytes(ByteString(254));
  REQUIRE((longest && shorter));
  if (!longest || !shorter) return;
  const Ed::Context none;
  const Sha512::Digest digest = Sha512::hash(kText);
  const Ed::Message messages[] = {digest,
                                  {digest, none},
                                  {digest, *longest},
                                  {digest, *shorter},
                                  Ed::Message::prehashed(digest),
                                  Ed::Message::prehashed(digest, *longest)};
  const Key key = key_from(kAliceSecret);
  for (const Ed::Message& signed_as : messages) {
    for (const Ed::Message& read_as : messages)
      CHECK(verify(key.public_key(), read_as, sign(key, signed_as)) == (&signed_as == &read_as));
  }
  CHECK(sign(key, Ed::Message::prehashed(digest, none)) == sign(key, messages[4]));
}

TEST_CASE("every kind of buffer gives the same signature") {
  const Key key = key_from(kAliceSecret);
  const std::uint8_t bytes[] = {'t', 'e', 'x', 't'};
  const Ed::Signature expected = sign(key, bytes);
  CHECK(sign(key, kText) == expected);
  CHECK(key.sign(std::string(kText)) == expected);
  CHECK(sign(key, std::as_bytes(std::span(bytes))) == expected);
  CHECK(key.sign({bytes, 4}) == expected);
  CHECK(key.sign({}) == key.sign(ByteString()));
}

TEST_CASE("a signature of another length, or with any bit changed, is false") {
  const Key key = key_from(kBobSecret);
  const Ed::Signature signature = sign(key, kText);
  for (std::size_t size = 0; size < 130; ++size) {
    ByteString bytes(signature.begin(), signature.end());
    bytes.resize(size);
    CHECK(verify(key.public_key(), kText, bytes) == (size == 64));
  }
  for (std::size_t bit = 0; bit < 512; ++bit) {
    Ed::Signature changed = signature;
    changed[bit / 8] ^= static_cast<std::uint8_t>(1 << (bit % 8));
    CHECK(!verify(key.public_key(), kText, changed, kRules[bit % std::size(kRules)]));
  }
  CHECK(!verify({}, kText, Ed::Signature{}));
}

TEST_CASE("a batch is signed as its items are, at every size") {
  const std::vector<Key> keys = new_keys(70);
  Random random = seeded_random();
  ByteStrings texts;
  std::vector<Ed::Signature> by_each;
  std::vector<Ed::Signature> by_first;
  while (texts.size() < keys.size()) {
    const std::vector<Ed::Message> messages(texts.begin(), texts.end());
    std::vector<Ed::Signature> out(texts.size());
    CHECK((sign_all(out, std::span(keys).first(out.size()), messages) && out == by_each));
    CHECK((sign_all(out, std::span(keys).first(1), messages) && out == by_first));
    texts.push_back(random_bytes(random, ByteString(random() % 600)));
    by_each.push_back(sign(keys[by_each.size()], texts.back()));
    by_first.push_back(sign(keys[0], texts.back()));
  }
}

TEST_CASE("a batch that cannot be signed writes nothing") {
  const std::vector<Key> keys = new_keys(2);
  std::vector<Ed::Signature> out(3);
  std::vector<Ed::Message> messages(3, kText);
  CHECK(!sign_all(out, std::span(keys).first(2), messages));
  CHECK(!sign_all(out, keys, std::span(messages).first(2)));
  messages[2] = {&out[0][63], 1};
  CHECK(!sign_all(out, keys, messages));
  CHECK(out == std::vector<Ed::Signature>(3));
}

}  // namespace
}  // namespace limbwise::test
