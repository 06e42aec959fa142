// A sum of a few public multiples, by Straus's method: all share one run of doublings.
#pragma once

#include <algorithm>
#include <span>

#include "limbwise/curve/digits.hpp"
#include "limbwise/curve/one_point.hpp"

namespace limbwise::detail {
namespace {

// Scalars have Bits bits. Unless it is void, Base has a point() whose odd multiples are kept between calls.
template <class Model, int Bits, class Base = void>
class Straus {
  using F = typename Model::F;

 public:
  using Scalar = Words<Bits>;
  struct Term {
    Extended<F> point{};
    Scalar scalar;
  };
  // As many as keep the tables within 48 KiB of stack, on any multiplier. A named representation may have
  // more limbs than any of those needs.
  static constexpr int kCapacity = [] {
    const int capacity = F::kBits <= 256 ? 16 : 4096 / F::kBits;
    if constexpr (NamesLimbs<typename F::Spec::Rep>) return std::min(capacity, 192 / F::Spec::Rep::kLimbs);
    return capacity;
  }();
  // A multiple of the base is split here, so that it takes no more doublings than a half-size scalar.
  static constexpr int kHalfBits = (Bits + 1) / 2;

  // Of at most kCapacity terms, and `of_base` times the base.
  static Extended<F> sum_vartime(const std::span<const Term> terms, const Scalar& of_base = {}) {
    Extended<F> sum{};
    with_one_point<Model>(Secrecy::open, [&]<class Way>(Way /*way*/) {
      const BaseTables<Way>* const tables = base_tables<Way>();
      Way::Arith::template enter<run<Way>>(sum, terms, of_base, tables);
    });
    return sum;
  }

 private:
  static constexpr int kWidth = 5;
  // A scalar this short does not repay so large a table, and has no more digits with one of half the size.
  static constexpr int kShortBits = std::min(160, Bits / kWidth * (kWidth - 1));
  static constexpr int kBaseWidth = 8;
  static constexpr int table_size(int width) { return 1 << (width - 2); }

  template <class Way>
  struct BaseTables {
    typename Way::Ready halves[2][table_size(kBaseWidth)];
  };

  template <class Way>
  LIMBWISE_HOT static void odd_multiples(typename Way::Ready* const& table, const int& count,
                                         const Extended<F>& point, const typename Way::Constant& constant) {
    using Do = Steps<Way>;
    typename Way::Point multiple = Way::load(point);
    typename Way::Point doubled = multiple;
    typename Way::Ready step;
    Do::prepare(table[0], multiple, constant);
    Do::twice(doubled, 1);
    Do::prepare(step, doubled, constant);
    for (int k = 1; k < count; ++k) {
      Do::add(multiple, step);
      Do::prepare(table[k], multiple, constant);
    }
  }

  template <class Way>
  LIMBWISE_HOT static void tabulate(typename Way::Ready* const table, const int width,
                                    const Extended<F>& point, const typename Way::Constant& constant) {
    const int count = table_size(width);
    Way::Arith::template call<odd_multiples<Way>>(table, count, point, constant);
  }

  template <class Way>
  LIMBWISE_HOT static void fill(BaseTables<Way>& tables, const Extended<F> (&points)[2]) {
    const auto constant = Way::constant();
    for (int i = 0; i < 2; ++i) tabulate<Way>(tables.halves[i], kBaseWidth, points[i], constant);
  }

  template <class Way>
  static const BaseTables<Way>* base_tables() {
    if constexpr (std::is_void_v<Base>) {
      return nullptr;
    } else {
      return &initialize_once<BaseTables<Way>, Straus>([](void* storage) {
        const Extended<F> points[] = {Base::point(), Model::doubled(Base::point(), kHalfBits)};
        Way::Arith::template enter<fill<Way>>(*new (storage) BaseTables<Way>, points);
      });
    }
  }

  // The digits of all scalars, chained by position.
  template <class Ready>
  struct Schedule {
    struct Entry {
      const Ready* multiple;
      std::int16_t next;  // 0 ends a chain
      bool negative;
    };

    template <int Length>
    LIMBWISE_HOT void enter(const Words<Length>& scalar, int width, const Ready* table) {
      each_odd_digit_vartime(scalar, width, [&](int position, int digit) {
        entries[++count] = {.multiple = table + ((digit < 0 ? -digit : digit) / 2),
                            .next = first[position],
                            .negative = digit < 0};
        first[position] = count;
        top = position > top ? position : top;
      });
    }

    std::int16_t first[Bits + 1]{};
    Entry entries[(kCapacity + 2) * ((Bits / kWidth) + 1)];
    std::int16_t count = 0;
    int top = 0;
  };

  template <class Way>
  LIMBWISE_HOT static void run(Extended<F>& result, const std::span<const Term>& terms, const Scalar& of_base,
                               const BaseTables<Way>* const& base) {
    using Do = Steps<Way>;
    using Ready = typename Way::Ready;
    const auto constant = Way::constant();
    Ready tables[kCapacity][table_size(kWidth)];
    Schedule<Ready> schedule;
    for (std::size_t i = 0; i < terms.size(); ++i) {
      const int width = bit_length_vartime(terms[i].scalar) <= kShortBits ? kWidth - 1 : kWidth;
      tabulate<Way>(tables[i], width, terms[i].point, constant);
      schedule.enter(terms[i].scalar, width, tables[i]);
    }
    if constexpr (!std::is_void_v<Base>) {
      schedule.enter(slice<0, kHalfBits>(of_base), kBaseWidth, base->halves[0]);
      schedule.enter(slice<kHalfBits, Bits - kHalfBits>(of_base), kBaseWidth, base->halves[1]);
    }

    typename Way::Point sum = Way::load(Model::kIdentity);
    for (int position = schedule.top, reached = position; position >= 0; --position) {
      if (schedule.first[position] == 0 && position > 0) continue;
      Do::twice(sum, reached - position);
      reached = position;
      for (int i = schedule.first[position]; i != 0; i = schedule.entries[i].next)
        Do::add(sum, *schedule.entries[i].multiple, Choice::from_bit(schedule.entries[i].negative ? 1 : 0));
    }
    result = Way::store(sum);
  }
};

}  // namespace
}  // namespace limbwise::detail
