// Packed<F>: elements that stay in lane order, and in their engine's limbs, from one transform to the next.
#pragma once

#include <new>

#include "limbwise/field/transform.hpp"

namespace limbwise {
namespace detail {

// How an arithmetic keeps a group of elements. Two that agree in all but `unpack` keep them alike.
template <class F>
struct GroupLayout {
  Multiplier multiplier;
  int lanes;
  int stride;
  std::size_t words;
  void (*unpack)(const Word* group, F* elements);
};

// Lets the code that is particular to an arithmetic, and so to a file, reach a Packed.
template <class F>
struct PackedAccess;

}  // namespace detail

/// Takes its memory from the heap, and zeroizes all that it frees. Its values survive set_isa: the next
/// transform rearranges them.
template <class F>
class Packed {
 public:
  /// That many zeros.
  LIMBWISE_INLINE explicit Packed(std::size_t size = 0) : size_(size) {}

  template <std::ranges::contiguous_range Range, class = detail::ThisFile>
  explicit Packed(const Range& elements) : size_(std::ranges::size(elements)) {
    transform([](const auto& x) { return x; }, *this, elements);
  }

  LIMBWISE_INLINE Packed(const Packed& other) : size_(other.size_) {
    if (other.words_ == nullptr) return;
    allocate(other.layout_);
    std::memcpy(words_, other.words_, bytes());
  }
  LIMBWISE_INLINE Packed(Packed&& other) noexcept { exchange(other); }
  LIMBWISE_INLINE Packed& operator=(Packed other) noexcept {
    exchange(other);
    return *this;
  }
  LIMBWISE_INLINE ~Packed() {
    if (words_ == nullptr) return;
    detail::wipe_on_any_cpu(words_, bytes());
    ::operator delete(words_, kAlignment);
  }

  [[nodiscard]] LIMBWISE_INLINE std::size_t size() const { return size_; }

  /// Unpacks a whole group of lanes, so use copy_to for many. Aborts if there is no such element.
  LIMBWISE_INLINE F operator[](std::size_t index) const {
    if (index >= size_) detail::abort_with("limbwise: this index is beyond the end of the Packed\n");
    if (words_ == nullptr) return {};
    F elements[kMostLanes];
    layout_.unpack(group_of(index), elements);
    return elements[detail::beyond_groups(index, layout_.lanes)];
  }

  template <class Range, class = detail::ThisFile>
  Accepted copy_to(Range&& elements) const {
    return transform([](const auto& x) { return x; }, elements, *this);
  }

 private:
  friend detail::PackedAccess<F>;

  static constexpr int kMostLanes = 8;
  static constexpr std::align_val_t kAlignment{kMostLanes * sizeof(detail::Word)};

  [[nodiscard]] LIMBWISE_INLINE std::size_t bytes() const {
    return (detail::whole_groups(size_, layout_.lanes) + 1) * layout_.words * sizeof(detail::Word);
  }
  [[nodiscard]] LIMBWISE_INLINE detail::Word* group_of(std::size_t index) const {
    return words_ + (detail::whole_groups(index, layout_.lanes) * layout_.words);
  }

  LIMBWISE_INLINE void allocate(const detail::GroupLayout<F>& layout) {
    if (std::ptrdiff_t most = 0; __builtin_mul_overflow(size_, layout.words * sizeof(detail::Word), &most))
      detail::abort_with("limbwise: this Packed has more elements than memory can hold\n");
    layout_ = layout;
    words_ = static_cast<detail::Word*>(::operator new(bytes(), kAlignment));
  }

  LIMBWISE_INLINE void exchange(Packed& other) noexcept {
    const auto swap = [](auto& x, auto& y) __attribute__((always_inline)) {
      const auto kept = x;
      x = y;
      y = kept;
    };
    swap(size_, other.size_);
    swap(layout_, other.layout_);
    swap(words_, other.words_);
  }

  std::size_t size_ = 0;
  detail::GroupLayout<F> layout_{};
  detail::Word* words_ = nullptr;  // null while all elements are zero
};

template <std::ranges::contiguous_range Range>
Packed(const Range&) -> Packed<std::ranges::range_value_t<Range>>;

namespace detail {

template <class F>
struct PackedAccess {
  static constexpr std::size_t kMostLanes = Packed<F>::kMostLanes;
  LIMBWISE_INLINE static const GroupLayout<F>& layout(const Packed<F>& packed) { return packed.layout_; }
  LIMBWISE_INLINE static Word* words(const Packed<F>& packed) { return packed.words_; }
  LIMBWISE_INLINE static Packed<F> zeros(std::size_t size, const GroupLayout<F>& layout) {
    Packed<F> packed(size);
    packed.allocate(layout);
    std::memset(packed.words_, 0, packed.bytes());
    return packed;
  }
  LIMBWISE_INLINE static void unpack(const Packed<F>& packed, std::size_t index, F* elements) {
    packed.layout_.unpack(packed.group_of(index), elements);
  }
};

namespace {

template <class Arith, class F>
struct Groups {
  using Inside = PackedAccess<F>;

  static bool holds(const Packed<F>& packed) {
    const GroupLayout<F>& layout = Inside::layout(packed);
    return Inside::words(packed) != nullptr && layout.multiplier == Arith::kMultiplier &&
           layout.lanes == Arith::lanes() && layout.stride == Arith::kMaxLanes;
  }

  static Packed<F> rearranged(const Packed<F>& from) {
    Packed<F> to = Inside::zeros(from.size(), {Arith::kMultiplier, Arith::lanes(), Arith::kMaxLanes,
                                               Arith::kLimbs * Arith::kMaxLanes, unpack});
    // Lane counts are powers of two, so a run this long is whole groups of both.
    constexpr std::size_t kRun = Inside::kMostLanes;
    for (std::size_t first = 0; Inside::words(from) != nullptr && first < from.size(); first += kRun) {
      F elements[kRun];
      const std::size_t count = from.size() - first < kRun ? from.size() - first : kRun;
      for (std::size_t i = 0; i < count; i += static_cast<std::size_t>(Inside::layout(from).lanes))
        Inside::unpack(from, first + i, elements + i);
      for (std::size_t i = 0; i < count; i += static_cast<std::size_t>(Arith::lanes())) {
        Word* const group = group_of(to, first + i);
        const F* const source = elements + i;
        Arith::template enter<pack>(group, source);
      }
    }
    return to;
  }

  LIMBWISE_HOT static Word* group_of(const Packed<F>& packed, std::size_t index) {
    return Inside::words(packed) + (whole_groups(index, Arith::lanes()) * Arith::kLimbs * Arith::kMaxLanes);
  }

  LIMBWISE_HOT static Element<Arith> load(const Word* group) {
    return Element<Arith>(operation::Copy{}, Borrowed<typename Arith::Settled>{group});
  }
  LIMBWISE_HOT static void store(Word* group, const Element<Arith>& x) {
    Arith::template run<operation::Copy>(group, x);
  }

 private:
  LIMBWISE_HOT static void pack(Word* group, const F* elements) {
    store(group, Port<F>::template load<Arith>([=](int lane) -> const F& { return elements[lane]; },
                                               Arith::lanes()));
  }
  LIMBWISE_HOT static void unpack_on_lanes(const Word* group, F* elements) {
    Port<F>::template store<Arith>([=](int lane) -> F& { return elements[lane]; }, Arith::lanes(),
                                   load(group));
  }
  static void unpack(const Word* group, F* elements) {
    Arith::template enter<unpack_on_lanes>(group, elements);
  }
};

// `Container` is a Packed<F>, const for an input.
template <class Container, class F>
struct PackedStream {
  using Field = F;
  static constexpr bool kInLaneOrder = true;
  static constexpr int kElements = 1;

  // NOLINTNEXTLINE(google-explicit-constructor): a tuple constructs it
  PackedStream(Container& container) : data(&container), size(container.size()) {}

  template <class Arith>
  void prepare() {
    static_assert(std::is_same_v<F, FieldOf<Arith>>,
                  "limbwise: these ranges belong to different fields. Use one Field type for all");
    if (Groups<Arith, F>::holds(*data)) return;
    if constexpr (std::is_const_v<Container>) {
      copy = Groups<Arith, F>::rearranged(*data);
      data = &copy;
    } else {
      *data = Groups<Arith, F>::rearranged(*data);
    }
  }

  template <class Arith>
  [[nodiscard]] LIMBWISE_HOT Element<Arith> load(std::size_t first, int /*count*/) const {
    return Groups<Arith, F>::load(Groups<Arith, F>::group_of(*data, first));
  }
  template <class Arith, class Result>
  LIMBWISE_HOT void store(std::size_t first, int /*count*/, const Result& result) const {
    static_assert(!std::is_const_v<Container>,
                  "limbwise: an output is const. Outputs come right after the formula");
    Groups<Arith, F>::store(Groups<Arith, F>::group_of(*data, first), result);
  }

  Container* data;
  std::size_t size;
  std::size_t bytes = 0;  // no other range can overlap it
  Packed<F> copy;
};

template <class F>
struct Stream<Packed<F>> : PackedStream<Packed<F>, F> {
  using Stream::PackedStream::PackedStream;
};
template <class F>
struct Stream<const Packed<F>> : PackedStream<const Packed<F>, F> {
  using Stream::PackedStream::PackedStream;
};

}  // namespace
}  // namespace detail
}  // namespace limbwise
