execute_process(COMMAND ${CMAKE_COMMAND} -E env LC_ALL=C ${COMPILER} -std=c++20 -fsyntax-only -I${ROOT}/include
                        -isystem ${HIGHWAY} "-DLIMBWISE_DECLARED=${DECLARED}" ${ROOT}/tests/errors/${SOURCE}
                ERROR_VARIABLE output)
string(REGEX MATCHALL ": error: " errors "${output}")
list(LENGTH errors count)
if(NOT count EQUAL 1 OR NOT output MATCHES ": error: [^\n]*limbwise: [^\n]*${MESSAGE}")
  message(FATAL_ERROR "wanted one error that says \"${MESSAGE}\", but got ${count}:\n${output}")
endif()
