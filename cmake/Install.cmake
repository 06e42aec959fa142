# The headers, the files for find_package and pkg-config, and the source archive.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(config_dir ${CMAKE_INSTALL_DATADIR}/cmake/limbwise)
set(pc_dir ${CMAKE_INSTALL_DATADIR}/pkgconfig)
set(private_highway ${CMAKE_INSTALL_INCLUDEDIR}/limbwise-highway)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
install(TARGETS limbwise EXPORT limbwise INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT limbwise NAMESPACE limbwise:: FILE limbwiseTargets.cmake DESTINATION ${config_dir})

set(pc_requires "libhwy >= 1.2")
set(pc_highway "")
if(LIMBWISE_HIGHWAY_IS_PRIVATE)
  # In a folder of its own, so that it overwrites no other Highway.
  install(DIRECTORY ${LIMBWISE_HIGHWAY_INCLUDE}/hwy/ DESTINATION ${private_highway}/hwy FILES_MATCHING PATTERN *.h)
  set(pc_requires "")
  set(pc_highway [[ -isystem ${includedir}/limbwise-highway]])
endif()
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/limbwise.pc.in limbwise.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/limbwise.pc DESTINATION ${pc_dir})

configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/limbwiseConfig.cmake.in limbwiseConfig.cmake
                              INSTALL_DESTINATION ${config_dir} PATH_VARS private_highway)
# Before 1.0, a minor release may break programs.
write_basic_package_version_file(limbwiseConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/limbwiseConfig.cmake ${PROJECT_BINARY_DIR}/limbwiseConfigVersion.cmake
        DESTINATION ${config_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_PACKAGE_FILE_NAME limbwise-${PROJECT_VERSION})
  string(REGEX REPLACE "[][+.*?()^$|]" "\\\\\\0" source_pattern ${PROJECT_SOURCE_DIR})
  string(REGEX REPLACE "[][+.*?()^$|]" "\\\\\\0" build_pattern ${PROJECT_BINARY_DIR})
  set(CPACK_SOURCE_IGNORE_FILES "^${source_pattern}/(build|\\.git|\\.[a-z]+_cache)(/|$)" "^${build_pattern}/" /__pycache__/)
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
