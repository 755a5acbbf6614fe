cmake_minimum_required(VERSION 3.22)
# In place of CMake's -O3, which takes longer to build.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -ftree-vectorize -DNDEBUG" CACHE STRING "Flags of release builds")
project(karmada-migrate VERSION 0.2.2 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(BUILD_TESTING "Build the tests" OFF)
option(UNITY "Compile each folder as one unit" ON)
set(EMBED_CATALOG "" CACHE FILEPATH "An embed_catalog that runs on this machine, for a cross build")
# Off in the build that users make, whose newer compilers may warn about more.
string(COMPARE NOTEQUAL "${CMAKE_BUILD_TYPE}" Release is_development)
option(WARNINGS_AS_ERRORS "Stop at compiler warnings" ${is_development})

# Designated initializers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra $<$<BOOL:${WARNINGS_AS_ERRORS}>:-Werror>
                    -Wno-missing-field-initializers)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
  # Bytes past ASCII then compare as they do on amd64 and on macOS.
  add_compile_options(-fsigned-char)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # An optimising GCC 12 sees overlaps in plain string concatenation (GCC bug 105329).
  add_compile_options($<$<CONFIG:Release>:-Wno-restrict>)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(fmt REQUIRED)

# Adds every source below the current folder to `target`. Each folder compiles as one unit, so the
# compiler and the linter read the standard headers once per folder instead of once per file.
function(add_sources_by_folder target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  foreach(source IN LISTS sources)
    get_filename_component(folder ${source} DIRECTORY)
    string(MAKE_C_IDENTIFIER "${target}/${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# Makes `target` stand for a pkg-config module. A module of one library is linked as an archive
# where there is one, because every shared library adds to the start-up time.
function(import_preferring_static target module)
  pkg_check_modules(${target} REQUIRED ${module})
  set(libraries ${${target}_LINK_LIBRARIES})
  if(NOT libraries MATCHES ";")
    find_library(${target}_FILE NAMES lib${${target}_LIBRARIES}.a ${${target}_LIBRARIES}
                 NAMES_PER_DIR HINTS ${${target}_LIBRARY_DIRS} REQUIRED)
    set(libraries ${${target}_FILE})
  endif()
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${${target}_INCLUDE_DIRS})
  target_link_libraries(${target} INTERFACE ${libraries})
endfunction()

add_subdirectory(transforms)
add_subdirectory(cmd)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
