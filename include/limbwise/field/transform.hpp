// Runs a user's formula over ranges of elements, on lanes.
#pragma once

#include <ranges>
#include <tuple>

#include "limbwise/field/port.hpp"
#include "limbwise/field/routing.hpp"
#include "limbwise/lanes/secretly.hpp"

namespace limbwise {

/// Whether a call on ranges took them. If it did not, it wrote nothing; and if nobody looks, the program
/// aborts with the reason.
class Accepted {
 public:
  LIMBWISE_INLINE explicit Accepted(const char* refusal) : refusal_(refusal) {}
  Accepted(const Accepted&) = delete;
  Accepted& operator=(const Accepted&) = delete;
  LIMBWISE_INLINE ~Accepted() {
    if (refusal_ != nullptr && !seen_) detail::abort_with(refusal_);
  }

  // NOLINTNEXTLINE(google-explicit-constructor)
  LIMBWISE_INLINE operator bool() const { return reason() == nullptr; }

  /// A line of text, or null if the ranges were taken.
  [[nodiscard]] LIMBWISE_INLINE const char* reason() const {
    seen_ = true;
    return refusal_;
  }

 private:
  const char* refusal_;
  mutable bool seen_ = false;
};

namespace detail {
namespace {

// An operand of transform. Packed has one of its own.
template <class Range>
struct Stream {
  static_assert(
      std::ranges::contiguous_range<Range> && std::ranges::sized_range<Range>,
      "limbwise: this is no contiguous range. Pass a std::vector, a std::array, a std::span or a Packed");
  using Item = std::remove_reference_t<std::ranges::range_reference_t<Range>>;
  using Way = Port<std::remove_const_t<Item>>;
  using Field = typename Way::Field;
  static constexpr bool kInLaneOrder = false;
  static constexpr int kElements = Way::kElements;

  Stream(Range& range)  // NOLINT(google-explicit-constructor): a tuple constructs it
      : data(std::ranges::data(range)), size(std::ranges::size(range)), bytes(size * sizeof(Item)) {}

  template <class Arith>
  void prepare() {}

  template <class Arith>
  [[nodiscard]] LIMBWISE_HOT auto load(std::size_t first, int count) const {
    return Way::template load<Arith>([items = data + first](int lane) -> const Item& { return items[lane]; },
                                     count);
  }

  template <class Arith, class Result>
  LIMBWISE_HOT void store(std::size_t first, int count, const Result& result) const {
    static_assert(!std::is_const_v<Item>,
                  "limbwise: an output is const. Outputs come right after the formula");
    Way::template store<Arith>([items = data + first](int lane) -> Item& { return items[lane]; }, count,
                               result);
  }

  Item* data;
  std::size_t size;
  std::size_t bytes;
};

template <class... Field>
struct FirstField {
  static_assert(sizeof...(Field) != 0, "limbwise: transform needs a range of field elements");
};
template <class Field, class... Rest>
struct FirstField<Field, Rest...>
    : std::conditional_t<std::is_void_v<Field>, FirstField<Rest...>, std::type_identity<Field>> {};

// Any number of outputs and inputs, with the formula that joins them.
template <class Formula, class Outputs, class Inputs,
          class = std::make_index_sequence<std::tuple_size_v<Outputs>>,
          class = std::make_index_sequence<std::tuple_size_v<Inputs>>>
class Job;

// One instance for all engines, and so one error.
template <bool Callable>
constexpr void report_formula() {
  static_assert(Callable,
                "limbwise: the formula cannot take these inputs on lanes. Give it one `auto` parameter for "
                "each input range");
}

template <class Formula, class... Output, class... Input, std::size_t... Out, std::size_t... In>
class Job<Formula, std::tuple<Output...>, std::tuple<Input...>, std::index_sequence<Out...>,
          std::index_sequence<In...>> {
 public:
  using Spec = typename FirstField<typename Output::Field..., typename Input::Field...>::type::Spec;
  static constexpr bool kInLaneOrder = (Output::kInLaneOrder || ...) || (Input::kInLaneOrder || ...);
  static constexpr bool kOnFp2 = ((Output::kElements > 1) || ...) || ((Input::kElements > 1) || ...);
  using DispatchSpec = WithExtraElements<Spec, kOnFp2 ? 16 : 0>;

  Formula& formula;
  std::tuple<Output...> outputs;
  std::tuple<Input...> inputs;

  [[nodiscard]] std::size_t size() const { return std::get<0>(outputs).size; }

  [[nodiscard]] const char* refusal() const {
    if (((std::get<Out>(outputs).size != size()) || ...) || ((std::get<In>(inputs).size != size()) || ...))
      return "limbwise: the ranges differ in length. Give every output and input the same number of items\n";
    const auto writable = [&](const auto& output) {
      const auto beside = [&](const auto& other) {
        return same_or_apart(output.data, output.bytes, other.data, other.bytes);
      };
      return (beside(std::get<In>(inputs)) && ...) && (beside(std::get<Out>(outputs)) && ...);
    };
    return (writable(std::get<Out>(outputs)) && ...) ? nullptr
                                                     : "limbwise: an output overlaps another range. Make the "
                                                       "two the same range, or keep them apart\n";
  }

  // How many of the items to run on lanes, for a job that may also take words.
  template <class Arith>
  [[nodiscard]] std::size_t grouped(Isa isa) const {
    constexpr Workload kWork =
        workload_of<std::remove_const_t<Formula>,
                    decltype(std::declval<Input>().template load<Tally<Spec>>(0, 1))...>();
    return worth_lanes<Arith, kWork, (Output::kElements + ...) + (0 + ... + Input::kElements)>(size(), isa);
  }

  template <class Arith>
  void run(const std::size_t begin, const std::size_t end) {
    if (begin == end) return;
    (std::get<Out>(outputs).template prepare<Arith>(), ...);
    (std::get<In>(inputs).template prepare<Arith>(), ...);
    const auto enter = [&] { Arith::template enter<run_groups<Arith>>(*this, begin, end); };
    // Looped elements can take more than kDefaultUserStackBytes, which is all that a caller zeroizes if it
    // does not share this library's stack mark. Their products are long enough to afford a scope.
    if constexpr (!Arith::kLazy && Arith::kMultiplier != Multiplier::int64) {
      run_secret(enter);
    } else {
      enter();
    }
  }

 private:
  template <class Arith>
  LIMBWISE_HOT static void run_groups(Job& job, const std::size_t& begin, const std::size_t& end) {
    const int lanes = Arith::lanes();
    for (std::size_t first = begin; first < end; first += static_cast<std::size_t>(lanes)) {
      const int count = end - first < static_cast<std::size_t>(lanes) ? static_cast<int>(end - first) : lanes;
      job.run_group<Arith>(first, count, std::get<In>(job.inputs).template load<Arith>(first, count)...);
    }
  }

  template <class Arith, class... Operand>
  LIMBWISE_HOT void run_group(std::size_t first, int count, Operand&&... operands) {
    if constexpr (requires { formula(operands...); }) {
      LIMBWISE_HOT_CALL store<Arith>(first, count, formula(operands...));
    } else {
      report_formula<sizeof(Arith) == 0>();
    }
  }

  template <class Arith, class Result>
  LIMBWISE_HOT void store(std::size_t first, int count, const Result& result) {
    if constexpr (TupleLike<Result>) {
      static_assert(std::tuple_size_v<Result> == sizeof...(Output),
                    "limbwise: return one value for each output range");
      (std::get<Out>(outputs).template store<Arith>(first, count, std::get<Out>(result)), ...);
    } else {
      static_assert(sizeof...(Output) == 1,
                    "limbwise: return a std::tuple, with one value for each output range");
      std::get<0>(outputs).template store<Arith>(first, count, result);
    }
  }
};

template <class Range>
using StreamOf = Stream<std::remove_reference_t<Range>>;

template <class Outputs>
auto output_streams(Outputs& outputs) {
  if constexpr (TupleLike<Outputs> && !std::ranges::range<Outputs>) {
    return std::apply([](auto&... range) { return std::tuple<StreamOf<decltype(range)>...>(range...); },
                      outputs);
  } else {
    return std::tuple<Stream<Outputs>>(outputs);
  }
}

template <class Formula, class Outputs, class... Inputs>
auto make_job(Formula& formula, Outputs& outputs, const Inputs&... inputs) {
  using Made = Job<Formula, decltype(output_streams(outputs)), std::tuple<Stream<const Inputs>...>>;
  return Made{.formula = formula, .outputs = output_streams(outputs), .inputs = {inputs...}};
}

template <class Work>
Accepted run_wide(Work job, Secrecy data) {
  using Spec = typename Work::Spec;
  if (const char* refusal = job.refusal()) return Accepted(refusal);
  const Selection active = active_selection(data);
  const auto run = [&]<class Engine>(Engine /*engine*/) {
    using Arith = WideArithmetic<Spec, Engine>;
    std::size_t grouped = job.size();
    if constexpr (Spec::kAutomatic && !Work::kInLaneOrder && Arith::kMaxLanes > 1) {
      grouped = active.forced ? grouped_part<Engine>(job.size()) : job.template grouped<Arith>(Engine::kIsa);
      job.template run<Wordwise<Spec, 1>>(grouped, job.size());
    }
    job.template run<Arith>(0, grouped);
  };
  dispatch<typename Work::DispatchSpec>(run, Engines{}, active);
  return Accepted(nullptr);
}

/// Sets outputs[i] to formula(inputs[i]...), with one i in each lane of the widest vectors where that is
/// faster. `outputs` is a range, or a tuple of ranges for a formula that returns a tuple. An output may be
/// the same range as an input.
template <class Formula, class Outputs, class... Inputs>
Accepted transform(Formula&& formula, Outputs&& outputs, const Inputs&... inputs) {
  return run_wide(make_job(formula, outputs, inputs...), Secrecy::secret);
}

/// The same for public data, which may take a multiplier whose timing is not known to be constant.
template <class Formula, class Outputs, class... Inputs>
Accepted transform_vartime(Formula&& formula, Outputs&& outputs, const Inputs&... inputs) {
  return run_wide(make_job(formula, outputs, inputs...), Secrecy::open);
}

/// The same with each four consecutive items in four lanes, which the formula may shuffle.
template <class Formula, class Outputs, class... Inputs>
Accepted transform_quads(Formula&& formula, Outputs&& outputs, const Inputs&... inputs) {
  auto job = make_job(formula, outputs, inputs...);
  using Spec = typename decltype(job)::Spec;
  if (const char* refusal = job.refusal()) return Accepted(refusal);
  if (job.size() % 4 != 0)
    return Accepted("limbwise: the ranges do not divide into quads. Give each a multiple of 4 items\n");
  const auto run = [&]<class Arith>(Arith /*arithmetic*/) { job.template run<Arith>(0, job.size()); };
  dispatch<typename decltype(job)::DispatchSpec>(
      [&]<class Engine>(Engine /*engine*/) {
        if constexpr (std::is_void_v<typename Engine::Quad>) {
          run(Wordwise<Spec, 4>{});
        } else {
          with_four_lanes<Spec, Engine>(run);
        }
      },
      Engines{});
  return Accepted(nullptr);
}

}  // namespace
}  // namespace detail

using detail::transform;
using detail::transform_quads;
using detail::transform_vartime;

}  // namespace limbwise
