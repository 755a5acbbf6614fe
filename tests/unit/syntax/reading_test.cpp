#include <gmock/gmock.h>

#include <fmt/format.h>

#include "transforms/core/text.hpp"
#include "transforms/syntax/language.hpp"
#include "transforms/syntax/parse.hpp"
#include "transforms/syntax/prose.hpp"
#include "transforms/syntax/tree/yaml_scalar.hpp"
#include "transforms/views/files/invocation.hpp"

namespace migrate::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

/// The error of the innermost region that has one.
std::string error_in(const std::string& path, const std::string& text) {
  Source source(File{path, text});
  parse(source);
  std::string error;
  for (const Region& region : source.regions()) {
    if (region.error) error = region.error->what();
  }
  return error;
}

std::vector<std::string> programs_in(const std::string& path, const std::string& text) {
  Source source(File{path, text});
  parse(source);
  std::vector<std::string> programs;
  for (const Invocation& invocation : find_invocations(source)) {
    programs.push_back(invocation.program);
  }
  return programs;
}

bool is_word_prose(const std::string& path, const std::string& text) {
  Source source(File{path, text});
  parse(source);
  return is_prose(source, text.find("WORD"));
}

TEST(Nodes, GiveKeysAndValuesHoweverTheyAreSpelled) {
  Source source(File{"a.yaml", R"(plain: &x one
"quoted": 'two'
'it''s': "a\tb"
"\x41": *x
"": ""
? |
  long
: !!str
list: [a]
)"});
  std::vector<std::string> entries;
  for (const Node& entry : parse(source).root()) {
    entries.push_back(std::string(entry.key()) + '=' + std::string(entry.value()));
  }
  EXPECT_THAT(entries,
              ElementsAre("plain=one", "quoted=two", "it's=a\tb", "A=x", "=", "long\n=", "list="));
}

TEST(Nodes, AnAliasMeansTheAnchorThatStartsLast) {
  Source source(File{"a.yaml", "a: &x old\nb: *x\nc: &x {d: &x inner}\ne: *x\n"});
  const Node& root = parse(source).root();
  EXPECT_EQ(root["b"].text(), "old");
  EXPECT_EQ(root["e"].text(), "inner");
  EXPECT_THAT(error_in("a.yaml", "a: &x old\nb: &x [*x]\n"), HasSubstr("undefined alias"));
}

TEST(Scalars, APrefixAloneMakesNoNumber) {
  for (const char* text : {"0x1F", "0X1f", "-0o17", "0b1_0", "0", "07"}) {
    EXPECT_TRUE(reads_as_non_string(text)) << text;
  }
  for (const char* text : {"0xproject", "0o one", "0bin"}) {
    EXPECT_FALSE(reads_as_non_string(text)) << text;
  }
}

TEST(Language, GoesByNameThenByText) {
  EXPECT_EQ(language_of_file("a/b.YML.j2", ""), Language::Yaml);
  EXPECT_EQ(language_of_file("Dockerfile.dev", ""), Language::Dockerfile);
  EXPECT_EQ(language_of_file("GNUmakefile", ""), Language::Make);
  EXPECT_EQ(language_of_file("run", "#!/usr/bin/env bash\n"), Language::Shell);
  EXPECT_EQ(language_of_file("run", "#! /bin/sh\n[ \"$a\" ] || exit\n"), Language::Shell);
  EXPECT_EQ(language_of_file("run", "[ \"$a\" ] || exit\n"), Language::Shell);
  EXPECT_EQ(language_of_file("run", "#!/usr/bin/python3\n"), Language::Text);
  EXPECT_EQ(language_of_file("a.txt", "# c\n{{- if .a }}\nkind: A\n"), Language::Yaml);
  EXPECT_EQ(language_of_file("a.conf", "[Unit]\n[Service]\nExecStart=/a\n"), Language::Systemd);
  EXPECT_EQ(language_of_file("a.dat", "[\n  {}\n]"), Language::Json);
  EXPECT_EQ(language_of_file("README", "Some words.\n"), Language::Text);
}

TEST(Shell, FindsCommandsWhereverTheyRun) {
  EXPECT_THAT(programs_in("a.sh", "if sudo -u x A=1 ./bin/a; then b | c; fi"),
              ElementsAre("a", "b", "c", "fi"));
  EXPECT_THAT(programs_in("a.sh", "x=$(case $1 in p) a;; esac)\nb \"`c`\""),
              testing::IsSupersetOf({"a", "b", "c"}));
  EXPECT_THAT(programs_in("a.sh", "a <<'E'\nit's text\nE\nb # it's\n"), ElementsAre("a", "b"));
  EXPECT_THAT(programs_in("a.sh", "docker exec -it node a"), ElementsAre("docker", "a"));
  EXPECT_THAT(programs_in("Dockerfile", "FROM x\nRUN <<E\na\nE\nENTRYPOINT [\"b\"]\n"),
              ElementsAre("a", "b"));
}

TEST(Prose, IsCommentsAndTextForPeople) {
  EXPECT_TRUE(is_word_prose("a.yaml", "a: 1 # WORD\nb: 2\n"));
  EXPECT_TRUE(is_word_prose("a.yaml", "description: a WORD\n"));
  EXPECT_TRUE(is_word_prose("a.yaml", "{{/* WORD */}}\na: {{ .a }}\n"));
  EXPECT_TRUE(is_word_prose("a.yaml", "run: |\n  a # WORD\n"));
  EXPECT_TRUE(is_word_prose("a.yaml", "a: | # WORD\n  text\n"));
  EXPECT_TRUE(is_word_prose("a.sh", "echo 'no WORD'\n"));
  EXPECT_TRUE(is_word_prose("a.md", "A WORD.\n"));
  EXPECT_TRUE(is_word_prose("a.go", "// WORD\n"));
}

TEST(Prose, IsNotCodeOrData) {
  EXPECT_FALSE(is_word_prose("a.yaml", "a: 'x # WORD'\n"));
  EXPECT_FALSE(is_word_prose("a.yaml", "WORD: 1\n"));
  EXPECT_FALSE(is_word_prose("a.yaml", "a: {{ .a }}\n{{ include \"WORD\" . }}\n"));
  EXPECT_FALSE(is_word_prose("a.yaml", "a: {{ .a }}\n{{ .Files.Glob \"WORD/*\" }}\n"));
  EXPECT_FALSE(is_word_prose("a.yaml", "a: [WORD\n"));
  EXPECT_FALSE(is_word_prose("a.sh", "a --WORD\n"));
  EXPECT_FALSE(is_word_prose("a.sh", "echo 'kind: WORD' | kubectl apply -f -\n"));
  EXPECT_FALSE(is_word_prose("a.sh", "echo \"--WORD\" >>flags\n"));
  EXPECT_FALSE(is_word_prose("a.md", "```sh\na --WORD\n```\n"));
}

TEST(Templates, ParseInTheirUsualForms) {
  for (const char* text : {
           "{{- $a := .b -}}\n{{- range .c }}\n---\na: {{ . }}\n{{- end }}\n",
           "a: {{ if .b }}1{{ else }}2{{ end }}\n{{ .k }}: \"{{ include \"x\" . }}\"\n",
           "a:\n  {{- if .b }}\n  - x\n  {{- else }}\n  k: v\n  {{- end }}\n",
           "a: |-\n{{ .b | indent 2 }}\nc: {{ printf \"%s: }}\"\n  .d }}\n",
           "a: [{{ range .b }}\"{{ . }}\", {{ end }}]\n",
           "{% for a in b %}\n- {{ a }}: {{ a | to_json }}\n{% endfor %}\n",
           "{{ print \"a: \" | nindent 0 }} |-\n  {{- include \"b\" . | nindent 2 }}\nc: d\n",
           "a:\n${MORE}\nb: {c: ${D:=\"\"}}\n",
       }) {
    EXPECT_EQ(error_in("a.yaml", text), "") << text;
  }
}

TEST(Templates, MarkWhatTheyWriteInto) {
  Source source(File{"a.yaml",
                     "a:\n  {{- x | nindent 2 }}\nb:\n  k: 1\n{{ x | indent 2 }}\n"
                     "c: 1\n---\n{{ x }}\n---\nd: 1\n{{ x | indent 0 }}\n"});
  const Region& region = parse(source);
  EXPECT_TRUE(region.root()["a"].template_filled);
  EXPECT_TRUE(region.root()["b"].template_filled);
  EXPECT_TRUE(region.root().at("b.k").is_literal());
  EXPECT_FALSE(region.root().template_filled || region.root().maybe_template_filled);
  EXPECT_TRUE(region.roots.back()->template_filled);
}

TEST(Limits, NestingIsRefusedByName) {
  const std::size_t past = limits::kNesting + 2;
  const auto lists = [](std::size_t depth) { return repeated("[", depth) + repeated("]", depth); };
  for (const char* path : {"a.yaml", "a.json"}) {
    EXPECT_EQ(error_in(path, lists(limits::kNesting)), "");
    EXPECT_THAT(error_in(path, lists(past)), HasSubstr("limit of 200"));
  }
  EXPECT_THAT(error_in("a.sh", repeated("$(", past)), HasSubstr("limit of 200"));
  EXPECT_THAT(error_in("a.tf", "a = " + lists(past)), HasSubstr("limit of 200"));
}

TEST(Limits, AliasExpansionAddsUpOverDocuments) {
  std::string document = "---\na0: &a0 [x, x, x, x, x, x, x, x, x]\n";
  for (int i = 1; i < 5; ++i) {
    document += fmt::format("a{0}: &a{0} [{1}, {1}, {1}, {1}, {1}, {1}, {1}, {1}]\n", i,
                            fmt::format("*a{}", i - 1));
  }
  std::string stream;
  for (int i = 0; i < 40; ++i) stream += document;
  Source one(File{"a.yaml", document});
  Source many(File{"a.yaml", stream});
  EXPECT_FALSE(parse(one).error);
  EXPECT_TRUE(parse(many).error && many.regions().front().error->past_limit);
}

TEST(Limits, AliasExpansionIsRefusedByName) {
  std::string text = "a: &a x\n";
  for (int level = 0; level < 4; ++level) {
    text += "b: &b [" + repeated("*a,", 10) + "]\na: &a [" + repeated("*b,", 10) + "]\n";
  }
  EXPECT_THAT(error_in("a.yaml", text), HasSubstr("limit of 1000000"));
}

TEST(Limits, EmbeddingIsRefusedByName) {
  std::string text = "a: b\n";
  for (std::size_t level = 0; level < limits::kEmbedding; ++level) {
    text = "a: |\n " + replace_all(text, "\n", "\n ");
  }
  EXPECT_EQ(error_in("a.yaml", text), "");
  EXPECT_THAT(error_in("a.yaml", "a: |\n " + replace_all(text, "\n", "\n ")),
              HasSubstr("limit of 8"));
}

}  // namespace
}  // namespace migrate::test
