// Verifies many Ed25519 signatures as one random combination of their equations. Hashes and square roots have
// a signature in each lane.
#pragma once

#include "limbwise/field/port.hpp"
#include "limbwise/scheme/ed25519_verifying.hpp"

namespace limbwise::detail {

namespace {

// As many signatures as share one combination.
template <class Hash>
class BatchPart : Equation {
  using Combination = MultiMultiple<Model, kBits, Group25519>;
  using Term = Combination::Term;

 public:
  static constexpr std::size_t kCapacity = Combination::kCapacity / 2;

  // Takes claim_at(i). A claim drops out at the same stage as it would alone, so that bad ones cost no more.
  template <class ClaimAt>
  BatchPart(Rule rule, std::size_t count, const ClaimAt& claim_at) : rule_(rule) {
    Claim group[kGroup];
    std::size_t grouped = 0;
    for (std::size_t i = 0; i < count; ++i) {
      group[grouped] = claim_at(i);
      const Maybe<Scalar> s = response_of(group[grouped].signature->data());
      if (s) items_[size_ + grouped++] = {.s = *s, .k = {}, .index = i};
      if (grouped == kGroup || i + 1 == count) admit({group, std::exchange(grouped, 0)});
    }
  }

  // How many have sound encodings. The others are invalid.
  [[nodiscard]] std::size_t admitted() const { return size_; }

  // Whether all of those are valid. Empty where they must be tested one by one.
  std::optional<bool> all_hold() {
    if (size_ < 3 || is_cofactorless(rule_) || !draw_coefficients()) return std::nullopt;
    Scalar of_base;
    for (std::size_t i = 0; i < size_; ++i) {
      const Scalar coefficient = reduced(terms_[(2 * i) + 1].scalar);
      terms_[2 * i].scalar = words<kBits>(coefficient * items_[i].k);
      of_base -= coefficient * items_[i].s;
    }
    terms_[2 * size_] = {.point = Model::addend_from_affine(kBaseX, kBaseY), .scalar = words<kBits>(of_base)};
    return vanishes(rule_, Combination::sum_vartime({terms_, (2 * size_) + 1}));
  }

  // These number the admitted claims from 0.
  [[nodiscard]] std::size_t index_of(std::size_t i) const { return items_[i].index; }
  [[nodiscard]] bool holds_alone(std::size_t i) const {
    return holds(rule_, Combination::point_of(terms_[2 * i]), Combination::point_of(terms_[(2 * i) + 1]),
                 items_[i].s, items_[i].k);
  }

 private:
  static constexpr std::size_t kGroup = 16;
  static constexpr std::size_t kCoefficientBytes = 16;

  struct Item {
    Scalar s;
    Scalar k;
    std::size_t index;
  };

  template <class Arith>
  LIMBWISE_HOT static void roots_in_lanes(Points* const& points, const int& count) {
    const auto ys = [&](int i) {
      return Port<F>::load<Arith>([&](int lane) -> const F& { return points[lane].ordinates[i].y; }, count);
    };
    Model::two_even_xs({ys(0), ys(1)}, [&](int i, const auto& xs) {
      Port<Maybe<F>>::store<Arith>([&](int lane) -> Maybe<F>& { return points[lane].even_xs[i]; }, count, xs);
    });
  }

  static void find_roots(Points* points, int count) {
    int done = 0;
    dispatch<F::Spec>(
        [&]<class Engine>(Engine /*engine*/) {
          using Arith = CompactArithmetic<F::Spec, Engine>;
          if constexpr (Arith::kMaxLanes > 1) {
            for (const int grouped = grouped_part<Engine>(count); done < grouped;) {
              Points* const first = points + done;
              const int size = grouped - done < Arith::lanes() ? grouped - done : Arith::lanes();
              Arith::template enter<roots_in_lanes<Arith>>(first, size);
              done += size;
            }
          }
        },
        Engines{}, active_selection(Secrecy::open));
    for (; done < count; ++done) points[done].find_roots();
  }

  // Their items follow the admitted ones.
  [[gnu::noinline]] void admit(std::span<const Claim> claims) {
    Points points[kGroup];
    for (std::size_t i = 0; i < claims.size(); ++i)
      points[i] = Points::read(*claims[i].key, claims[i].signature->data());
    find_roots(points, static_cast<int>(claims.size()));

    const std::size_t first = size_;
    Pieces messages[kGroup]{};
    for (std::size_t i = 0; i < claims.size(); ++i) {
      F xs[2];
      if (!points[i].admit(rule_, xs)) continue;
      for (std::size_t k = 0; k < 2; ++k)
        terms_[(2 * size_) + k].point = Model::addend_from_affine(xs[k], points[i].ordinates[k].y);
      messages[size_ - first] = challenged(*claims[i].message, claims[i].signature->data(), *claims[i].key);
      items_[size_++] = items_[first + i];
    }
    Digest512 digests[kGroup];
    hash_many<Hash>(digests, messages, static_cast<int>(size_ - first));
    for (std::size_t i = first; i < size_; ++i) items_[i].k = reduced(digests[i - first]);
  }

  // Sets each R's scalar. The coefficients depend on fresh randomness, and also on every equation, so even a
  // source that repeats itself does not let a forger fit signatures to them.
  [[gnu::noinline]] bool draw_coefficients() {
    std::uint8_t fresh[32];
    if (!fill_random(fresh)) return false;
    Hash transcript;
    transcript.update(std::span<const std::uint8_t>(fresh));
    for (std::size_t i = 0; i < size_; ++i) {
      const Bytes32 scalars[] = {items_[i].s.to_bytes(), items_[i].k.to_bytes()};
      transcript.update(std::span(reinterpret_cast<const std::uint8_t*>(scalars), sizeof scalars));
    }
    const Digest512 seed = transcript.finish();

    constexpr std::size_t kPerDigest = sizeof seed / kCoefficientBytes;
    std::uint8_t counters[kCapacity / kPerDigest];
    Pieces messages[kCapacity / kPerDigest]{};
    Digest512 digests[kCapacity / kPerDigest];
    std::uint8_t count = 0;
    for (; count * kPerDigest < size_; ++count) messages[count] = {{seed, {&(counters[count] = count), 1}}};
    hash_many<Hash>(digests, messages, count);
    for (std::size_t i = 0; i < size_; ++i) {
      const std::uint8_t* const bytes = digests[i / kPerDigest].data() + (i % kPerDigest * kCoefficientBytes);
      terms_[(2 * i) + 1].scalar = slice<0, kBits>(Words<8 * kCoefficientBytes>::load(bytes));
    }
    return true;
  }

  Rule rule_;
  std::size_t size_ = 0;
  Item items_[kCapacity];
  Term terms_[(2 * kCapacity) + 1];  // each A and its R, and then the base
};

template <class Hash>
struct VerifyingMany : Verifying<Hash> {
  // Calls record(i) for each valid claim. With `stop_early`, it may return before it has judged them all.
  template <class ClaimAt, class Record>
  [[gnu::noinline]] static bool many(VerificationRule rule, std::size_t count, const ClaimAt& claim_at,
                                     bool stop_early, const Record& record) {
    using Part = BatchPart<Hash>;
    std::size_t valid = 0;
    for (EvenRuns runs(count, Part::kCapacity); runs.next();) {
      const std::size_t first = runs.first();
      const std::size_t size = runs.size();
      Part part(rule, size, [&](std::size_t i) { return claim_at(first + i); });
      if (stop_early && part.admitted() != size) return false;
      const std::optional<bool> all = part.all_hold();
      if (stop_early && all == false) return false;
      for (std::size_t i = 0; i < part.admitted(); ++i) {
        if (all == true || part.holds_alone(i)) {
          record(first + part.index_of(i));
          ++valid;
        } else if (stop_early) {
          return false;
        }
      }
    }
    return valid == count;
  }
};

}  // namespace
}  // namespace limbwise::detail
