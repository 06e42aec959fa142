foreach(example key_agreement signatures own_prime own_ladder own_curve csidh)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE limbwise_strict)
endforeach()

add_custom_target(run_demo COMMAND key_agreement USES_TERMINAL)
