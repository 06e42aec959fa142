# Each dependency comes from find_package, else from conda-forge if micromamba is on PATH, else from FetchContent.
include(FetchContent)
list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})

# Declared only when they are fetched, since a first declaration would override a parent project's. Highway and Boost
# are used as headers only, so SOURCE_SUBDIR points away from their own builds.
# The versions match environment.yml. Each SHA256 is that of the same URL in conda-forge's recipe for that version.
set(limbwise_source_hwy URL https://github.com/google/highway/archive/refs/tags/1.4.0.tar.gz
    URL_HASH SHA256=e72241ac9524bb653ae52ced768b508045d4438726a303f10181a38f764a453c SOURCE_SUBDIR headers-only)
set(limbwise_source_BoostHeaders URL https://archives.boost.io/release/1.91.0/source/boost_1_91_0.tar.bz2
    URL_HASH SHA256=de5e6b0e4913395c6bdfa90537febd9028ea4c0735d2cdb0cd9b45d5f51264f5 SOURCE_SUBDIR headers-only)
set(limbwise_source_Catch2 URL https://github.com/catchorg/Catch2/archive/v3.16.0.tar.gz
    URL_HASH SHA256=0957cae5821b17ce07f0833aaa52b5137643a8382203221f363a8303c109af34 SYSTEM)
set(limbwise_source_benchmark URL https://github.com/google/benchmark/archive/v1.9.5.tar.gz
    URL_HASH SHA256=9631341c82bac4a288bef951f8b26b41f69021794184ece969f8473977eaa340 SYSTEM)

find_program(LIMBWISE_MICROMAMBA micromamba)
set(LIMBWISE_CONDA_PREFIX ${PROJECT_BINARY_DIR}/conda CACHE PATH "Where micromamba installs missing dependencies")
set(limbwise_conda_packages --file ${PROJECT_SOURCE_DIR}/environment.yml)
if(NOT LIMBWISE_BUILD_TESTS AND NOT LIMBWISE_BUILD_BENCHMARKS AND NOT EXISTS ${LIMBWISE_CONDA_PREFIX}/complete)
  string(APPEND LIMBWISE_CONDA_PREFIX -highway)
  file(READ ${PROJECT_SOURCE_DIR}/environment.yml environment)
  string(REGEX MATCH "libhwy=[0-9.]+" highway_package "${environment}")
  set(limbwise_conda_packages --channel conda-forge --no-deps ${highway_package})
endif()

# Takes a package and, optionally, its oldest usable version.
macro(limbwise_require package)
  string(TOUPPER FETCHCONTENT_SOURCE_DIR_${package} limbwise_given_source)
  if(NOT ${limbwise_given_source})
    find_package(${package} ${ARGN} QUIET)
    if(NOT ${package}_FOUND AND LIMBWISE_MICROMAMBA AND NOT CMAKE_CROSSCOMPILING)
      # The marker is written last, so that an interrupted download starts again.
      if(NOT EXISTS ${LIMBWISE_CONDA_PREFIX}/complete)
        message(STATUS "limbwise: installing dependencies from conda-forge")
        execute_process(COMMAND ${LIMBWISE_MICROMAMBA} create --yes --quiet --prefix ${LIMBWISE_CONDA_PREFIX}
                                ${limbwise_conda_packages} COMMAND_ERROR_IS_FATAL ANY)
        file(TOUCH ${LIMBWISE_CONDA_PREFIX}/complete)
      endif()
      set(${package}_ROOT ${LIMBWISE_CONDA_PREFIX})
      find_package(${package} ${ARGN} REQUIRED)
    endif()
  endif()
  if(${limbwise_given_source} OR NOT ${package}_FOUND)
    set(${package}_FOUND OFF)
    FetchContent_Declare(${package} ${limbwise_source_${package}})
    FetchContent_MakeAvailable(${package})
  endif()
endmacro()

# Sets LIMBWISE_HIGHWAY_INCLUDE, and LIMBWISE_HIGHWAY_IS_PRIVATE if only this build has those headers.
macro(limbwise_require_highway)
  if(TARGET hwy)  # a parent project's
    set(LIMBWISE_HIGHWAY_INCLUDE $<TARGET_PROPERTY:hwy,INTERFACE_INCLUDE_DIRECTORIES>)
  else()
    limbwise_require(hwy 1.2)
    if(hwy_FOUND)
      get_target_property(LIMBWISE_HIGHWAY_INCLUDE hwy::hwy INTERFACE_INCLUDE_DIRECTORIES)
      # In either of the prefixes that micromamba makes.
      string(FIND "${hwy_DIR}" "$CACHE{LIMBWISE_CONDA_PREFIX}" limbwise_position)
      string(COMPARE EQUAL ${limbwise_position} 0 LIMBWISE_HIGHWAY_IS_PRIVATE)
    else()
      set(LIMBWISE_HIGHWAY_INCLUDE ${hwy_SOURCE_DIR})
      set(LIMBWISE_HIGHWAY_IS_PRIVATE ON)
    endif()
  endif()
endmacro()

# conda-forge's libraries need its own libstdc++.
function(limbwise_use_conda_runtime target)
  if(EXISTS ${LIMBWISE_CONDA_PREFIX}/complete)
    target_link_directories(${target} PRIVATE ${LIMBWISE_CONDA_PREFIX}/lib)
  endif()
endfunction()
