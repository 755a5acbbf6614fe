find_package(GTest REQUIRED)

add_executable(unit_tests)
add_sources_by_folder(unit_tests fuzz/*.cpp support/*.cpp unit/*.cpp)
target_compile_definitions(unit_tests PRIVATE PROJECT_ROOT="${PROJECT_SOURCE_DIR}")
# The tests are quick as they are, and optimising them would double the build time.
target_compile_options(unit_tests PRIVATE -O0)
target_link_libraries(unit_tests PRIVATE transforms libyaml yaml_cpp GTest::gmock_main)
add_test(NAME unit COMMAND unit_tests --gtest_brief=1)

option(BUILD_FUZZER "Build the fuzzer, as scripts/fuzz does" OFF)
if(BUILD_FUZZER)
  add_executable(fuzzer)
  add_sources_by_folder(fuzzer fuzz/*.cpp support/*.cpp)
  target_compile_definitions(fuzzer PRIVATE PROJECT_ROOT="${PROJECT_SOURCE_DIR}")
  # Only the product's coverage is to guide the search.
  target_compile_options(fuzzer PRIVATE -O0 -fno-sanitize=fuzzer-no-link,undefined)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzzer PRIVATE transforms yaml_cpp)
endif()
