// Every ladder of one scheme of the catalogue, on every engine.
#include "raw_call.hpp"

#ifndef LIMBWISE_SCHEME
#define LIMBWISE_SCHEME KL251_81_20
#define LIMBWISE_SCHEME_NAME "KL251_81_20"
#endif

namespace limbwise::bench {
namespace {

template <class Dh, Strategy How>
void add(const std::string& label) {
  using Chosen = typename Dh::template With<How>;
  if constexpr (How.table) {
    compare_on_each_engine({LIMBWISE_SCHEME_NAME "/multiply", Dh::kSize}, label + "/", single_call<Chosen>(),
                           1);
  } else {
    compare_on_each_engine({LIMBWISE_SCHEME_NAME "/multiply_base", Dh::kSize}, label + "/",
                           single_base_call<Chosen>(), 1);
  }
}

template <class Dh>
void register_ladders() {
  add<Dh, Strategy{.ladder = Ladder::serial}>("serial");
  add<Dh, Strategy{.ladder = Ladder::four_way}>("four_way");
  add<Dh, Strategy{.ladder = Ladder::four_way, .dense = true}>("dense_four_way");
  add<Dh, Strategy{.ladder = Ladder::four_by_two}>("four_by_two");
  add<Dh, Strategy{.table = false}>("small_base");
  if constexpr (!decltype(detail::ModelOf<typename Dh::Curve>::kValue)::kKummer) {
    add<Dh, Strategy{.ladder = Ladder::two_way}>("two_way");
    add<Dh, Strategy{.ladder = Ladder::four_way_small_a}>("four_way_small_a");
    add<Dh, Strategy{.ladder = Ladder::four_way_small_a, .dense = true}>("dense_four_way_small_a");
  }
}

const Rows kRows(register_ladders<schemes::LIMBWISE_SCHEME>);

}  // namespace
}  // namespace limbwise::bench
