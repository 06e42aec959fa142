// Secret points on their way from projective to affine form.
#pragma once

#include "limbwise/curve/ladder.hpp"

namespace limbwise::detail {
namespace {

// Gives 0 where Z is 0, and wipes the point.
template <class F>
F take_quotient(Projective<F>& point) {
  using One = SingleOf<F>;
  const F u = Access::from_stored<F>(One::from_plain(
      divide<PrimeOf<F>>(One::canonical(Access::stored(point.x)), One::canonical(Access::stored(point.z)))));
  wipe_local(point);
  return u;
}

// As many as share one inversion.
template <class F>
class Quotients {
  using Value = typename SingleOf<F>::Value;

 public:
  // Long elements take fewer, to bound the stack.
  static constexpr int kCapacity = sizeof(Value) <= 72 ? 64 : 8 * static_cast<int>(576 / sizeof(Value));

  explicit Quotients(int count) : count_(count) {}
  Quotients(const Quotients&) = delete;
  Quotients& operator=(const Quotients&) = delete;
  ~Quotients() {
    for (int i = 0; i < count_; ++i) {
      wipe_local(xs_[i]);
      wipe_local(zs_[i]);
    }
  }

  [[nodiscard]] int size() const { return count_; }

  void set(int index, const Projective<F>& point) {
    xs_[index] = Access::stored(point.x);
    zs_[index] = Access::stored(point.z);
  }

  // Calls deliver(i, X / Z) for each, once all are set. A Z of 0 gives 0 and affects no other.
  template <class Deliver>
  void divide(const Deliver& deliver) {
    Value scratch[kCapacity];
    SingleOf<F>::invert_all(zs_, scratch, count_);
    for (int i = 0; i < count_; ++i) {
      F quotient = Access::from_stored<F>(SingleOf<F>::multiply(xs_[i], zs_[i]));
      deliver(i, quotient);
      wipe_local(quotient);
    }
  }

 private:
  Value xs_[kCapacity];
  Value zs_[kCapacity];
  int count_;
};

// Calls work(first, quotients) for each run of a batch that shares an inversion.
template <class F, class Work>
void in_chunks(std::size_t count, const Work& work) {
  constexpr std::size_t kChunk = Quotients<F>::kCapacity;
  for (std::size_t first = 0; first < count; first += kChunk) {
    Quotients<F> quotients(static_cast<int>(count - first < kChunk ? count - first : kChunk));
    work(first, quotients);
  }
}

template <class Arith>
FieldOf<Arith> in_lane(const LaneValues<Arith>& values, int lane) {
  return Access::from_stored<FieldOf<Arith>>(values.get(lane));
}

}  // namespace
}  // namespace limbwise::detail
