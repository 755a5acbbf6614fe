find_package(GTest REQUIRED)
find_package(yaml-cpp REQUIRED)

add_executable(unit_tests)
add_sources_by_folder(unit_tests support/*.cpp unit/*.cpp)
target_compile_definitions(unit_tests PRIVATE PROJECT_ROOT="${PROJECT_SOURCE_DIR}")
# The tests are quick as they are, and optimising them would double the build time.
target_compile_options(unit_tests PRIVATE -O0)
target_link_libraries(unit_tests PRIVATE transforms yaml-cpp GTest::gmock_main)
add_test(NAME unit COMMAND unit_tests --gtest_brief=1)
