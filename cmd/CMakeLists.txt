include(CheckCXXSourceCompiles)
include(GNUInstallDirs)

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(libgit2 REQUIRED IMPORTED_TARGET libgit2)
import_preferring_static(zlib zlib)

add_library(cmd OBJECT)
add_sources_by_folder(cmd *.cpp)
# Only libgit2's archives need the stubs.
set(gssapi_stubs ${CMAKE_CURRENT_SOURCE_DIR}/git/gssapi_stubs.cpp)
get_target_property(sources cmd SOURCES)
list(FILTER sources EXCLUDE REGEX gssapi_stubs)
set_target_properties(cmd PROPERTIES SOURCES "${sources}")
target_compile_definitions(cmd PRIVATE PROGRAM_VERSION="${PROJECT_VERSION}")
target_include_directories(cmd SYSTEM PRIVATE ${libgit2_INCLUDE_DIRS})
target_link_libraries(cmd PUBLIC transforms yaml_cpp zlib
                          PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

# libyaml allocates for every scalar, and a fifth of a large run goes to the system's allocator.
# Sanitizers bring their own. jemalloc is built for one page size, and arm64 kernels have several.
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_SYSTEM_NAME STREQUAL "Linux"
   AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  find_library(jemalloc_FILE NAMES libjemalloc_pic.a libjemalloc.a)
  if(jemalloc_FILE)
    target_link_libraries(cmd PUBLIC ${jemalloc_FILE} ${CMAKE_DL_LIBS} m)
    target_link_options(cmd PUBLIC -Wl,--undefined=malloc)
  endif()
endif()

# Loading libgit2's twenty shared libraries takes as long as checking a small file, so its archives
# are linked wherever they are complete.
set(git_archives ${libgit2_STATIC_LDFLAGS} -lcrypto)
list(REMOVE_ITEM git_archives -ldl -lm -lpthread -lrt)
set(CMAKE_REQUIRED_INCLUDES ${CMAKE_CURRENT_SOURCE_DIR} ${libgit2_INCLUDE_DIRS})
set(CMAKE_REQUIRED_LIBRARIES -Wl,-Bstatic ${git_archives} -Wl,-Bdynamic)
check_cxx_source_compiles([[
  #include <git2.h>
  #include "git/gssapi_stubs.cpp"
  int main() { return git_libgit2_init(); }]] LIBGIT2_LINKS_STATICALLY)

set(program kubectl-karmada_migrate)
add_executable(${program})
if(LIBGIT2_LINKS_STATICALLY)
  target_sources(${program} PRIVATE ${gssapi_stubs})
  target_link_libraries(${program} PRIVATE cmd ${CMAKE_REQUIRED_LIBRARIES})
  target_link_options(${program} PRIVATE -static-libstdc++ -static-libgcc)
else()
  target_link_libraries(${program} PRIVATE cmd PkgConfig::libgit2)
endif()

# What scripts/package ships.
add_executable(static_program EXCLUDE_FROM_ALL ${gssapi_stubs})
target_link_libraries(static_program PRIVATE cmd ${git_archives})
target_link_options(static_program PRIVATE -static -s)

install(TARGETS ${program})
foreach(name kubectl-karmada-migrate kubectl_complete-karmada_migrate
             kubectl_complete-karmada-migrate)
  file(CREATE_LINK ${program} ${CMAKE_CURRENT_BINARY_DIR}/${name} SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} TYPE BIN)
endforeach()
