# Checks that need a process, or compiler flags, of their own.
function(limbwise_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE limbwise_strict)
  target_include_directories(${name} PRIVATE ..)
endfunction()

if(CMAKE_CROSSCOMPILING)
  return()
endif()

add_test(NAME no_stray_macros COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DROOT=${PROJECT_SOURCE_DIR}
         -DHIGHWAY=${LIMBWISE_HIGHWAY_INCLUDE} -P ${CMAKE_CURRENT_SOURCE_DIR}/no_stray_macros.cmake)

if(TARGET hwy::hwy)
  foreach(place 0 1 2)
    limbwise_program(own_highway_${place} own_highway.cpp)
    target_compile_definitions(own_highway_${place} PRIVATE LIMBWISE_PLACE=${place}
                               "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR)")
    target_link_libraries(own_highway_${place} PRIVATE hwy::hwy)
    limbwise_use_conda_runtime(own_highway_${place})
    add_test(NAME own_highway_${place} COMMAND own_highway_${place})
  endforeach()
  set_target_properties(own_highway_1 own_highway_2 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  foreach(name other_stacks stack_residue stack_overflow first_call_residue fork_hang hidden_library_user)
    limbwise_program(${name} ${name}.cpp)
    add_test(NAME ${name} COMMAND ${name})
  endforeach()
  target_compile_options(first_call_residue PRIVATE -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2)
  target_link_options(first_call_residue PRIVATE LINKER:-z,lazy)

  add_library(hidden_library SHARED hidden_library.cpp)
  target_include_directories(hidden_library PUBLIC ..)
  target_link_libraries(hidden_library PUBLIC limbwise_strict)
  target_link_libraries(hidden_library_user PRIVATE hidden_library)
  set_target_properties(hidden_library hidden_library_user PROPERTIES CXX_VISIBILITY_PRESET hidden)

  limbwise_program(composite_prime composite_prime.cpp)
  add_test(NAME composite_prime COMMAND composite_prime)
  set_tests_properties(composite_prime PROPERTIES PASS_REGULAR_EXPRESSION "601 bits.*is not prime.*aborted"
                       FAIL_REGULAR_EXPRESSION computed)
endif()

# For clang-tidy alone: tests/adoption builds it.
add_library(light_user OBJECT EXCLUDE_FROM_ALL ../adoption/light_user.cpp)
target_link_libraries(light_user PRIVATE limbwise_strict)

limbwise_program(no_randomness no_randomness.cpp)
add_test(NAME no_randomness COMMAND no_randomness)
set_tests_properties(no_randomness PROPERTIES
                     PASS_REGULAR_EXPRESSION "try_generate gave no key.*random source failed.*aborted")

limbwise_program(misuse misuse.cpp)
add_test(NAME unseen_refusal COMMAND misuse)
add_test(NAME shared_operand COMMAND misuse twice)
set_tests_properties(shared_operand PROPERTIES PASS_REGULAR_EXPRESSION "got twice.*aborted")
set_tests_properties(unseen_refusal PROPERTIES PASS_REGULAR_EXPRESSION "differ in length.*aborted")

limbwise_program(freed_storage freed_storage.cpp)
add_test(NAME freed_storage COMMAND freed_storage)

find_program(GP gp)
if(GP)
  set(scripts ${PROJECT_SOURCE_DIR}/examples/find_curve.gp ${CMAKE_CURRENT_SOURCE_DIR}/find_curves.gp)
  add_custom_command(OUTPUT found_curves.inc COMMAND ${GP} -qf ${scripts} < /dev/null > found_curves.inc
                     DEPENDS ${scripts})
  limbwise_program(found_curves found_curves.cpp found_curves.inc)
  target_include_directories(found_curves PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME found_curves COMMAND found_curves)
  limbwise_mark_slow(found_curves)
else()
  message(STATUS "limbwise: without PARI/GP, the search for curves is not tested")
endif()

if(VALGRIND AND VALGRIND_INCLUDE)
  limbwise_program(taint_csidh taint_csidh.cpp)
  target_include_directories(taint_csidh SYSTEM PRIVATE ${VALGRIND_INCLUDE})
  add_test(NAME taint_csidh COMMAND ${VALGRIND} -q --error-exitcode=1 $<TARGET_FILE:taint_csidh>)
else()
  message(STATUS "limbwise: without valgrind, the secret-taint tests are left out")
endif()
