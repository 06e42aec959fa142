// SHA-512 in one piece, in many pieces, and across lanes.
#include <catch2/catch_test_macros.hpp>

#include "support/each_engine.hpp"
#include "support/signature_calls.hpp"

namespace limbwise::test {
namespace {

using Digest = Sha512::Digest;

void check_lengths(Isa isa) {
  each_multiplier(nullptr, isa, [] {
    LIMBWISE_NOTE_ENGINE();
    Random random = seeded_random();
    ByteString text(2400);
    for (std::size_t i = 0; i < text.size(); ++i) text[i] = static_cast<std::uint8_t>(i % 251);
    std::vector<detail::Pieces> messages;
    std::vector<Digest> digests;
    Sha512 of_digests;
    Sha512 running;
    for (std::size_t size = 0; size < text.size(); size += size < 260 ? 1 : 107) {
      of_digests.update(digests.emplace_back(Sha512::hash({text.data(), size})));
      const auto cut = static_cast<std::size_t>(random() % (size + 1));
      const ByteView first(text.data(), cut);
      const ByteView second(text.data() + cut, size - cut);
      running.update(first);
      running.update(second);
      CHECK(running.finish() == digests.back());
      messages.push_back({{first, {}, second}});
    }
    // From Python's hashlib.
    CHECK(of_digests.finish() ==
          fixed<Digest>("fb0f90ccf2e4f19c0f3a237e34a14f31fbaff37f257b07c67f4053f43a76346b"
                        "b10841aa6f819b208745d5e33cbbd62ce59f81531f6ecce7ca1d00998f579e4e"));
    for (const std::size_t count : {std::size_t{2}, std::size_t{9}, messages.size()}) {
      std::vector<Digest> together(count);
      detail::hash_many<Sha512>(together.data(), &messages[messages.size() - count], static_cast<int>(count));
      CHECK(std::equal(together.rbegin(), together.rend(), digests.rbegin()));
    }
  });
}

LIMBWISE_TEST_ON_EACH_ISA("digests of every length of padding", check_lengths)

}  // namespace
}  // namespace limbwise::test
