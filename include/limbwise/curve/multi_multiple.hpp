// A sum of any number of public multiples, in bounded memory.
#pragma once

#include "limbwise/curve/pippenger.hpp"
#include "limbwise/curve/straus.hpp"

namespace limbwise::detail {
namespace {

// Cuts items into the fewest runs of a bounded size. Each run has a fixed cost, so none is left short.
class EvenRuns {
 public:
  EvenRuns(std::size_t count, std::size_t capacity)
      : count_(count), runs_left_((count + capacity - 1) / capacity) {}

  // False after the last.
  bool next() {
    first_ += size_;
    size_ = runs_left_ == 0 ? 0 : (count_ - first_) / runs_left_--;
    return size_ != 0;
  }
  [[nodiscard]] std::size_t first() const { return first_; }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  std::size_t count_;
  std::size_t runs_left_;
  std::size_t first_ = 0;
  std::size_t size_ = 0;
};

template <class Model, int Bits, class Base = void>
class MultiMultiple {
  using F = typename Model::F;
  using Few = Straus<Model, Bits, Base>;
  using Many = Pippenger<Model, Bits>;

 public:
  using Term = typename Many::Term;
  static constexpr std::size_t kCapacity = Many::kCapacity;

  static Extended<F> point_of(const Term& term) {
    Extended<F> point{};
    Model::Law::start(point, term.point, F::one());
    return point;
  }

  // Of affine points, the last of which is the base.
  static Extended<F> sum_vartime(std::span<const Term> terms) {
    if (terms.size() >= least_for_pippenger()) return Many::sum_vartime(terms);
    return by_straus(terms.size() - 1, terms.back().scalar, [&](std::size_t i) {
      return typename Few::Term{.point = point_of(terms[i]), .scalar = terms[i].scalar};
    });
  }

  // Of any points. term_at(i) has a `point` and a `scalar`.
  template <class TermAt>
  static Extended<F> sum_vartime(std::size_t count, const TermAt& term_at) {
    if (count < least_for_pippenger()) return by_straus(count, {}, term_at);
    Extended<F> sum = Model::kIdentity;
    for (EvenRuns runs(count, kCapacity); runs.next();)
      sum = Model::add(sum,
                       by_pippenger(runs.size(), [&](std::size_t i) { return term_at(runs.first() + i); }));
    return sum;
  }

 private:
  // Straus's method is faster for fewer terms, but keeps only four lanes busy.
  static std::size_t least_for_pippenger() {
    int lanes = 0;
    dispatch<typename F::Spec>([&]<class Engine>(Engine /*engine*/) { lanes = Engine::Wide::lanes(); },
                               Engines{}, active_selection(Secrecy::open));
    return lanes > 4 ? 18 : 40;
  }

  template <class TermAt>
  [[gnu::noinline]] static Extended<F> by_straus(std::size_t count, const Words<Bits>& of_base,
                                                 const TermAt& term_at) {
    Extended<F> sum = Model::kIdentity;
    for (EvenRuns runs(count, Few::kCapacity); runs.next();) {
      typename Few::Term terms[Few::kCapacity];
      for (std::size_t i = 0; i < runs.size(); ++i) {
        const auto [point, scalar] = term_at(runs.first() + i);
        terms[i] = {.point = point, .scalar = scalar};
      }
      sum = Model::add(sum,
                       Few::sum_vartime({terms, runs.size()}, runs.first() == 0 ? of_base : Words<Bits>{}));
    }
    return sum;
  }

  template <class TermAt>
  [[gnu::noinline]] static Extended<F> by_pippenger(std::size_t count, const TermAt& term_at) {
    Term terms[kCapacity];
    in_chunks<F>(count, [&](std::size_t first, Quotients<F>& factors) {
      const auto at = [&](int i) { return first + static_cast<std::size_t>(i); };
      for (int i = 0; i < factors.size(); ++i)
        factors.set(i, {.x = F::one(), .z = Model::Law::y_of(term_at(at(i)).point).z});
      factors.divide([&](int i, const F& factor) {
        const auto [point, scalar] = term_at(at(i));
        terms[at(i)] = {.point = Model::Law::addend_of(point, factor, Model::scaled_d()), .scalar = scalar};
      });
    });
    return Many::sum_vartime({terms, count});
  }
};

}  // namespace
}  // namespace limbwise::detail
