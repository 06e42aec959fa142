// A sum of many public multiples, by Pippenger's method. Each lane has a window of the scalars, and adds the
// points to one running sum, from the largest digit down. So there are no buckets to fetch or to join: the
// running sums after each magnitude add up to the window's.
#pragma once

#include <algorithm>
#include <span>

#include "limbwise/curve/digit_queue.hpp"
#include "limbwise/curve/one_point.hpp"
#include "limbwise/curve/signed_addend.hpp"

namespace limbwise::detail {
namespace {

// Scalars have Bits bits.
template <class Model, int Bits>
class Pippenger {
  using F = typename Model::F;
  using Spec = typename F::Spec;
  using Law = typename Model::Law;

 public:
  struct Term {
    Addend<F> point;
    Words<Bits> scalar;
  };
  // As many as take 32 KiB. An unoptimised build needs more of the stack for its frames.
  static constexpr std::size_t kCapacity = (kOptimised ? 32768 : 16384) / sizeof(Term);

  // Of at most one term more than that.
  static Extended<F> sum_vartime(const std::span<const Term> terms) {
    Extended<F> sum = Model::kIdentity;
    dispatch<WithExtraElements<Spec, 32>>(
        [&]<class Engine>(Engine /*engine*/) {
          using Arith = CompactArithmetic<Spec, Engine>;
          const int lanes = Arith::lanes();
          Windows windows{.first = 0, .width = best_width<Arith>(terms)};
          for (windows.first = Bits / windows.width / lanes * lanes; windows.first >= 0;
               windows.first -= lanes) {
            LaneValues<Arith> sums[4];
            Arith::template enter<run<Arith, typename Engine::Wide>>(sums, terms, std::as_const(windows));
            Extended<F> points[Arith::kMaxLanes];
            for (int lane = 0; lane < lanes; ++lane) points[lane] = in_lane(sums, lane);
            join(sum, {points, static_cast<std::size_t>(lanes)}, windows.width);
          }
        },
        Engines{}, active_selection(Secrecy::open));
    return sum;
  }

 private:
  // One for each lane.
  struct Windows {
    int first;
    int width;
  };

  // The stack for a point of each magnitude. Long elements leave less, since an addition takes some 22 of
  // them.
  template <class Arith>
  static constexpr std::size_t kSumBytes =
      std::min<std::size_t>(42'000, 56'000 - (22 * sizeof(Element<Arith>)));
  template <class Arith>
  static constexpr int kMaxWidth = bit_length(kSumBytes<Arith> / sizeof(Extended<Element<Arith>>) | 2);

  // By a count of products: 7 for each digit, and 9 for each magnitude.
  template <class Arith>
  static int best_width(std::span<const Term> terms) {
    int best = 0;
    int least = 0;
    for (int width = 2; width <= kMaxWidth<Arith>; ++width) {
      const int group = width * Arith::lanes();
      int cost = ((Bits / group) + 1) * (9 << (width - 1));
      for (const Term& term : terms) cost += 7 * ((bit_length_vartime(term.scalar) / group) + 1);
      if (best == 0 || cost < least) {
        best = width;
        least = cost;
      }
    }
    return best;
  }

  template <class Arith, class Executor>
  LIMBWISE_HOT static void run(LaneValues<Arith> (&sums)[4], const std::span<const Term>& terms,
                               const Windows& windows) {
    using E = Element<Arith>;
    using Ready = Decoded<Arith>;
    constexpr int kMagnitudes = 1 << (kMaxWidth<Arith> - 1);
    const int lanes = Arith::lanes();
    DigitQueue<kMagnitudes, kCapacity + 1> queues[Arith::kMaxLanes];
    int largest = 0;
    for (int lane = 0; lane < lanes; ++lane) {
      for (std::size_t i = 0; i < terms.size(); ++i)
        queues[lane].push(i, booth_digit(terms[i].scalar, windows.first + lane, windows.width));
      if (const int own = queues[lane].largest(); own > largest) largest = own;
    }
    for (int lane = 0; lane < lanes; ++lane) queues[lane].start_at(largest);

    struct {
      Extended<E> sum = unset_point<E>();
    } after[kMagnitudes];  // each magnitude, from 1
    const Extended<F> identity = Model::kIdentity;
    Extended<E> point{.first = identity.first, .second = identity.second, .z = identity.z, .t = identity.t};
    const auto advance = [&] {
      bool any = false;
      for (int lane = 0; lane < lanes; ++lane)
        any |= queues[lane].advance([&](int magnitude) { copy_lane(after[magnitude - 1].sum, point, lane); });
      return any;
    };
    Addend<Ready> addend = unset_addend<Ready>();
    while (advance()) {
      const auto next = [&](int lane) -> const Addend<F>& { return terms[queues[lane].index].point; };
      LaneMask<Arith> positive;
      gather<Arith, 1>(positive.word, [&](int lane) { return &queues[lane].positive; });
      LaneValues<Arith> words[3];
      words[0].set_all([&](int lane) -> const auto& { return Access::stored(next(lane).first); });
      words[1].set_all([&](int lane) -> const auto& { return Access::stored(next(lane).second); });
      words[2].set_all([&](int lane) -> const auto& { return Access::stored(next(lane).t); });
      decode_signed<Model::kA, Executor>(addend, words, positive);
      Arith::template call<Law::template add_ready<E, Ready>>(point, std::as_const(addend));
    }

    const E scaled_d = Model::scaled_d();
    for (int i = 1; i < largest; ++i) Law::template add<Ready>(after[0].sum, after[i].sum, scaled_d);
    encode(sums, after[0].sum);
  }

  template <class Arith>
  LIMBWISE_HOT static void copy_lane(Extended<Element<Arith>>& to, const Extended<Element<Arith>>& from,
                                     int lane) {
#pragma GCC unroll 10
    for (int limb = 0; limb < Arith::kLimbs; ++limb) {
      const int at = (limb * Arith::kMaxLanes) + lane;
      to.first.word[at] = from.first.word[at];
      to.second.word[at] = from.second.word[at];
      to.z.word[at] = from.z.word[at];
      to.t.word[at] = from.t.word[at];
    }
  }

  // Horner's rule, from the last of the windows' sums down.
  [[gnu::noinline]] static void join(Extended<F>& total, const std::span<const Extended<F>> sums,
                                     const int width) {
    with_one_point<Model>(Secrecy::open, [&]<class Way>(Way /*way*/) {
      Way::Arith::template enter<join_on<Way>>(total, sums, width);
    });
  }

  template <class Way>
  LIMBWISE_HOT static void join_on(Extended<F>& total, const std::span<const Extended<F>>& sums,
                                   const int& width) {
    const auto constant = Way::constant();
    typename Way::Point point = Way::load(total);
    for (std::size_t i = sums.size(); i-- > 0;) {
      typename Way::Ready ready;
      Steps<Way>::prepare(ready, Way::load(sums[i]), constant);
      Steps<Way>::twice(point, width);
      Steps<Way>::add(point, ready);
    }
    total = Way::store(point);
  }
};

}  // namespace
}  // namespace limbwise::detail
