// Known answers from vectors/ and RFC 7748.
#pragma once

#include <map>

#include "support/hex.hpp"
#include "support/oracle.hpp"
#include "support/scheme_calls.hpp"

namespace limbwise::test {

struct Agreement {
  std::string comment;
  ByteString secret;
  ByteString peer;
  ByteString shared;
  bool degenerate;
};

struct Multiple {
  Big scalar;  // not clamped
  Big u;
  Big result;
};

struct Vectors {
  ByteString base;
  std::vector<Agreement> agreements;
  std::vector<Multiple> multiples;
  std::map<int, ByteString> iterated;  // by the number of rounds of RFC 7748's iteration
};

// Takes a scheme's name in the catalogue.
const Vectors& vectors_of(const std::string& name);

// The "cases" of a file in vectors/, which is named without its extension.
using Fields = std::map<std::string, std::string>;
std::vector<Fields> cases_in(const std::string& file);

ByteString unhex(const std::string& text);

// As short as it can be.
ByteString byte_string(const Big& value);

}  // namespace limbwise::test
