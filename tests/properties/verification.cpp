// Signatures with torsion, other encodings and damage, under each rule, singly and in a batch.
#include "properties/properties.hpp"
#include "support/edwards_oracle.hpp"
#include "support/signature_calls.hpp"

namespace limbwise::test {
namespace {

class Oracle {
 public:
  // A short multiple of the base plus torsion, in any of its encodings.
  ByteString point(Input& input, const Big& multiple) const {
    const Big eighths = input.below(2) * input.below(8);
    const BigPoint sum = curve_.add(curve_.multiply(multiple, base_), curve_.multiply(eighths, torsion_));
    Big encoded = from_bytes(curve_.encode(sum));
    if (sum.y < 19 && input.below(2) == 1) encoded += curve_.p;
    if (sum.x == 0 && input.below(2) == 1) encoded += two_to(255);
    const auto bytes = to_bytes<Bytes32>(encoded);
    return {bytes.begin(), bytes.end()};
  }

  [[nodiscard]] Big challenge(std::span<const std::uint8_t> r, ByteView key, ByteView message) const {
    Sha512 hash;
    for (const ByteView piece : {ByteView(r), key, message}) hash.update(piece);
    return from_bytes(hash.finish()) % order;
  }

  [[nodiscard]] bool accepts(Rule rule, const ByteString& key, const ByteString& message,
                             const Ed::Signature& signature) const {
    const auto r_bytes = std::span(signature).first(32);
    const Big s = from_bytes(std::span(signature).last(32));
    const auto a = curve_.decode(key);
    const auto r = curve_.decode(r_bytes);
    if (!a || !r || s >= order) return false;
    if (rule != Rule::zip215 && (curve_.encode(*a) != key || !std::ranges::equal(curve_.encode(*r), r_bytes)))
      return false;
    const bool strict = rule == Rule::strict;
    if ((strict || rule == Rule::standard) && curve_.multiply(8, *a) == BigPoint{}) return false;
    if (strict && curve_.multiply(8, *r) == BigPoint{}) return false;
    const BigPoint right = curve_.add(*r, curve_.multiply(challenge(r_bytes, key, message), *a));
    const int cofactor = strict || rule == Rule::cofactorless ? 1 : 8;
    return curve_.multiply(cofactor * s, base_) == curve_.multiply(cofactor, right);
  }

  Big order = two_to(252) + Big("27742317777372353535851937790883648493");

 private:
  [[nodiscard]] BigPoint at(const Big& y) const {
    return curve_.decode(to_bytes<Bytes32>(y)).value_or(BigPoint{});
  }

  BigEdwards curve_ = edwards25519();
  BigPoint base_ = at(4 * powm(Big(5), curve_.p - 2, curve_.p) % curve_.p);
  BigPoint torsion_ = curve_.multiply(order, at(3));  // of order 8
};

}  // namespace

void check_verification(Input input) {
  static const Oracle kOracle;
  choose_engine(input);
  const Rule rule = kRules[input.below(std::size(kRules))];
  const Big secret = input.number(input.below(3));
  const Big nonce = input.number(input.below(3));
  ByteString key = kOracle.point(input, secret);
  const ByteString r = kOracle.point(input, nonce);
  const ByteString message = input.bytes(input.below(200));
  const Big s = (nonce + kOracle.challenge(r, key, message) * secret) % kOracle.order;
  const Big excess = input.below(8) == 7 ? kOracle.order * input.below(15) : 0;
  auto signature = to_bytes<Ed::Signature>(from_bytes(r) + ((s + excess) * two_to(256)));
  for (std::size_t flips = input.below(8); flips > 5; --flips) {
    const std::size_t at = input.below(96);
    (at < 64 ? signature[at] : key[at - 64]) ^= input.bytes(1)[0];
  }

  const bool expected = kOracle.accepts(rule, key, message, signature);
  const Ed::Signed item(Ed::PublicKey(to_bytes<Bytes32>(from_bytes(key))), message, signature);
  require(verify(item.key, message, signature, rule) == expected, "the verdict is Boost's");
  const std::size_t size = input.below(70);
  require(size == 64 || !verify(item.key, message, input.bytes(size), rule), "another length is refused");

  static const Ed::SigningKey kHonest = key_from({});
  std::vector<Ed::Signed> items(1 + input.below(48), {kHonest.public_key(), {}, sign(kHonest, {})});
  Verdicts verdicts(items.size(), true);
  const std::size_t place = input.below(items.size());
  items[place] = item;
  verdicts[place] = expected;
  require(judge(items, rule) == verdicts, "a batch gives the single verdicts");
}

}  // namespace limbwise::test
