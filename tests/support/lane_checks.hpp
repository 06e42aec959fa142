// Compares an engine's unrolled programs with the oracle, on limbs as large as their bounds admit.
#pragma once

#include <catch2/catch_test_macros.hpp>

#include "limbwise/field/element.hpp"
#include "support/each_engine.hpp"
#include "support/oracle.hpp"

namespace limbwise::test {

inline constexpr int kFormulaCount = 9;
inline constexpr Word kSmallFactor = 121665;

// An engine's arithmetic with its types erased, so that the comparison is compiled once.
struct LaneArithmetic {
  detail::Format format;
  int lanes;
  int stride;
  // From two settled elements' limbs and a stored value in each lane, to each formula's encoded result.
  void (*evaluate)(Word* results, const Word* x_limbs, const Word* y_limbs, const Word* values);
};

void check_lanes(const LaneArithmetic& arithmetic);

namespace {

template <class Arith>
struct Formulas {
  using Element = detail::Element<Arith>;
  using Values = detail::LaneValues<Arith>;

  // Doubles until the bounds force carries: 2^Count x.
  template <int Count, class Wide>
  LIMBWISE_HOT static Element doubled(const Wide& x) {
    if constexpr (Count == 0) {
      return x;
    } else {
      return doubled<Count - 1>(x + x);
    }
  }

  LIMBWISE_HOT static void all(Element (&out)[kFormulaCount], const Element& x, const Element& y,
                               const Values& values) {
    const Element z = decode(values);
    const auto xy = lazy_product(x, y);
    const auto xx = lazy_square(x);
    out[0] = z;
    out[1] = x;
    out[2] = x + y;
    out[3] = x - y;
    out[4] = xy;
    out[5] = xx;
    out[6] = x.template times<kSmallFactor>();
    out[7] = doubled<6>(xy - xx);
    out[8] = (x + z) * (z - y);
  }

  static void evaluate(Word* results, const Word* x_limbs, const Word* y_limbs, const Word* plain) {
    Element x;
    Element y;
    Values values;
    std::memcpy(x.word, x_limbs, sizeof x.word);
    std::memcpy(y.word, y_limbs, sizeof y.word);
    std::memcpy(values.word, plain, sizeof values.word);
    Element out[kFormulaCount];
    Arith::template enter<all>(out, x, y, values);
    for (const Element& result : out) {
      Arith::template enter<detail::encode_into<Arith>>(values, result);
      results = std::copy(std::begin(values.word), std::end(values.word), results);
    }
  }
};

template <class P, class Rep = Automatic>
void check_field_on_lanes(const char* suite = nullptr) {
  using Spec = detail::CheckedField<P, Rep>;
  each_engine(suite, [] {
    LIMBWISE_NOTE_ENGINE();
    bool ran = false;
    const auto check = [&]<class Engine>(Engine /*engine*/) {
      using Arith = detail::WideArithmetic<Spec, Engine>;
      // A fallback would hide a multiplier that cannot serve this prime.
      if (std::is_same_v<Rep, Automatic>) REQUIRE(Engine::kMultiplier == active_multiplier());
      if constexpr (Arith::kLazy)
        check_lanes(
            {Arith::Plan::kFormat, Engine::Wide::lanes(), Arith::kMaxLanes, Formulas<Arith>::evaluate});
      ran = true;
    };
    detail::dispatch<Spec>(check, detail::Engines{});
    REQUIRE(ran);
  });
}

}  // namespace
}  // namespace limbwise::test
