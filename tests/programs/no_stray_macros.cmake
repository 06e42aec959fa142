# The public headers leave Highway's macros as they found them, and define none but those of core/linkage.hpp.
file(GLOB headers ${ROOT}/include/limbwise/*.hpp)
list(TRANSFORM headers PREPEND -include)

function(preprocess variable)
  execute_process(COMMAND ${COMPILER} -std=c++20 -O2 -E -I${ROOT}/include -isystem ${HIGHWAY} ${ARGN} -x c++ /dev/null
                  OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE "[][;\\]" "_" text "${text}")
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

preprocess(alone -dM -includehwy/highway.h)
preprocess(with_limbwise -dM -includehwy/highway.h ${headers})
foreach(text alone with_limbwise)
  string(REGEX MATCHALL "#define (LIMBWISE|HWY|N)_[^\n]*" ${text} "${${text}}")
endforeach()
set(stray ${with_limbwise})
list(REMOVE_ITEM stray ${alone})
list(FILTER stray EXCLUDE REGEX "^#define (HWY_|LIMBWISE_(INLINE|HOT|HOT_CALL|FLAT|DECLASSIFY|PROCESS_WIDE|POSIX)[ (])")
list(REMOVE_ITEM alone ${with_limbwise})
# Highway defines these anew for each target, for its own declarations.
list(FILTER alone EXCLUDE REGEX "^#define HWY_(IF|X86)_")
if(stray OR alone)
  list(JOIN stray "\n" stray)
  list(JOIN alone "\n" alone)
  message(FATAL_ERROR "defined:\n${stray}\nlost:\n${alone}")
endif()
