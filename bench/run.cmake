# Each run has a file of its own, which gets its name only when it is whole.
string(TIMESTAMP stamp %Y-%m-%d-%H%M%S)
set(file ${RESULTS}/${stamp}.json)
file(MAKE_DIRECTORY ${RESULTS})
execute_process(COMMAND ${PROGRAM} --benchmark_out=${file}.part COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${file}.part ${file})
message("\nThe results are in ${file}")
