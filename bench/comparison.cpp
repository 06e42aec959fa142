#include "comparison.hpp"

#include <algorithm>
#include <map>
#include <random>

namespace limbwise::bench {
namespace {

std::vector<Contender>& peers_for(const std::string& task) {
  static std::map<std::string, std::vector<Contender>> peers;
  return peers[task];
}

void run(benchmark::State& state, const Task& task, const Multiply& contender, std::size_t count) {
  const std::vector<Contender>& peers = peers_for(task.name);
  std::vector<std::uint8_t> secrets(count * task.size);
  std::vector<std::uint8_t> us = secrets;
  std::vector<std::uint8_t> out = secrets;
  std::vector expected(peers.size(), out);
  std::mt19937_64 random(count);
  const auto draw = [&](std::vector<std::uint8_t>& bytes) {
    std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random()); });
    // Some peers clear two low bits where the scheme clears three, or the reverse.
    for (std::size_t at = 0; at < bytes.size(); at += task.size) bytes[at] &= 0xf8;
  };
  draw(secrets);
  draw(us);

  bool right = true;
  const auto timed = [&](const Multiply& multiply, std::vector<std::uint8_t>& results) {
    return [&] { right = multiply({results.data(), secrets.data(), us.data(), count}) && right; };
  };
  // Only a result is sure to have no bits above the prime's, which some peers do not ignore.
  timed(contender, out)();
  us = out;
  std::vector<Rival> rivals;
  rivals.reserve(peers.size());
  for (std::size_t i = 0; i < peers.size(); ++i)
    rivals.push_back({peers[i].name, timed(peers[i].multiply, expected[i])});
  race(state, count, timed(contender, out), rivals, [&] {
    us = out;
    draw(secrets);
    for (std::size_t i = 0; i < peers.size(); ++i)
      right = right && (!peers[i].same_function || expected[i] == out);
    return right;
  });
}

}  // namespace

void add_peer(const std::string& task, const Contender& peer) { peers_for(task).push_back(peer); }

void compare(const Task& task, const Contender& contender, const std::vector<int>& counts,
             const std::function<void()>& prepare) {
  for (const int count : counts) {
    register_race(task.name + "/" + contender.name + "/" + std::to_string(count),
                  measure_of_batch(static_cast<std::size_t>(count)), [=](benchmark::State& state) {
                    prepare();
                    run(state, task, contender.multiply, static_cast<std::size_t>(count));
                  });
  }
}

}  // namespace limbwise::bench
