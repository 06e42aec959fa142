# Each bad declaration must give exactly one compile error, with the right words in it.
function(limbwise_compile_error name field message)
  add_test(NAME error_${name}
           COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DHIGHWAY=${LIMBWISE_HIGHWAY_INCLUDE}
                   -DROOT=${PROJECT_SOURCE_DIR} "-DFIELD=${field}" "-DMESSAGE=${message}"
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/one_error.cmake)
endfunction()

set(p [[Prime<"2^255 - 19">]])
limbwise_compile_error(missing_number [[Prime<"2^255 -">]] "malformed expression: a number is missing. Write decimal")
limbwise_compile_error(stray_character [[Prime<"2^255 / 19">]] "malformed expression: unexpected character. Write")
limbwise_compile_error(open_bracket [[Prime<"(2^255 - 19">]] "a bracket is not closed")
limbwise_compile_error(even [[Prime<"2^255 - 18">]] "the prime is even. Use an odd prime")
limbwise_compile_error(even_with_limbs [[Prime<"2^255 - 18">, Representation<5, 51>]] "the prime is even")
limbwise_compile_error(composite [[Prime<"2^257 - 1">]] "this number is not prime")
limbwise_compile_error(huge [[Prime<"2^2^40 - 1">]] "too large. Use one of at most 4096 bits")
limbwise_compile_error(printed_composite [[Prime<"2^384 - 183">]] "this number is not prime")
limbwise_compile_error(long_composite [[Prime<"2^4095 - 1">]] "this number is not prime")
limbwise_compile_error(long [[Prime<"2^4253 - 1">]] "too large. Use one of at most 4096 bits")
limbwise_compile_error(method [[Prime<"2^3217 - 1">, AutomaticLimbs<Method{.product = Product::adk}>]] "Leave the method out")
limbwise_compile_error(no_limbs "${p}, Representation<0, 51>" "Use 1 to 48 limbs")
limbwise_compile_error(radix "${p}, Representation<5, Radix{51, 0}>" "the radix is not usable")
limbwise_compile_error(few_limbs "${p}, Representation<9, 25.5>" "too few limbs. Limbs times radix must reach")
limbwise_compile_error(many_limbs "${p}, Representation<6, 51>" "too many limbs")
limbwise_compile_error(blocks "${p}, Representation<10, 25.5, Method{.blocks = 2}>" "equal Karatsuba blocks")
limbwise_compile_error(overflow "${p}, Representation<4, 64>" "could overflow on every multiplier. Use more limbs")
