// Primes and Diffie-Hellman schemes by name, in limbwise::primes and limbwise::schemes.
#pragma once

#include "limbwise/core/supported.hpp"

#include "limbwise/catalogue/primes.hpp"
#include "limbwise/catalogue/schemes.hpp"
#include "limbwise/curves.hpp"
