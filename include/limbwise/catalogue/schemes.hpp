// The Montgomery curves and Kummer lines of Nath and Sarkar, "Kummer versus Montgomery Face-off over Prime
// Order Fields", as Diffie-Hellman schemes.
#pragma once

#include "limbwise/catalogue/primes.hpp"
#include "limbwise/x25519.hpp"
#include "limbwise/x448.hpp"

// clang-format off
namespace limbwise::schemes {

using Curve25519 = X25519;
using Curve448 = X448;

using M4698 = DiffieHellman<MontgomeryCurve<primes::p251_9, 4698>, Group{
    .base = 3,
    .order = "0x1fffffffffffffffffffffffffffffff77965c4dfd307348944d45fd166c971",
    .cofactor = 4, .twist_cofactor = 4}>;

using M4058 = DiffieHellman<MontgomeryCurve<primes::p444_17, 4058>, Group{
    .base = 3,
    .order = "0x3fffffffffffffffffffffffffffffffffffffffffffffffffffffffc7e982bae6a9c052213192669e"
             "6d68cd197219870771837adc16fdb",
    .cofactor = 4, .twist_cofactor = 4}>;

/// The base point is on the twist.
using M996558 = DiffieHellman<MontgomeryCurve<primes::p506_45, 996558>, Group{
    .base = 3,
    .order = "0x1000000000000000000000000000000000000000000000000000000000000000ad38d86b36c8b5e8e0"
             "453e03dc2ebab7730c7f9284519faa43ef9a0cfc469c7",
    .cofactor = 4, .twist_cofactor = 4}>;

using M952902 = DiffieHellman<MontgomeryCurve<primes::p510_75, 952902>, Group{
    .base = 4,
    .order = "0x800000000000000000000000000000000000000000000000000000000000000057ec73908f01ceeb8a"
             "b3ab5530db9bebf8157e0278f9b2b210ae2d94007115d",
    .cofactor = 8, .twist_cofactor = 4}>;

using M1504058 = DiffieHellman<MontgomeryCurve<primes::p521_1, 1504058>, Group{
    .base = 8,
    .order = "0x7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd15b6c64746fc85f7"
             "36b8af5e7ec53f04fbd8c4569a8f1f4540ea2435f5180d6b",
    .cofactor = 4, .twist_cofactor = 4}>;

using KL251_81_20 = DiffieHellman<KummerLine<primes::p251_9, 81, 20>, Group{
    .base = 64,
    .order = "0xfffffffffffffffffffffffffffffffddde43991334990cd4f75838ec3fed9",
    .cofactor = 8, .twist_cofactor = 8}>;

using KL255_82_77 = DiffieHellman<KummerLine<primes::p255_19, 82, 77>, Group{
    .base = 31,
    .order = "0xaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa8edb5a84e387011bf86682318efa143",
    .cofactor = 12, .twist_cofactor = 8,
    .clamp = {.low_bit = 0, .free_below = 250, .top_bit = 252, .multiplier = 12}}>;

using KL255_838_831 = DiffieHellman<KummerLine<primes::p255_19, 838, 831>, Group{
    .base = 10,
    .order = "0x1ffffffffffffffffffffffffffffffff4134e5ca796aebf937d4770cd35518d",
    .cofactor = 4, .twist_cofactor = 8}>;

using KL266_260_139 = DiffieHellman<KummerLine<primes::p266_3, 260, 139>, Group{
    .base = 2,
    .order = "0x55555555555555555555555555555555544ae2c70d8ba310ba2ae6302711eeb397",
    .cofactor = 12, .twist_cofactor = 8,
    .clamp = {.low_bit = 0, .free_below = 258, .top_bit = 260, .multiplier = 12}}>;

using KL266_683_18 = DiffieHellman<KummerLine<primes::p266_3, 683, 18>, Group{
    .base = 2,
    .order = "0xffffffffffffffffffffffffffffffffffc4e9c938c0425066212a14221df38ee5",
    .cofactor = 4, .twist_cofactor = 8}>;

using KL444_659_370 = DiffieHellman<KummerLine<primes::p444_17, 659, 370>, Group{
    .base = 47,
    .order = "0x200000000000000000000000000000000000000000000000000000004f1d15237227f42ab9c382d683"
             "958fcb28a5b03e1409effd2b17125",
    .cofactor = 8, .twist_cofactor = 8}>;

using KL448_410_103 = DiffieHellman<KummerLine<primes::p448_224_1, 410, 103>, Group{
    .base = 10,
    .order = "0x1fffffffffffffffffffffffffffffffffffffffffffffffffffffffd894cac9701b33350b6b4ac742"
             "7b576076ce623747a176c3ca0a2367",
    .cofactor = 8, .twist_cofactor = 8}>;

using KL452_913_294 = DiffieHellman<KummerLine<primes::p452_3, 913, 294>, Group{
    .base = 2,
    .order = "0x400000000000000000000000000000000000000000000000000000000a7a57d36b95e54b54ffffc504"
             "42dd49447419e0ac21623e1d4ad8d1d",
    .cofactor = 4, .twist_cofactor = 8}>;

using KL506_856_181 = DiffieHellman<KummerLine<primes::p506_45, 856, 181>, Group{
    .base = 17,
    .order = "0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff6f9d9a324557a0f22b"
             "8ef51b886ea98c56546e80dfdd82868cc27773f60177",
    .cofactor = 8, .twist_cofactor = 16}>;

using KL510_1063_198 = DiffieHellman<KummerLine<primes::p510_75, 1063, 198>, Group{
    .base = 18,
    .order = "0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd8855894c1ce41f2500"
             "cf53250fd22444cc08d0b525d6175b2e5c49c8196f119",
    .cofactor = 4, .twist_cofactor = 8}>;

using KL521_1559_796 = DiffieHellman<KummerLine<primes::p521_1, 1559, 796>, Group{
    .base = 29,
    .order = "0x3ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffcfdd74e4efd8adcc0"
             "decc1a0282e3d94880f57429ed0210043412cd10d71aff29",
    .cofactor = 8, .twist_cofactor = 8}>;

}  // namespace limbwise::schemes
// clang-format on
