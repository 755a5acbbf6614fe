// Runs at build time: embed OUTPUT FOLDER NAME...
// Writes the definition of built_in_files(), with each catalog file turned into JSON, which loads
// five times as fast as YAML. Every entry stays on its line, so a mistake is reported where it is.

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <fstream>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

namespace {

class JsonWriter {
 public:
  void write(const YAML::Node& node) {
    if (node.IsNull() || node.IsScalar()) {
      write_scalar(node, node.IsScalar() && !is_typed(node));
      return;
    }
    text += node.IsMap() ? '{' : '[';
    const char* separator = "";
    for (const auto& entry : node) {
      text += std::exchange(separator, ",");
      if (node.IsMap()) {
        write_scalar(entry.first, true);
        text += ':';
      }
      write(node.IsMap() ? entry.second : YAML::Node(entry));
    }
    text += node.IsMap() ? '}' : ']';
  }

  std::string text;

 private:
  /// Steps write a plain boolean or integer without quotes.
  static bool is_typed(const YAML::Node& scalar) {
    const std::string& value = scalar.Scalar();
    return scalar.Tag() == "?" && (value == "true" || value == "false" ||
                                   value.find_first_not_of("0123456789") == std::string::npos);
  }

  void write_scalar(const YAML::Node& scalar, bool is_string) {
    for (; line_ < scalar.Mark().line; ++line_) text += '\n';
    if (!is_string) {
      text += scalar.IsNull() ? "null" : scalar.Scalar();
      return;
    }
    text += '"';
    for (const char c : scalar.Scalar()) {
      if (c == '"' || c == '\\') text += '\\';
      text += c >= 0 && c < ' ' ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string(1, c);
    }
    text += '"';
  }

  int line_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  std::string entries;
  for (auto name = words.begin() + 2; name != words.end(); ++name) {
    try {
      JsonWriter json;
      json.write(YAML::LoadFile(words[1] + '/' + *name));
      entries += fmt::format("{{\"{}\", R\"catalog({})catalog\"}},\n", *name, json.text);
    } catch (const std::exception& error) {
      std::cerr << *name << ": " << error.what() << '\n';
      return 1;
    }
  }
  std::ofstream(words[0]) << "#include \"transforms/catalog/catalog.hpp\"\n"
                          << "std::vector<migrate::CatalogFile> migrate::built_in_files() {\n"
                          << "return {\n"
                          << entries << "};\n}\n";
}
