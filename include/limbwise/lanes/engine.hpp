// The pairs of instruction set and multiplier that this file can run, and how each uses its lanes.
#pragma once

#include "limbwise/lanes/targets.hpp"

namespace limbwise::detail {
namespace {

template <Multiplier Unit>
using LaneOf = std::conditional_t<Unit == Multiplier::fma, double, Word>;

// An engine names:
//   kIsa, kMultiplier  what selects it
//   Wide               an executor with one element in each lane of the widest vector
//   Quad, Pair         executors with exactly four and two lanes; without vectors, Quad is void
//   Plain              an executor with one word in a general-purpose register
//   Across<P>, Adder   products and sums of large integers across its lanes, if it has vectors
//   kLanesForOne       how many lanes speed up one ladder most
//   singles_per_group  how many single results take as long as a group of Wide's lanes, however empty
//   Fallback           the engine for a representation that kMultiplier cannot hold
template <Multiplier Unit>
struct Scalar {
  static constexpr Isa kIsa = Isa::scalar;
  static constexpr Multiplier kMultiplier = Unit;
  using Wide = scalar::Executor<ScalarUnit<std::conditional_t<Unit == Multiplier::int64, DoubleWord, Word>>>;
  using Quad = void;
  using Plain = scalar::Executor<ScalarUnit<Word>>;
  static constexpr int kLanesForOne = 1;
  static int singles_per_group(bool /*long_ladder*/) { return 0; }
  using Fallback = Scalar<Multiplier::int64>;
};

template <Isa Set, Multiplier Unit, template <Multiplier> class Self>
struct VectorEngine {
  static constexpr Isa kIsa = Set;
  static constexpr Multiplier kMultiplier = Unit;
#ifdef __x86_64__
  using Plain = avx2::Executor<ScalarUnit<Word>>;  // for BMI2's rotations
#else
  using Plain = scalar::Executor<ScalarUnit<Word>>;
#endif
  static constexpr int kLanesForOne = 4;

  using Fallback =
      std::conditional_t<Unit == Multiplier::int32, Scalar<Multiplier::int64>, Self<Multiplier::int32>>;

  // A `long_ladder` keeps the pipes busy by itself. The figures for half-width pipes and Arm are estimates.
  static int singles_per_group([[maybe_unused]] bool long_ladder) {
#ifdef __x86_64__
    if (Set != Isa::avx2 && !has_full_width_pipes()) return long_ladder ? 6 : 3;
    return long_ladder && Unit != Multiplier::ifma ? 3 : 2;
#else
    return Set == Isa::sve ? 4 : 3;
#endif
  }
};

// Another name for an engine, in a larger instruction set that adds nothing to it.
template <Isa Set, class Engine>
struct Within : Engine {
  static constexpr Isa kIsa = Set;
};

// An engine whose batches take only four of its lanes.
template <class Engine>
struct OnFourLanes : Engine {
  using Wide = typename Engine::Quad;
  static int singles_per_group(bool long_ladder) { return Engine::singles_per_group(long_ladder) / 2; }
};

// Sets from the slowest to the fastest; within a set, multipliers from the fastest to the slowest.
template <class... Engine>
struct EngineList {};

#ifdef __x86_64__

template <Multiplier Unit>
struct Avx2 : VectorEngine<Isa::avx2, Unit, Avx2> {
  using Wide = avx2::Executor<avx2::VectorUnit<4, LaneOf<Unit>>>;
  using Quad = Wide;
  using Pair = avx2::Executor<avx2::VectorUnit<2, LaneOf<Unit>>>;
  template <Packing Pack>
  using Across = avx2::AcrossLanes<4, Unit, Pack>;
  using Adder = avx2::VectorAdder<4>;
};

template <Multiplier Unit>
struct Avx512 : VectorEngine<Isa::avx512, Unit, Avx512> {
  using Wide = avx512::Executor<avx512::VectorUnit<8, LaneOf<Unit>>>;
  // Only AMD's FMA sees secrets, and there IFMA is the default. So FMA on shorter vectors needs no copy here.
  using Quad = std::conditional_t<Unit == Multiplier::fma, typename Avx2<Unit>::Quad,
                                  avx512::Executor<avx512::VectorUnit<4, Word>>>;
  using Pair = typename Avx2<Unit>::Pair;
  template <Packing Pack>
  using Across = avx512::AcrossLanes<8, Unit, Pack>;
  using Adder = avx512::VectorAdder<8>;
};

struct Avx512Ifma : VectorEngine<Isa::avx512ifma, Multiplier::ifma, Avx512> {
  using Wide = avx512ifma::Executor<avx512ifma::VectorUnit<8, Word>>;
  using Quad = avx512ifma::Executor<avx512ifma::VectorUnit<4, Word>>;
  using Pair = avx512ifma::Executor<avx512ifma::VectorUnit<2, Word>>;
  template <Packing Pack>
  using Across = avx512ifma::AcrossLanes<8, Multiplier::ifma, Pack>;
};

using Engines = EngineList<Scalar<Multiplier::int64>, Scalar<Multiplier::int32>,  //
                           Avx2<Multiplier::fma>, Avx2<Multiplier::int32>,        //
                           Avx512<Multiplier::fma>, Avx512<Multiplier::int32>,    //
                           Avx512Ifma, Within<Isa::avx512ifma, Avx512<Multiplier::fma>>,
                           Within<Isa::avx512ifma, Avx512<Multiplier::int32>>>;

#elif defined(__aarch64__)

template <Multiplier Unit>
struct Neon : VectorEngine<Isa::neon, Unit, Neon> {
  static constexpr int kLanesForOne = 2;
  using Wide = neon::Executor<neon::NeonUnit<4, LaneOf<Unit>>>;
  using Quad = Wide;
  using Pair = neon::Executor<neon::NeonUnit<2, LaneOf<Unit>>>;
  template <Packing Pack>
  using Across = neon::AcrossLanes<2, Unit, Pack>;
  using Adder = neon::VectorAdder<2>;
};

#ifdef LIMBWISE_HAS_SVE
// `ShortQuad` serves 128-bit vectors, which hold only two lanes.
template <Multiplier Unit>
struct Sve : VectorEngine<Isa::sve, Unit, Sve> {
  static constexpr int kLanesForOne = 1;
  using Wide = sve::Executor<sve::VectorUnit<8, LaneOf<Unit>>>;
  using Quad = sve::Executor<sve::VectorUnit<4, LaneOf<Unit>>>;
  using ShortQuad = typename Neon<Unit>::Quad;
  using Pair = typename Neon<Unit>::Pair;
  // Before SVE2 every product takes the 64-bit multiplier, so limbs may as well be long.
  template <Packing Pack>
  using Across = sve::AcrossLanes<8, Unit == Multiplier::fma ? Unit : Multiplier::int64, Pack>;
  using Adder = sve::VectorAdder<8>;
};

struct Sve2 : Sve<Multiplier::int32> {
  static constexpr Isa kIsa = Isa::sve2;
  using Wide = sve2::Executor<sve2::VectorUnit<8, Word>>;
  using Quad = sve2::Executor<sve2::VectorUnit<4, Word>>;
  template <Packing Pack>
  using Across = sve2::AcrossLanes<8, Multiplier::int32, Pack>;
};
#endif

using Engines = EngineList<Scalar<Multiplier::int64>, Scalar<Multiplier::int32>,  //
                           Neon<Multiplier::int32>, Neon<Multiplier::fma>
#ifdef LIMBWISE_HAS_SVE
                           ,
                           Sve<Multiplier::fma>, Sve<Multiplier::int32>,  //
                           Within<Isa::sve2, Sve<Multiplier::fma>>, Sve2
#endif
                           >;

#elif defined(__SIZEOF_INT128__)

using Engines = EngineList<Scalar<Multiplier::int64>, Scalar<Multiplier::int32>>;

#else

using Engines = EngineList<Scalar<Multiplier::int32>, Scalar<Multiplier::int64>>;

#endif

}  // namespace
}  // namespace limbwise::detail

#undef LIMBWISE_HAS_SVE
