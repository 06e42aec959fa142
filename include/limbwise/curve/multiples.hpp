// Multiples of any point on a line: picks a ladder for the engine.
#pragma once

#include "limbwise/curve/models.hpp"
#include "limbwise/curve/quotients.hpp"

namespace limbwise::detail {
namespace {

template <class Step, class Arith, class Model>
LIMBWISE_HOT void run_in_lanes(Projective<LaneValues<Arith>>& points, const Model& model,
                               const Scalars& scalars, const int& count) {
  LaneScalars<Arith> bits(scalars, count);
  const Element<Arith> constant = model.serial_constant();
  const auto multiples =
      serial_ladder<Step>(bits, scalars.bits, model.identity(), decode(points.x), constant);
  points.x = encode(multiples.x);
  points.z = encode(multiples.z);
}

template <class Step, class Arith>
LIMBWISE_HOT void run_across_lanes(LaneValues<Arith>& point, const Scalars& scalar,
                                   const LadderInput<FieldOf<Arith>>& input) {
  if constexpr (Step::kLanes == 2) {
    point = encode(two_way_ladder<Step, Arith>(scalar, input));
  } else {
    point = encode(four_way_ladder<Step, Arith>(scalar, input));
  }
}

// U is every input, if that is a small constant, and otherwise 0.
template <class Model, Strategy How, Word U = 0>
class Multiples {
  using F = typename Model::F;
  using Spec = typename F::Spec;
  static_assert(How.ladder != Ladder::four_by_two || (has_halves(Spec::Prime::kShape) && Spec::kAutomatic),
                "limbwise: four_by_two needs a prime 2^k - c or 2^2k - 2^k - 1 of over 64 bits, and chooses "
                "its own representation. Use four_way");

 public:
  static F one(const Model& model, const Scalars& scalar, const F& u) {
    Projective<F> point = projective(model, scalar, u);
    return take_quotient(point);
  }

  // Sets each of the quotients to a scalar times u_at(i).
  template <class PointAt>
  static void many(Quotients<F>& quotients, const Model& model, const Scalars& scalars, const PointAt& u_at) {
    const auto deliver = [&](int i, const Projective<F>& point) { quotients.set(i, point); };
    int done = 0;
    dispatch<Spec>(
        [&]<class Engine>(Engine /*engine*/) {
          done = grouped_part<Engine>(quotients.size(), F::kBits > kMostBitsOfShortLadders);
          in_lanes<WideArithmetic<Spec, Engine>>(model, scalars, done, u_at, deliver);
        },
        Engines{});
    for (; done < quotients.size(); ++done) {
      Projective<F> point = projective(model, scalars.from(done), u_at(done));
      deliver(done, point);
      wipe(point);
    }
  }

 private:
  // Up to here a single ladder waits for its own results, which a group does not.
  static constexpr int kMostBitsOfShortLadders = 320;

  // Dense packing pays only for a golden-ratio prime on AVX2, while the fused step fits the micro-op cache.
  template <class Engine>
  static constexpr bool kDenseByDefault = How.ladder == Ladder::automatic && Engine::kIsa == Isa::avx2 &&
                                          Engine::kMultiplier == Multiplier::int32 &&
                                          2 * Spec::Prime::kShape.middle == F::kBits && F::kBits <= 448;

  template <class Engine>
  static constexpr Ladder ladder_for() {
    using Wide = WideArithmetic<Spec, Engine>;
    if (std::is_void_v<typename Engine::Quad>) return Ladder::serial;
    if (How.ladder != Ladder::automatic) return How.ladder;
    if (Engine::kLanesForOne == 1 || !kSplitsOneTask<Spec, Engine>) return Ladder::serial;
    if (kDenseByDefault<Engine>) return Ladder::four_way;
    return Model::fastest(Engine::kLanesForOne, Wide::kLazy && Spec::Prime::kShape.folds());
  }

  static Projective<F> projective(const Model& model, const Scalars& scalar, const F& u) {
    const Selection active =
        How.ladder == Ladder::automatic ? selection_for_one_task(Secrecy::secret) : active_selection();
    Projective<F> point;
    dispatch<Spec>([&]<class Engine>(Engine /*engine*/) { run<Engine>(point, model, scalar, u); }, Engines{},
                   active);
    return point;
  }

  template <class Engine>
  static void run(Projective<F>& point, const Model& model, const Scalars& scalar, const F& u) {
    constexpr Ladder kLadder = ladder_for<Engine>();
    constexpr Layout kLayout = How.dense || kDenseByDefault<Engine> ? Layout::dense : Layout::plain;
    const auto across = [&]<class Arith>(Arith /*arithmetic*/) {
      across_lanes<kLadder, Arith>(point, model, scalar, u);
    };
    if constexpr (kLadder == Ladder::serial) {
      in_lanes<WideArithmetic<Spec, SerialEngine<Engine>>>(
          model, scalar, 1, [&](int /*i*/) { return u; },
          [&](int /*i*/, const Projective<F>& multiple) { point = multiple; });
    } else if constexpr (kLadder == Ladder::two_way) {
      across(Arithmetic<Spec, typename Engine::Pair, Engine::kMultiplier, Goal::latency, kLayout>{});
    } else if constexpr (kLadder == Ladder::four_by_two) {
      with_four_by_two_lanes<Spec, Engine>(across);
    } else {
      with_four_lanes<Spec, Engine, kLayout>(across);
    }
  }

  template <Ladder Which, class Arith>
  static void across_lanes(Projective<F>& point, const Model& model, const Scalars& scalar, const F& u) {
    using Step = decltype(Model::template step<Which, U>());
    LadderInput<F> input{.identity = model.identity(), .u = u, .constants = {}};
    model.template set_constants<Step>(input.constants, u);
    LaneValues<Arith> lanes;
    Arith::template enter<run_across_lanes<Step, Arith>>(lanes, scalar, std::as_const(input));
    point = {.x = in_lane(lanes, 0), .z = in_lane(lanes, 1)};
    wipe(lanes);
  }

  template <class Arith, class PointAt, class Deliver>
  static void in_lanes(const Model& model, const Scalars& scalars, int count, const PointAt& u_at,
                       const Deliver& deliver) {
    Projective<LaneValues<Arith>> points{};
    for (int first = 0; first < count; first += Arith::lanes()) {
      const int size = count - first < Arith::lanes() ? count - first : Arith::lanes();
      for (int lane = 0; lane < size; ++lane) {
        const F u = u_at(first + lane);
        points.x.set(lane, Access::stored(u));
      }
      const Scalars group = scalars.from(first);
      Arith::template enter<run_in_lanes<typename Model::template SerialStep<U>, Arith, Model>>(points, model,
                                                                                                group, size);
      for (int lane = 0; lane < size; ++lane)
        deliver(first + lane, {.x = in_lane(points.x, lane), .z = in_lane(points.z, lane)});
    }
    wipe(points);
  }
};

}  // namespace
}  // namespace limbwise::detail
