// X25519 on nine limbs with shared Karatsuba, which the default of ten limbs has to beat.
#include "raw_call.hpp"

namespace limbwise::bench {

void register_nine_limbs() {
  using NineLimbs = Representation<9, Radix{85, 3}, Method{.blocks = 3}>;
  using Dh = DiffieHellman<MontgomeryCurve<primes::p255_19, 486662, NineLimbs>, X25519::kGroup>;
  const Task task{.name = "Curve25519/multiply", .size = Dh::kSize};
  compare_on_each_engine(task, "nine_limbs/", single_call<Dh>(), 1);
  compare_on_each_engine(task, "nine_limbs/", batch_call<Dh>(), 64);
}

}  // namespace limbwise::bench
