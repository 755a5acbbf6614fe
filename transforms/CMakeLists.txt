import_preferring_static(libyaml yaml-0.1)

file(GLOB_RECURSE catalog_files CONFIGURE_DEPENDS catalog/*.yaml)
set(embedded_catalog ${CMAKE_CURRENT_BINARY_DIR}/embedded_catalog.cpp)
add_custom_command(
  OUTPUT ${embedded_catalog}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/catalog -DOUTPUT=${embedded_catalog}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/catalog/embed.cmake
  DEPENDS ${catalog_files} catalog/embed.cmake
  VERBATIM)

add_library(transforms STATIC ${embedded_catalog})
add_sources_by_folder(transforms *.cpp)
target_include_directories(transforms PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(transforms PUBLIC fmt::fmt-header-only Threads::Threads
                                 PRIVATE libyaml)
