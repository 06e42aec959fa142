// Signs two messages, and finds the one that was changed afterwards.
#include <cstdio>
#include <limbwise/ed25519.hpp>
#include <string>
#include <vector>

int main() {
  using Ed = limbwise::Ed25519;
  const auto key = Ed::SigningKey::generate();

  std::string messages[] = {"pay 10", "pay 20"};
  std::vector<Ed::Signed> items;
  for (const std::string& message : messages)
    items.emplace_back(key.public_key(), message, key.sign(message));
  messages[1][4] = '9';

  bool valid[2];
  Ed::verify_batch(items, valid);
  for (int i = 0; i < 2; ++i) std::printf("%s: %s\n", messages[i].c_str(), valid[i] ? "valid" : "invalid");
  return valid[0] && !valid[1] ? 0 : 1;
}
