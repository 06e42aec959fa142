# With this build's compiler and flags. matrix.py tries others.
include(sources.cmake)
add_executable(trust main.cpp result_checks.cpp secrecy_checks.cpp stack_checks.cpp operations/public_data.cpp)
find_package(Threads REQUIRED)
target_link_libraries(trust PRIVATE secret_operations Threads::Threads)
add_test(NAME trust COMMAND trust threads results float_states stack residue)
add_test(NAME trust_buffers COMMAND trust buffers)
if(VALGRIND AND VALGRIND_INCLUDE AND CMAKE_SYSTEM_PROCESSOR MATCHES x86_64)
  add_test(NAME trust_taint COMMAND ${VALGRIND} -q --soname-synonyms=somalloc=nouserintercepts $<TARGET_FILE:trust> taint)
endif()

# For clang-tidy alone.
file(GLOB drawn_operations CONFIGURE_DEPENDS operations/drawn_*.cpp)
add_library(trust_others OBJECT EXCLUDE_FROM_ALL operations/floats.cpp operations/largest.cpp
            operations/variants.cpp ${drawn_operations} qemu_trace.cpp)
target_include_directories(trust_others PRIVATE ..)
target_link_libraries(trust_others PRIVATE limbwise_strict)
