// Your own Montgomery curves, Kummer lines, Edwards curves and Diffie-Hellman schemes. See docs/curves.md.
#pragma once

#include "limbwise/core/supported.hpp"

#include "limbwise/curve/twisted_edwards.hpp"
#include "limbwise/field.hpp"
#include "limbwise/scheme/audit.hpp"
