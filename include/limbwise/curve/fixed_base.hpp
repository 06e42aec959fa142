// Multiples of a table's point: one addition for each signed digit, as in section 3.2 of Chou's Sandy2x. One
// scalar's digits are dealt among the lanes, whose sums are added at the end. A batch has a scalar in each
// lane.
#pragma once

#include "limbwise/curve/base_table.hpp"
#include "limbwise/curve/quotients.hpp"
#include "limbwise/curve/signed_addend.hpp"

namespace limbwise::detail {
namespace {

// For scalars of Bits bits, on a curve with the constant a = A. A result is the products of two points'
// like coordinates, from which Edwards gives the x and y of their sum.
template <class F, int A, int Bits>
class FixedBase {
  using Spec = typename F::Spec;
  // Two more bits take the carry of signed digits.
  static constexpr int kPositions = (Bits + 2 + kSignedDigitBits - 1) / kSignedDigitBits;

 public:
  using Table = BaseTable<F, kPositions>;
  using Scalar = Words<Bits>;

  static Extended<F> one(const Table& table, const Scalar& scalar) {
    Extended<F> products{};
    table.prefetch(0, Table::kColumns);
    dispatch<Spec>(
        [&]<class Engine>(Engine /*engine*/) {
          using Arith = CompactArithmetic<Spec, Engine>;
          Word digits[kPadded];
          recode<1>(digits, scalar);
          LaneValues<Arith> lanes[3];
          enter<Arith, typename Engine::Wide>(lanes, table, digits, false);
          if constexpr (Arith::kMaxLanes == 1) {
            products = with_identity(lanes, 0);
          } else {
            products = {.first = in_lane(lanes[0], 0),
                        .second = in_lane(lanes[0], 1),
                        .z = in_lane(lanes[1], 0),
                        .t = in_lane(lanes[1], 1)};
          }
          wipe_local(digits);
          wipe_local(lanes);
        },
        Engines{});
    return products;
  }

  // Calls deliver(i, products) for each scalar.
  template <class Deliver>
  static void many(const Table& table, const Scalar* scalars, int count, const Deliver& deliver) {
    int done = 0;
    dispatch<Spec>(
        [&]<class Engine>(Engine /*engine*/) {
          using Arith = CompactArithmetic<Spec, Engine>;
          Word digits[kPadded * Arith::kMaxLanes]{};
          LaneValues<Arith> lanes[3];
          // Dealing one scalar among the lanes wastes less than an empty lane would.
          for (; count - done >= Arith::lanes(); done += Arith::lanes()) {
            for (int lane = 0; lane < Arith::lanes(); ++lane)
              recode<Arith::kMaxLanes>(digits + lane, scalars[done + lane]);
            enter<Arith, typename Engine::Wide>(lanes, table, digits, true);
            for (int lane = 0; lane < Arith::lanes(); ++lane)
              deliver(done + lane, with_identity(lanes, lane));
          }
          wipe_local(digits);
          wipe_local(lanes);
        },
        Engines{});
    for (; done < count; ++done) deliver(done, one(table, scalars[done]));
  }

 private:
  static constexpr int kPadded = Table::kRows * Table::kColumns;
  using Curve = Edwards<A>;

  // Adding 8 to every digit at once spares a chain of carries between them.
  template <int Stride>
  static void recode(Word* digits, const Scalar& scalar) {
    constexpr int kPerWord = kWordBits / kSignedDigitBits;
    Words<kPadded * kSignedDigitBits> biased;
    for (Word& word : biased.word) word = 0x8888'8888'8888'8888;
    add_to(biased, scalar);
    for (int i = 0; i < biased.kCount; ++i) {
#pragma GCC unroll 16
      for (int k = 0; k < kPerWord; ++k) {
        if ((i * kPerWord) + k < kPadded)
          digits[((i * kPerWord) + k) * Stride] =
              (biased.word[i] >> (k * kSignedDigitBits)) & low_mask(kSignedDigitBits);
      }
    }
    wipe_local(biased);
  }

  // The second point is the identity.
  template <class Arith>
  static Extended<F> with_identity(const LaneValues<Arith> (&point)[3], int lane) {
    return {.first = A == -1 ? in_lane(point[0], lane) : F(),
            .second = in_lane(point[1], lane),
            .z = in_lane(point[2], lane),
            .t = {}};
  }

  template <class Arith, class Executor>
  static void enter(LaneValues<Arith> (&result)[3], const Table& table, const Word* const digits,
                    const bool batch) {
    Arith::template enter<run<Arith, Executor>>(result, table, digits, batch);
  }

  // Gives each lane's point without its T, or what join_lanes does for one scalar on a vector.
  template <class Arith, class Executor>
  LIMBWISE_HOT static void run(LaneValues<Arith> (&result)[3], const Table& table, const Word* const& digits,
                               const bool& batch) {
    using E = Element<Arith>;
    using Ready = Decoded<Arith>;
    const int stride = batch ? 1 : Arith::lanes();
    Extended<E> point = unset_point<E>();
    Addend<Ready> addend = unset_addend<Ready>();
    for (int position = 0; position < kPositions; position += stride) {
      look_up<Executor>(addend, table, position, digits + (batch ? position * Arith::kMaxLanes : position),
                        batch);
      table.prefetch(position + Table::kColumns, stride);
      if (position == 0) {
        Curve::start(point, addend, E(F::one()));
        forget_contents(point);
      } else {
        Arith::template call<Curve::template add_ready<E, Ready>>(point, std::as_const(addend));
      }
    }
    if constexpr (Arith::kMaxLanes > 1) {
      if (!batch) return join_lanes<Ready>(result, point, table);
    }
    if constexpr (A == -1) result[0] = encode(point.first);
    result[1] = encode(point.second);
    result[2] = encode(point.z);
  }

  template <class Executor, class Arith, class Limits>
  LIMBWISE_HOT static void look_up(Addend<Element<Arith, Limits>>& addend, const Table& table, int position,
                                   const Word* digits, bool batch) {
    LaneWords<Arith, kMagnitudes> masks;
    LaneMask<Arith> positive;
    Executor::template run<DigitMasks>(masks.word, positive.word, digits);
    LaneValues<Arith> words[3];
    for (int i = 0; i < 3; ++i) {
      const Word* const entries = table.word + Table::start_of(position, i);
      if (batch || Arith::kMaxLanes == 1) {
        Executor::template run<SelectEntry<Table::kWords, Op::shared, Table::kColumns>>(
            words[i].word, masks.word, entries, table.identity[i].word);
      } else if constexpr (Arith::kMaxLanes > 1) {
        constexpr int kStride = Table::kColumns / Arith::kMaxLanes;
        Executor::template run<SelectEntry<Table::kWords, Op::input, kStride>>(
            words[i].word, masks.word, entries, table.identity[i].word);
      }
    }
    decode_signed<A, Executor>(addend, words, positive);
  }

  // Adds the lanes' points until two are left, in lanes 0 and 1, and multiplies their like coordinates.
  template <class Ready, class Arith>
  LIMBWISE_HOT static void join_lanes(LaneValues<Arith> (&products)[3], Extended<Element<Arith>>& point,
                                      const Table& table) {
    using E = Element<Arith>;
    const E scaled_d = table.scaled_d;
    if constexpr (Arith::kMaxLanes > 4) {
      if (Arith::lanes() > 4) add_lanes<4, Ready>(point, scaled_d);
    }
    if (Arith::lanes() > 2) add_lanes<2, Ready>(point, scaled_d);
    products[0] = encode(like_products(point.first, point.second));
    products[1] = encode(like_products<E>(point.z, point.t));
  }

  template <int Distance, class Ready, class E>
  LIMBWISE_HOT static void add_lanes(Extended<E>& point, const E& scaled_d) {
    const Extended<E> other{.first = exchange_lanes<Distance>(point.first),
                            .second = exchange_lanes<Distance>(point.second),
                            .z = exchange_lanes<Distance>(point.z),
                            .t = exchange_lanes<Distance>(point.t)};
    Curve::template add<Ready>(point, other, scaled_d);
  }

  // The product of lanes 0 and 1 of x in lane 0, and that of y in lane 1.
  template <class E>
  LIMBWISE_HOT static E like_products(const E& x, const E& y) {
    return Curve::product(alternate_lanes(x, y), exchange_lanes<1>(alternate_lanes(y, x)));
  }
};

}  // namespace
}  // namespace limbwise::detail
