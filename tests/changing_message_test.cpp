// Signing a message that changes during the call never gives one nonce two challenges.
#include <sys/mman.h>

#include <atomic>
#include <catch2/catch_test_macros.hpp>
#include <map>
#include <thread>

#include "support/aborts.hpp"
#include "support/each_engine.hpp"
#include "support/signature_calls.hpp"

namespace limbwise::test {
namespace {

constexpr std::size_t kCopiedBytes = 4096;
constexpr std::string_view kChanged = "the message changed while it was being signed";

// A message that changes once, at a known point of the call: its two ends lie in different pages, only the
// page in use is readable, and the fault handler flips a bit when the reader returns to the first.
class ChangingMessage {
 public:
  ChangingMessage(std::size_t size, std::size_t flipped_index)
      : pages_(static_cast<std::uint8_t*>(
            mmap(nullptr, kMappedBytes, kWritable, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))),
        bytes_(pages_ + kPageBytes - (size / 2), size),
        flipped_(&bytes_[flipped_index]) {
    active = this;
    struct sigaction action{};
    action.sa_sigaction = [](int /*signal*/, siginfo_t* info, void* /*context*/) {
      active->handle_fault(info->si_addr);
    };
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGSEGV, &action, nullptr);
    mprotect(pages_, kMappedBytes, PROT_NONE);
  }

  [[nodiscard]] Ed::Message get_message() const { return bytes_; }

 private:
  // A multiple of every page size. Half of a message is a multiple of the chunk size, so no copy straddles
  // two.
  static constexpr std::size_t kPageBytes = 65536;
  static constexpr std::size_t kMappedBytes = 2 * kPageBytes;
  static constexpr int kWritable = PROT_READ | PROT_WRITE;
  static inline ChangingMessage* active = nullptr;

  void handle_fault(const void* address) {
    mprotect(pages_, kMappedBytes, kWritable);
    if (++fault_count_ == 3) {
      *flipped_ ^= 1;
    } else {
      mprotect(address < pages_ + kPageBytes ? pages_ + kPageBytes : pages_, kPageBytes, PROT_NONE);
    }
  }

  std::uint8_t* pages_;
  std::span<std::uint8_t> bytes_;
  std::uint8_t* flipped_;
  int fault_count_ = 0;
};

TEST_CASE("a long message that changes between the passes is not signed") {
  const std::vector<Ed::SigningKey> keys = new_keys(8);
  constexpr std::size_t kSize = (4 * kCopiedBytes) + 1;
  each_engine(nullptr, [&] {
    LIMBWISE_NOTE_ENGINE();
    for (const std::size_t index :
         {std::size_t{0}, std::size_t{255}, kCopiedBytes - 1, kSize - 2, kSize - 1}) {
      INFO("byte " << index);
      CHECK(aborts_with(kChanged, [&] {
        ChangingMessage changing(kSize, index);
        return sign(keys[0], changing.get_message());
      }));
      CHECK(aborts_with(kChanged, [&] {
        const ByteString constant(kSize);
        ChangingMessage changing(kSize, index);
        std::vector<Ed::Message> messages(keys.size(), constant);
        messages[index % keys.size()] = changing.get_message();
        std::vector<Ed::Signature> out(keys.size());
        return sign_all(out, keys, messages);
      }));
    }
  });
}

TEST_CASE("a short message that another thread changes is signed in one of its states") {
  const Ed::SigningKey key = key_from(kAliceSecret);
  ByteString message(kCopiedBytes);
  std::map<Ed::Signature, int> counts{{sign(key, message), 0}};
  message[100] = 1;
  counts[sign(key, message)] = 0;
  const std::jthread writer([&](const std::stop_token& token) {
    while (!token.stop_requested()) std::atomic_ref(message[100]).fetch_xor(1, std::memory_order_relaxed);
  });
  for (int i = 0; i < 2000; ++i) ++counts[sign(key, message)];
  CHECK(counts.size() == 2);
}

TEST_CASE("chunked messages give valid signatures at every length, alone and in batches") {
  const std::vector<Ed::SigningKey> keys = new_keys(39);
  Random random = seeded_random();
  const auto context = Ed::Context::from_bytes(ByteString(random() % 256, 7)).value_or(Ed::Context());
  ByteStrings texts;
  std::vector<Ed::Message> messages;
  texts.reserve(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::size_t size =
        i < 9 ? (kCopiedBytes * (1 + (i / 3))) + (i % 3) - 1 : random() % (3 * kCopiedBytes);
    const ByteString& text = texts.emplace_back(random_bytes(random, ByteString(size)));
    messages.push_back(i % 2 == 0 ? Ed::Message(text) : Ed::Message(text, context));
  }
  each_engine(nullptr, [&] {
    LIMBWISE_NOTE_ENGINE();
    std::vector<Ed::Signature> out(keys.size());
    REQUIRE(sign_all(out, keys, messages));
    for (std::size_t i = 0; i < keys.size(); ++i) {
      CHECK(out[i] == sign(keys[i], messages[i]));
      CHECK(verify(keys[i].public_key(), messages[i], out[i]));
    }
  });
}

}  // namespace
}  // namespace limbwise::test
