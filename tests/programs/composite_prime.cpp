// A composite that is too long for the compiler's test ends the program before its first result, even one in
// a static initialiser. 3607 divides it.
#include <csignal>

#include "limbwise/catalogue/primes.hpp"
#include "programs/report_abort.hpp"

namespace {

namespace lw = limbwise;
using F = lw::Field<lw::Prime<"2^601 - 1">>;

static_assert(lw::detail::needs_startup_check<lw::Prime<"2^607 - 1">>());
static_assert(!lw::detail::needs_startup_check<lw::Prime<"2^521 - 1">>());
static_assert(!lw::detail::needs_startup_check<lw::primes::SIDH610>());
static_assert(!lw::detail::needs_startup_check<lw::primes::SIDH751>());
static_assert(!lw::detail::needs_startup_check<lw::primes::MFP4096>());

void install_handler() { static_cast<void>(std::signal(SIGABRT, report_abort)); }
// Runs before every constructor.
[[gnu::section(".preinit_array"), gnu::used]] void (*const kInstallHandler)() = install_handler;

// NOLINTNEXTLINE(cert-err58-cpp,bugprone-throwing-static-initialization)
const bool kFirstResult = std::fputs(F(3607) / F(3607) == 1 ? "computed 1\n" : "computed\n", stderr) >= 0;

}  // namespace

int main() { return kFirstResult ? 1 : 2; }
