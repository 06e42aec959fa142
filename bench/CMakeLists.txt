foreach(feature TESTING WERROR INSTALL)
  set(BENCHMARK_ENABLE_${feature} OFF)
endforeach()
limbwise_require(benchmark 1.8)

option(LIMBWISE_BENCH_OWN "Time only the prime and curve that the environment names" OFF)
set(LIMBWISE_BENCH_PRIMES p255_19 NIST256 BLS12_381_p CSIDH511 p521_1 CACHE STRING "The primes of the catalogue to time")
set(LIMBWISE_BENCH_REPRESENTATIONS p255_19 CACHE STRING "The primes whose other representations are timed")
set(LIMBWISE_BENCH_SCHEMES Curve25519 Curve448 KL251_81_20 CACHE STRING "The schemes of the catalogue to time")
set(LIMBWISE_BENCH_LADDERS Curve25519 CACHE STRING "The schemes whose every ladder is timed")
set(LIMBWISE_BENCH_EXTRA_PEERS "" CACHE STRING "Libraries or objects that call add_peer as the program starts")

# A C++ literal in which nothing means anything to CMake, a shell or the compiler.
function(limbwise_literal variable text)
  string(HEX "${text}" digits)
  string(REGEX REPLACE ".." "\\\\x\\0" escaped "${digits}")
  set(${variable} "\"${escaped}\"" PARENT_SCOPE)
endfunction()

add_executable(limbwise_bench main.cpp machine.cpp race.cpp table.cpp field_peers.cpp)
target_link_libraries(limbwise_bench PRIVATE limbwise_strict benchmark::benchmark ${LIMBWISE_BENCH_EXTRA_PEERS})
limbwise_use_conda_runtime(limbwise_bench)
include(Peers.cmake)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}" flags)
limbwise_literal(flags "${flags}")
set_property(SOURCE machine.cpp PROPERTY COMPILE_DEFINITIONS LIMBWISE_FLAGS=${flags} LIMBWISE_VERSION="${PROJECT_VERSION}"
             "LIMBWISE_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
# It times chains of single instructions, whatever the build type.
set_property(SOURCE machine.cpp PROPERTY COMPILE_OPTIONS -O2)

# Compiles a source with the definitions that follow.
function(limbwise_bench_rows source name)
  add_library(${source}_${name} OBJECT ${source}.cpp)
  target_compile_definitions(${source}_${name} PRIVATE ${ARGN})
  target_link_libraries(${source}_${name} PRIVATE limbwise_strict benchmark::benchmark)
  target_link_libraries(limbwise_bench PRIVATE ${source}_${name})
endfunction()

function(limbwise_bench_primes source)
  foreach(name ${ARGN})
    limbwise_bench_rows(${source} ${name} LIMBWISE_PRIME=primes::${name} LIMBWISE_PRIME_NAME="${name}"
                        LIMBWISE_PRIME_TYPE="limbwise::primes::${name}")
  endforeach()
endfunction()

function(limbwise_bench_schemes source)
  foreach(name ${ARGN})
    limbwise_bench_rows(${source} ${name} LIMBWISE_SCHEME=${name} LIMBWISE_SCHEME_NAME="${name}")
  endforeach()
endfunction()

if(LIMBWISE_BENCH_OWN)
  include(Own.cmake)
else()
  target_sources(limbwise_bench PRIVATE standard_rows.cpp comparison.cpp nine_limbs_bench.cpp peers.cpp
                 own_ladder_bench.cpp fma_timing.cpp signature_bench.cpp signature_peers.cpp addition_bench.cpp
                 modulus_bench.cpp isogeny_bench.cpp)
  limbwise_bench_primes(field_bench ${LIMBWISE_BENCH_PRIMES})
  limbwise_bench_primes(representation_bench ${LIMBWISE_BENCH_REPRESENTATIONS})
  limbwise_bench_schemes(scheme_bench ${LIMBWISE_BENCH_SCHEMES})
  limbwise_bench_schemes(ladder_bench ${LIMBWISE_BENCH_LADDERS})
endif()

set(LIMBWISE_BENCH_RESULTS ${PROJECT_SOURCE_DIR}/build/results CACHE PATH "Where each run's JSON is kept")
add_custom_target(run_bench USES_TERMINAL VERBATIM COMMAND ${CMAKE_COMMAND} -DRESULTS=${LIMBWISE_BENCH_RESULTS}
                  -DPROGRAM=$<TARGET_FILE:limbwise_bench> -P ${CMAKE_CURRENT_SOURCE_DIR}/run.cmake)
add_dependencies(run_bench limbwise_bench)

# For clang-tidy alone.
add_library(other_rows OBJECT EXCLUDE_FROM_ALL curve_bench.cpp ladder_bench.cpp scheme_bench.cpp representation_bench.cpp)
target_link_libraries(other_rows PRIVATE limbwise_strict benchmark::benchmark)

include(../tests/trust/sources.cmake)
add_executable(limbwise_leakage EXCLUDE_FROM_ALL leakage.cpp)
target_link_libraries(limbwise_leakage PRIVATE secret_operations)
add_custom_target(run_leakage COMMAND limbwise_leakage USES_TERMINAL)
