// A batch's verdicts are the single verdicts, at every size and position.
#include <pthread.h>

#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "support/each_engine.hpp"
#include "support/edwards_oracle.hpp"
#include "support/signature_calls.hpp"

namespace {

enum class Source : std::uint8_t { seeded, stuck, failing };
Source source = Source::seeded;

}  // namespace

// Stands in for the system's source in this whole program.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int getentropy(void* buffer, std::size_t size) {
  static limbwise::test::Random random = limbwise::test::seeded_random();
  for (std::uint8_t& byte : std::span(static_cast<std::uint8_t*>(buffer), size))
    byte = source == Source::seeded ? static_cast<std::uint8_t>(random()) : 0;
  return source == Source::failing ? -1 : 0;
}

namespace limbwise::test {
namespace {

Big order() { return two_to(252) + Big("27742317777372353535851937790883648493"); }

struct Honest {
  explicit Honest(std::size_t count) : keys(new_keys(count)) {
    Random random = seeded_random();
    for (std::size_t i = 0; i < count; ++i) texts.push_back(random_bytes(random, ByteString(random() % 300)));
    for (std::size_t i = 0; i < count; ++i)
      items.emplace_back(keys[i].public_key(), texts[i], sign(keys[i], texts[i]));
  }

  std::vector<Ed::SigningKey> keys;
  ByteStrings texts;
  std::vector<Ed::Signed> items;
};

void add_to_s(Ed::Signed& item, const Big& change) {
  const auto s = std::span(item.signature).last<32>();
  std::ranges::copy(to_bytes<Bytes32>(reduce(from_bytes(s) + change, order())), s.begin());
}

// Each kind drops out at another stage.
void spoil(Ed::Signed& item, std::size_t kind) {
  if (kind % 3 == 0) add_to_s(item, 1);
  if (kind % 3 == 1) item.signature[63] = 0xff;
  if (kind % 3 == 2) item.key = Ed::PublicKey{Bytes32{2}};
}

TEST_CASE("one bad item is found at any size and place") {
  const Honest honest(300);
  each_engine(nullptr, [&] {
    LIMBWISE_NOTE_ENGINE();
    for (const std::size_t size :
         {0U, 1U, 2U, 3U, 5U, 8U, 9U, 15U, 16U, 17U, 19U, 20U, 39U, 40U, 128U, 129U, 300U}) {
      const auto all = std::span(honest.items).first(size);
      CHECK(judge(all) == Verdicts(size, true));
      for (std::size_t at = 0; at < size; at += 1 + (size / 4)) {
        std::vector<Ed::Signed> items(all.begin(), all.end());
        Verdicts expected(size, true);
        spoil(items[size - 1 - at], at + size);
        expected[size - 1 - at] = false;
        CHECK(judge(items) == expected);
      }
    }
  });
}

TEST_CASE("any mixture of bad items is sorted out") {
  Random random = seeded_random();
  for (const Word one_in : {1U, 2U, 7U}) {
    Honest batch(150);
    Verdicts expected;
    for (Ed::Signed& item : batch.items) {
      expected.push_back(random() % one_in != 0);
      if (!expected.back()) spoil(item, random() % 3);
    }
    CHECK(judge(batch.items) == expected);
  }
}

TEST_CASE("errors that cancel are caught, whatever the random source does") {
  for (const std::size_t size : {2U, 3U, 64U}) {
    const Honest honest(size);
    for (const Source kind : {Source::stuck, Source::failing, Source::seeded}) {
      source = kind;
      CHECK(verify_all(honest.items));
      std::vector<Ed::Signed> items = honest.items;
      add_to_s(items.front(), 5);
      add_to_s(items.back(), -5);
      Verdicts expected(size, true);
      expected.front() = expected.back() = false;
      CHECK(judge(items) == expected);
    }
  }
}

// A signature whose A and R each have one of the eight points of small order added.
Ed::Signed with_torsion(int on_a, int on_r, const ByteString& message) {
  const BigEdwards curve = edwards25519();
  const auto big = [](const Ed::Curve::Point& point) {
    return BigPoint{.x = from_bytes(point.affine().x.to_bytes()),
                    .y = from_bytes(point.affine().y.to_bytes())};
  };
  const BigPoint eighth = big(*Ed::Curve::Point::from_bytes(
      unhex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05")));
  REQUIRE((curve.multiply(8, eighth) == BigPoint{} && curve.multiply(4, eighth) != BigPoint{}));
  const int secret = 1000 + on_a;
  const int nonce = 2000 + on_r;
  const auto encoded = [&](int scalar, int torsion) {
    return curve.encode(
        curve.add(curve.multiply(scalar, big(Ed::base_point())), curve.multiply(torsion, eighth)));
  };
  const ByteString a = encoded(secret, on_a);
  const ByteString r = encoded(nonce, on_r);
  Sha512 hash;
  for (const ByteString& piece : {r, a, message}) hash.update(piece);
  const Big s = (nonce + from_bytes(hash.finish()) * secret) % order();
  return {Ed::PublicKey{to_bytes<Bytes32>(from_bytes(a))}, message,
          to_bytes<Ed::Signature>(from_bytes(r) + (s << 256))};
}

TEST_CASE("torsion in A or R never splits a batch from the single verdicts") {
  const ByteString message{1, 2, 3};
  const Honest honest(48);
  int cofactorless = 0;
  for (int pair = 0; pair < 64; ++pair) {
    const Ed::Signed item = with_torsion(pair / 8, pair % 8, message);
    CHECK(verify(item.key, message, item.signature));
    const bool exact = verify(item.key, message, item.signature, Rule::cofactorless);
    cofactorless += exact ? 1 : 0;
    if (pair < 8) CHECK(exact == (pair == 0));
    for (const std::size_t size : {3U, 48U}) {
      for (std::size_t at = 0; at < size && (pair < 8 || pair % 8 == 0); ++at) {
        std::vector<Ed::Signed> items = honest.items;
        items.resize(size);
        items[at] = item;
        CHECK(verify_all(items));
        if (size == 3) CHECK(verify_all(items, Rule::cofactorless) == exact);
      }
    }
  }
  CHECK(cofactorless < 32);
}

TEST_CASE("verdicts of the wrong length are all false") {
  const Honest honest(3);
  for (const std::size_t size : {0U, 2U, 4U}) {
    Verdicts verdicts(size, true);
    CHECK(!judge_into(verdicts, honest.items));
    CHECK(verdicts == Verdicts(size, false));
  }
}

TEST_CASE("batches of any length fit a stack of 128 KiB", "[stack]") {
  const auto work = [](void* good) -> void* {
    Honest batch(400);
    const std::vector<Ed::Message> messages(batch.items.size(), batch.items[0].message);
    std::vector<Ed::Signature> signatures(messages.size());
    Verdicts verdicts(batch.items.size());
    spoil(batch.items.back(), 0);
    *static_cast<bool*>(good) = sign_all(signatures, std::span(batch.keys).first(1), messages) &&
                                verify_all(std::span(batch.items).first(16)) &&
                                !judge_into(verdicts, batch.items) && verdicts[0];
    return nullptr;
  };
  each_engine(nullptr, [&] {
    pthread_attr_t attributes;
    pthread_t thread{};
    bool good = false;
    REQUIRE((pthread_attr_init(&attributes) == 0 && pthread_attr_setstacksize(&attributes, 128 << 10) == 0 &&
             pthread_attr_setguardsize(&attributes, 1 << 20) == 0 &&
             pthread_create(&thread, &attributes, work, &good) == 0 && pthread_join(thread, nullptr) == 0));
    CHECK(good);
  });
}

}  // namespace
}  // namespace limbwise::test
