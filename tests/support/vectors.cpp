#include "support/vectors.hpp"

#include <boost/algorithm/hex.hpp>
#include <boost/property_tree/json_parser.hpp>
#include <sstream>

namespace limbwise::test {
namespace {

ByteString whole(const Bytes32& bytes) { return {bytes.begin(), bytes.end()}; }

std::vector<Agreement> rfc7748_agreements() {
  return {
      {"RFC 7748, 5.2, first", unhex("a546e36bf0527c9d3b16154b82465edd62144c0ac1fc5a18506a2244ba449ac4"),
       unhex("e6db6867583030db3594c1a424b15f7c726624ec26b3353b10a903a6d0ab1c4c"),
       unhex("c3da55379de9c6908e94ea4df28d084f32eccf03491c71f754b4075577a28552"), false},
      {"RFC 7748, 5.2, second", unhex("4b66e9d4d1b4673c5ad22691957d6af5c11b6421e0ea01d42ca4169e7918ba0d"),
       unhex("e5210f12786811d3f4b7959d0538ae2c31dbe7106fc03c3efc4cd549c715a493"),
       unhex("95cbde9476e8907d7aade45cb4b873f88b595a68799fa152e6f8f7647aac7957"), false},
      {"RFC 7748, 6.1, Alice's key", whole(kAliceSecret), unhex("09" + std::string(62, '0')),
       whole(kAlicePublic), false},
      {"RFC 7748, 6.1, Bob's key", whole(kBobSecret), unhex("09" + std::string(62, '0')), whole(kBobPublic),
       false},
      {"RFC 7748, 6.1, at Alice", whole(kAliceSecret), whole(kBobPublic), whole(kShared), false},
      {"RFC 7748, 6.1, at Bob", whole(kBobSecret), whole(kAlicePublic), whole(kShared), false},
  };
}

boost::property_tree::ptree read_file(const std::string& name) {
  const std::map<std::string, const char*> files{
#include "vectors.inc"
  };
  std::istringstream text(files.at(name));
  boost::property_tree::ptree json;
  read_json(text, json);
  return json;
}

Vectors load(const std::string& scheme) {
  const auto json = read_file("dh_" + scheme);
  Vectors vectors{.base = unhex(json.get<std::string>("iterated.start")),
                  .agreements = {},
                  .multiples = {},
                  .iterated = {}};
  if (scheme == "Curve25519") vectors.agreements = rfc7748_agreements();
  for (const auto& [name, entry] : json.get_child("cases")) {
    vectors.agreements.push_back({.comment = entry.get<std::string>("comment"),
                                  .secret = unhex(entry.get<std::string>("secret")),
                                  .peer = unhex(entry.get<std::string>("public")),
                                  .shared = unhex(entry.get<std::string>("shared")),
                                  .degenerate = entry.get<bool>("degenerate")});
  }
  for (const auto& [name, entry] : json.get_child("unclamped")) {
    vectors.multiples.push_back({.scalar = Big(entry.get<std::string>("k")),
                                 .u = Big(entry.get<std::string>("u")),
                                 .result = Big(entry.get<std::string>("result"))});
  }
  for (const auto& [rounds, value] : json.get_child("iterated.k_after"))
    vectors.iterated[std::stoi(rounds)] = unhex(value.data());
  return vectors;
}

}  // namespace

const Vectors& vectors_of(const std::string& name) {
  static std::map<std::string, Vectors> loaded;
  if (!loaded.contains(name)) loaded.emplace(name, load(name));
  return loaded.at(name);
}

ByteString unhex(const std::string& text) {
  ByteString bytes;
  boost::algorithm::unhex(text, std::back_inserter(bytes));
  return bytes;
}

std::vector<Fields> cases_in(const std::string& file) {
  const auto json = read_file(file);
  std::vector<Fields> cases;
  for (const auto& [name, entry] : json.get_child("cases")) {
    Fields& fields = cases.emplace_back();
    for (const auto& [key, value] : entry) fields[key] = value.data();
  }
  return cases;
}

ByteString byte_string(const Big& value) {
  ByteString bytes;
  if (value != 0) export_bits(value, std::back_inserter(bytes), 8, false);
  return bytes;
}

}  // namespace limbwise::test
