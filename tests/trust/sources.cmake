# The operations on secrets, and what runs one. The timing test in bench/ takes them too.
include_guard(GLOBAL)
set(sources trial machine operations/keys operations/signatures operations/curves operations/fields
    operations/integers operations/planted)
list(TRANSFORM sources REPLACE ".+" "${CMAKE_CURRENT_LIST_DIR}/\\0.cpp")
add_library(secret_operations OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(secret_operations PUBLIC ${CMAKE_CURRENT_LIST_DIR}/..)
target_link_libraries(secret_operations PUBLIC limbwise_strict)
