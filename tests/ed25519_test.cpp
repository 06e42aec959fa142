// Ed25519 against tests/vectors/, on every engine.
#include <catch2/catch_test_macros.hpp>
#include <list>
#include <set>

#include "support/each_engine.hpp"
#include "support/signature_calls.hpp"

namespace limbwise::test {
namespace {

// Owns what the items borrow.
class Cases {
 public:
  explicit Cases(const std::string& file) : fields(cases_in(file)) {
    for (Fields& entry : fields) {
      items.emplace_back(Ed::PublicKey{fixed<Bytes32>(entry.at("public"))}, message_of(entry),
                         fixed<Ed::Signature>(entry.at("signature")));
    }
  }

  std::vector<Fields> fields;
  std::vector<Ed::Signed> items;

 private:
  Ed::Message message_of(Fields& entry) {
    const ByteString& bytes = bytes_.emplace_back(unhex(entry.at("message")));
    const Ed::Context& context =
        contexts_.emplace_back(Ed::Context::from_bytes(unhex(entry["context"])).value_or(Ed::Context()));
    if (entry["algorithm"] == "Ed25519ctx") return {bytes, context};
    if (entry["algorithm"] == "Ed25519ph")
      return Ed::Message::prehashed(digests_.emplace_back(Sha512::hash(bytes)));
    return bytes;
  }

  std::list<ByteString> bytes_;
  std::list<Ed::Context> contexts_;
  std::list<Sha512::Digest> digests_;
};

void check_signatures(const Cases& cases) {
  std::vector<Ed::Seed> seeds;
  std::vector<Ed::Message> messages;
  std::vector<Ed::Signature> expected;
  for (const Ed::Signed& item : cases.items) {
    const auto key = key_from(seeds.emplace_back(fixed<Ed::Seed>(cases.fields[seeds.size()].at("secret"))));
    CHECK(key.public_key() == item.key);
    CHECK(sign(key, messages.emplace_back(item.message)) == expected.emplace_back(item.signature));
    CHECK(verify(item.key, item.message, item.signature));
  }
  std::vector<Ed::Signature> signatures(seeds.size());
  CHECK(sign_all(signatures, keys_from(seeds), messages));
  CHECK(signatures == expected);
  CHECK(verify_all(cases.items));
}

bool is_valid(const Fields& entry, Rule rule) {
  // The y of each point whose order divides 8, without its last byte.
  static const std::set<std::string> kSmall{std::string(62, '0'), "01" + std::string(60, '0'),
                                            "ec" + std::string(60, 'f'),
                                            "26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc",
                                            "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac03"};
  if (rule == Rule::standard && kSmall.contains(entry.at("public").substr(0, 62))) return false;
  if (rule == Rule::strict) return entry.at("libsodium") == "true";
  if (rule == Rule::zip215) return entry.at("zip215") == "true";
  return entry.at(rule == Rule::cofactorless ? "cofactorless" : "cofactored") == "true";
}

void check_edges(const Cases& cases, Rule rule) {
  INFO("rule " << static_cast<int>(rule));
  Verdicts expected;
  std::vector<Ed::Signed> valid;
  for (const Ed::Signed& item : cases.items) {
    const Fields& entry = cases.fields[expected.size()];
    INFO(entry.at("comment"));
    expected.push_back(is_valid(entry, rule));
    CHECK(verify(item.key, item.message, item.signature, rule) == expected.back());
    if (expected.back()) valid.push_back(item);
  }
  CHECK(judge(cases.items, rule) == expected);
  // These pass or fail by their combination alone.
  CHECK(verify_all(valid, rule));
  valid.push_back(cases.items[1]);
  CHECK(!verify_all(valid, rule));
}

void check_vectors(Isa isa) {
  const Cases variants("ed25519_variants");
  const Cases lengths("ed25519_sign");
  const Cases edges("ed25519_edge");
  REQUIRE((variants.items.size() == 10 && !lengths.items.empty() && edges.items.size() == 89));
  each_multiplier("ed25519", isa, [&] {
    LIMBWISE_NOTE_ENGINE();
    check_signatures(variants);
    check_signatures(lengths);
    for (const Rule rule : kRules) check_edges(edges, rule);
  });
}

LIMBWISE_TEST_ON_EACH_ISA("known signatures and verdicts", check_vectors)

TEST_CASE("a plugged-in hash makes every digest") {
  const Cases cases("ed25519_variants");
  for (std::size_t i = 0; i < cases.items.size(); ++i) {
    // The key, two to sign, one to verify, and for the batch three challenges and two for its coefficients.
    CHECK(digests_of_plugged_hash(fixed<Ed::Seed>(cases.fields[i].at("secret")), cases.items[i].message,
                                  cases.items[i].signature) == 9);
  }
}

}  // namespace
}  // namespace limbwise::test
