set(properties formulas.cpp decoding.cpp verification.cpp parser.cpp)
limbwise_catch_test(property_tests seeded_test.cpp ${properties} $<TARGET_OBJECTS:signature_calls>)

if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_executable(fuzz EXCLUDE_FROM_ALL fuzz.cpp ${properties} ../support/oracle.cpp ../support/edwards_oracle.cpp
                 ../support/signature_calls.cpp)
  target_include_directories(fuzz PRIVATE ..)
  target_include_directories(fuzz SYSTEM PRIVATE ${BoostHeaders_INCLUDE_DIR})
  target_link_libraries(fuzz PRIVATE limbwise_strict)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(fuzz PRIVATE -O1 ${sanitizers})
  target_link_options(fuzz PRIVATE ${sanitizers})
  set_target_properties(fuzz PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
