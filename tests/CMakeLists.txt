limbwise_require(Catch2 3)
limbwise_require(BoostHeaders)
if(NOT Catch2_FOUND)
  set_target_properties(Catch2 PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 64 COMPILE_WARNING_AS_ERROR OFF)
  target_compile_options(Catch2 PRIVATE -O0)
endif()
if(NOT BoostHeaders_FOUND)
  set(BoostHeaders_INCLUDE_DIR ${boostheaders_SOURCE_DIR})
endif()

# The vectors are compiled in, since an emulator sees no files.
file(READ vectors/dh_Curve25519.json vectors)
file(CONFIGURE OUTPUT embedded/dh_Curve25519.inc CONTENT "R\"json(@vectors@)json\"" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS vectors/dh_Curve25519.json)

add_library(test_support OBJECT support/field_cases.cpp support/lane_checks.cpp support/oracle.cpp support/vectors.cpp)
target_include_directories(test_support PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
target_include_directories(test_support SYSTEM PUBLIC ${BoostHeaders_INCLUDE_DIR})
target_link_libraries(test_support PUBLIC limbwise_strict Catch2::Catch2WithMain)
# Clang 22 calls __COUNTER__ an extension.
target_compile_definitions(test_support PUBLIC CATCH_CONFIG_NO_COUNTER)

function(limbwise_catch_test name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE test_support)
  limbwise_use_conda_runtime(${name})
  add_test(NAME ${name} COMMAND ${name} --rng-seed 1)
endfunction()

# The slice that emulators run: it reaches every kernel of X25519, on every engine.
limbwise_catch_test(x25519_tests x25519_test.cpp keys_test.cpp lanes_25519_test.cpp)
limbwise_catch_test(generator_tests ladder_test.cpp safegcd_test.cpp)
limbwise_catch_test(field_tests catalogue_test.cpp boundaries_test.cpp field_test.cpp)
limbwise_catch_test(formula_tests transform_test.cpp fp2_test.cpp)
limbwise_catch_test(plan_tests plan_test.cpp proof_test.cpp prime_test.cpp chain_test.cpp double_word_test.cpp
                    support/interpreter.cpp)

# A field on every engine. Takes a name, and then Field's arguments unless that is a prime of the catalogue.
function(limbwise_lanes_test name)
  set(field ${name})
  if(ARGN)
    set(field ${ARGN})
  endif()
  limbwise_catch_test(lanes_${name} lanes_test.cpp)
  target_compile_definitions(lanes_${name} PRIVATE "LIMBWISE_FIELD=${field}")
  # One command for the file is enough for clang-tidy.
  if(NOT name STREQUAL tiny)
    set_target_properties(lanes_${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  endif()
endfunction()

set(LIMBWISE_TEST_PRIMES NIST256 BLS12_381_p p448_224_1 p521_1 secp256k1_p SIDH751 MFP4096
    CACHE STRING "The primes of the catalogue whose kernels are compiled and tested")
foreach(prime ${LIMBWISE_TEST_PRIMES})
  limbwise_lanes_test(${prime})
endforeach()
limbwise_lanes_test(looped [[Prime<"3^500 + 196">]])
limbwise_lanes_test(tiny [[Prime<"3">]])
limbwise_lanes_test(byte [[Prime<"251">]])
limbwise_lanes_test(two_adic [[Prime<"2^64 - 2^32 + 1">]])
limbwise_lanes_test(chosen [[Prime<"2^130 - 5">, Representation<5, 26.5, Method{.carry = Carry::simple}>]])
limbwise_lanes_test(adk [[Prime<"48 * 3^76 + 1">, AutomaticLimbs<Method{.product = Product::adk}>]])

add_subdirectory(programs)
if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(errors)
endif()
if(LIMBWISE_BUILD_EXAMPLES)
  add_test(NAME example_key_agreement COMMAND key_agreement)
  add_test(NAME example_own_prime COMMAND own_prime)
  add_test(NAME example_own_ladder COMMAND own_ladder)
endif()
