import_preferring_static(libyaml yaml-0.1)
import_preferring_static(yaml_cpp yaml-cpp)
import_preferring_static(re2 re2)
find_package(nlohmann_json REQUIRED)
find_path(utfcpp_FOLDER utf8cpp/utf8.h REQUIRED)
find_path(dtl_FOLDER dtl/dtl.hpp HINTS ${PROJECT_BINARY_DIR}/dtl)
if(NOT dtl_FOLDER)
  message(FATAL_ERROR "dtl is missing. Where no package has it, as on macOS, run:\n"
          "  git clone --branch v1.21 https://github.com/cubicdaiya/dtl ${PROJECT_BINARY_DIR}/dtl")
endif()

add_executable(embed_catalog EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/scripts/embed/catalog.cpp)
set_target_properties(embed_catalog PROPERTIES UNITY_BUILD ${UNITY})
target_compile_options(embed_catalog PRIVATE -O0)
target_link_libraries(embed_catalog PRIVATE yaml_cpp fmt::fmt-header-only)
if(NOT EMBED_CATALOG)
  set(EMBED_CATALOG embed_catalog)
endif()

set(catalog ${CMAKE_CURRENT_SOURCE_DIR}/catalog/data)
file(GLOB_RECURSE catalog_names CONFIGURE_DEPENDS RELATIVE ${catalog} ${catalog}/*.yaml)
list(SORT catalog_names COMPARE NATURAL)
list(TRANSFORM catalog_names PREPEND ${catalog}/ OUTPUT_VARIABLE catalog_files)
set(embedded_catalog ${CMAKE_CURRENT_BINARY_DIR}/embedded_catalog.cpp)
add_custom_command(
  OUTPUT ${embedded_catalog}
  COMMAND ${EMBED_CATALOG} ${embedded_catalog} ${catalog} ${catalog_names}
  DEPENDS ${EMBED_CATALOG} ${catalog_files}
  VERBATIM)

add_library(transforms STATIC ${embedded_catalog})
add_sources_by_folder(transforms *.cpp)
target_include_directories(transforms PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(transforms SYSTEM PUBLIC ${dtl_FOLDER} ${utfcpp_FOLDER})
target_link_libraries(transforms PUBLIC fmt::fmt-header-only Threads::Threads
                                 PRIVATE libyaml re2 nlohmann_json::nlohmann_json)
