# Writes every YAML file below FOLDER into OUTPUT, as the definition of built_in_files().
file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*.yaml)
list(SORT names COMPARE NATURAL)
set(entries "")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} text)
  string(APPEND entries "      {\"${name}\", R\"catalog(${text})catalog\"},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"transforms/catalog/catalog.hpp\"

std::vector<migrate::CatalogFile> migrate::built_in_files() {
  return {
${entries}  };
}
")
