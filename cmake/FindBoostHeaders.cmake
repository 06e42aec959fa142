# Boost's headers alone, as some packages ship them, come without a CMake configuration.
find_path(BoostHeaders_INCLUDE_DIR boost/multiprecision/cpp_int.hpp)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(BoostHeaders REQUIRED_VARS BoostHeaders_INCLUDE_DIR)
