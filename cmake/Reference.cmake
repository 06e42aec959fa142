# The target `reference`: pages of HTML from the headers' /// comments.
find_package(Doxygen QUIET)
if(NOT DOXYGEN_FOUND)
  add_custom_target(reference COMMAND ${CMAKE_COMMAND} -E echo "limbwise: install Doxygen and Python, and configure again"
                    COMMAND ${CMAKE_COMMAND} -E false VERBATIM)
  return()
endif()
set(DOXYGEN_HTML_OUTPUT reference)
set(DOXYGEN_USE_MDFILE_AS_MAINPAGE ${PROJECT_SOURCE_DIR}/docs/reference.md)
set(DOXYGEN_STRIP_FROM_PATH ${PROJECT_SOURCE_DIR}/include)
set(DOXYGEN_STRIP_FROM_INC_PATH ${PROJECT_SOURCE_DIR}/include)
set(DOXYGEN_FILTER_PATTERNS "*.hpp=python3 cmake/public_api.py")
set(DOXYGEN_PREDEFINED LIMBWISE_INLINE= LIMBWISE_HOT=)
foreach(switch MACRO_EXPANSION EXPAND_ONLY_PREDEF EXTRACT_ALL HIDE_SCOPE_NAMES
        INLINE_INHERITED_MEMB JAVADOC_AUTOBRIEF QUIET WARN_AS_ERROR)
  set(DOXYGEN_${switch} YES)
endforeach()
foreach(switch WARN_IF_UNDOCUMENTED HAVE_DOT SHOW_FILES SHOW_INCLUDE_FILES SHOW_USED_FILES SORT_MEMBER_DOCS)
  set(DOXYGEN_${switch} NO)
endforeach()
doxygen_add_docs(reference ${PROJECT_SOURCE_DIR}/include ${DOXYGEN_USE_MDFILE_AS_MAINPAGE}
                 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
