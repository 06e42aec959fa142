// How each kind of item in a range enters and leaves lanes.
#pragma once

#include "limbwise/field/generic.hpp"

namespace limbwise::detail {
namespace {

// A port names the Field that its items belong to, or void, and how many elements of it each has. For `count`
// items, at(i) is the one for lane i; lanes beyond them hold zero.
template <class Item>
struct Port {
  static_assert(sizeof(Item) == 0,
                "limbwise: transform cannot take this range. Pass ranges of Field, Fp2 or Choice, inputs of "
                "byte arrays, or outputs of Maybe");
};

template <SingleElement F>
struct Port<F> {
  using Field = F;
  static constexpr int kElements = 1;
  static constexpr F kZeroElement{};
  template <class Arith>
  static constexpr bool kAsStored = std::is_same_v<Arith, Wordwise<typename F::Spec, 1>>;

  template <class Arith, class At>
  LIMBWISE_HOT static Element<Arith> load(const At& at, int count) {
    static_assert(std::is_same_v<typename F::Spec, typename Arith::Spec>,
                  "limbwise: these ranges belong to different fields. Use one Field type for all");
    if constexpr (kAsStored<Arith>) {
      return Element<Arith>(operation::Copy{}, Borrowed<AlwaysSettled>{Access::stored(at(0)).word});
    } else {
      LaneValues<Arith> values;
      values.set_all(
          [&](int lane) -> const auto& { return Access::stored(lane < count ? at(lane) : kZeroElement); });
      return decode(values);
    }
  }

  template <class Arith, class At>
  LIMBWISE_HOT static void store(const At& at, int count, const Element<Arith>& x) {
    static_assert(std::is_same_v<typename F::Spec, typename Arith::Spec>,
                  "limbwise: these ranges belong to different fields. Use one Field type for all");
    if constexpr (kAsStored<Arith>) {
      store_by_words(Access::stored(at(0)), word_by_word(__builtin_bit_cast(typename Arith::Value, x.word)));
    } else {
      const LaneValues<Arith> values = encode(x);
      typename Arith::Value unused;
      scatter<Arith, Arith::Value::kCount>(
          values.word, [&](int lane) { return &(lane < count ? Access::stored(at(lane)) : unused).word[0]; });
    }
  }
};

template <>
struct Port<Choice> {
  using Field = void;
  static constexpr int kElements = 0;

  template <class Arith, class At>
  LIMBWISE_HOT static LaneMask<Arith> load(const At& at, int count) {
    LaneMask<Arith> mask{};
    for (int lane = 0; lane < count; ++lane) mask.word[lane] = at(lane).mask();
    return mask;
  }

  template <class Arith, class At>
  LIMBWISE_HOT static void store(const At& at, int count, const LaneMask<Arith>& mask) {
    for (int lane = 0; lane < count; ++lane) at(lane) = Choice::from_mask(mask.word[lane]);
  }
};

// Little-endian integers, such as scalars.
template <std::size_t Size>
struct Port<std::array<std::uint8_t, Size>> {
  using Field = void;
  using Value = Words<8 * Size>;
  static constexpr int kElements = 0;

  template <class Arith, class At>
  LIMBWISE_HOT static LaneWords<Arith, Value::kCount> load(const At& at, int count) {
    LaneWords<Arith, Value::kCount> words{};
    for (int lane = 0; lane < count; ++lane) words.set(lane, Value::load(at(lane).data()));
    return words;
  }
};

template <class Item>
struct Port<Maybe<Item>> {
  using Field = typename Port<Item>::Field;
  static constexpr int kElements = Port<Item>::kElements;

  template <class Arith, class At, class E>
  LIMBWISE_HOT static void store(const At& at, int count, const Maybe<E, LaneMask<Arith>>& maybe) {
    Item values[Arith::kMaxLanes];
    Port<Item>::template store<Arith>([&](int lane) -> Item& { return values[lane]; }, count,
                                      maybe.value_or(E()));
    const LaneMask<Arith> present = maybe.present();
    for (int lane = 0; lane < count; ++lane) at(lane) = {values[lane], Choice::from_mask(present.word[lane])};
  }
};

}  // namespace
}  // namespace limbwise::detail
