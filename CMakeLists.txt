cmake_minimum_required(VERSION 3.25)
project(limbwise VERSION 0.3.0 LANGUAGES CXX
        DESCRIPTION "Constant-time prime-field and elliptic-curve arithmetic")

option(LIMBWISE_BUILD_TESTS "Build the tests" OFF)
option(LIMBWISE_BUILD_EXAMPLES "Build the examples" OFF)
option(LIMBWISE_BUILD_BENCHMARKS "Build the benchmarks" OFF)

include(cmake/Dependencies.cmake)

limbwise_require_highway()
add_library(limbwise INTERFACE)
add_library(limbwise::limbwise ALIAS limbwise)
target_compile_features(limbwise INTERFACE cxx_std_20)
target_include_directories(limbwise INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(limbwise SYSTEM INTERFACE ${LIMBWISE_HIGHWAY_INCLUDE})

# For this project's own programs only: directory properties do not reach a parent project.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
add_library(limbwise_strict INTERFACE)
target_link_libraries(limbwise_strict INTERFACE limbwise)
target_compile_options(limbwise_strict INTERFACE -Wall -Wextra -Wconversion -Wshadow -Wpedantic)

if(LIMBWISE_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(LIMBWISE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(LIMBWISE_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
