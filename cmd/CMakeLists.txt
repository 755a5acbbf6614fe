include(GNUInstallDirs)

find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(libgit2 REQUIRED IMPORTED_TARGET libgit2)
import_preferring_static(yaml_cpp yaml-cpp)
import_preferring_static(zlib zlib)

add_library(cmd OBJECT)
add_sources_by_folder(cmd *.cpp)
target_compile_definitions(cmd PRIVATE PROGRAM_VERSION="${PROJECT_VERSION}")
target_include_directories(cmd SYSTEM PRIVATE ${libgit2_INCLUDE_DIRS})
target_link_libraries(cmd PUBLIC transforms yaml_cpp zlib
                          PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

set(program kubectl-karmada_migrate)
add_executable(${program})
target_link_libraries(${program} PRIVATE cmd PkgConfig::libgit2)

install(TARGETS ${program})
foreach(name kubectl-karmada-migrate kubectl_complete-karmada_migrate
             kubectl_complete-karmada-migrate)
  file(CREATE_LINK ${program} ${CMAKE_CURRENT_BINARY_DIR}/${name} SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} TYPE BIN)
endforeach()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Loading the C++ library would take longer than checking a small file.
  target_link_options(${program} PRIVATE -static-libstdc++ -static-libgcc)

  # What scripts/package ships. Debian has no static GSSAPI, which libgit2 needs only to log in to
  # servers. The program never does that, so those symbols lead to abort().
  set(gssapi GSS_C_NT_HOSTBASED_SERVICE gss_delete_sec_context gss_display_status gss_import_name
             gss_indicate_mechs gss_init_sec_context gss_release_buffer gss_release_name
             gss_release_oid_set)
  list(TRANSFORM gssapi REPLACE ".+" "LINKER:--defsym=\\0=abort")
  add_executable(static_program EXCLUDE_FROM_ALL)
  target_link_libraries(static_program PRIVATE cmd ${libgit2_STATIC_LDFLAGS} crypto)
  target_link_options(static_program PRIVATE -static -s ${gssapi})
endif()
