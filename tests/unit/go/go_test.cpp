#include <gmock/gmock.h>

#include "tests/support/trial.hpp"
#include "transforms/catalog/params.hpp"
#include "transforms/views/go/code.hpp"

namespace migrate::test {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

const std::string kOldImport = "import \"sigs.k8s.io/cluster-api/api/v1alpha4\"\n";

std::string migrated_go(const std::string& text) {
  return Trial({{"a.go", text}}).result().at("a.go");
}

TEST(GoTokens, StringsRunesAndCommentsHideBrackets) {
  const go::Tokens tokens("f(\"a\\\")\", ')', `)\n`) /* ( */ // (\nx := 1.");
  std::vector<std::string_view> texts;
  for (std::size_t i = 0; i < tokens.size(); ++i) texts.push_back(tokens[i]);
  EXPECT_THAT(texts,
              ElementsAre("f", "(", "\"a\\\")\"", ",", "')'", ",", "`)\n`", ")", "x", ":=", "1."));
  EXPECT_EQ(tokens.partner(1), 7U);
  EXPECT_TRUE(tokens.ends_statement(7));
  EXPECT_EQ(tokens.comments().size(), 2U);
}

TEST(GoTokens, RefusesWhatIsNotClosed) {
  for (const char* text : {"(", ")", "(]", "\"a\n\"", "\"a\\", "`a", "/* a"}) {
    EXPECT_FALSE(go::Code::read(text)) << text;
  }
}

TEST(GoCode, NamesDeclaredForThePackage) {
  const go::Code code(
      "package p\nvar a, b = x.y, z.w\nconst (\n\tc = iota\n\td\n)\ntype e struct{ field int }\n"
      "func f(parameter int) { local := 1 }\nfunc (r e) method() {}\n");
  EXPECT_THAT(code.declared_names(), UnorderedElementsAre("a", "b", "c", "d", "e", "f"));
}

TEST(GoUpgrade, EveryPrefixOfAFileIsSafeToMigrate) {
  const std::string text =
      "package a\nimport (\n\t\"sigs.k8s.io/cluster-api/api/v1alpha4\" // a\n\n"
      "\t\"sigs.k8s.io/cluster-api/util/conversion\"\n)\n"
      "var m = T{\n\tv1alpha4.MachineNodeNameIndex: conversion.ConvertReferenceAPIContract(a, b, "
      "c, d), // b\n}\n";
  for (std::size_t size = text.find("\" //"); size <= text.size(); ++size) {
    const std::string once = migrated_go(text.substr(0, size));
    EXPECT_EQ(migrated_go(once), once);
  }
}

TEST(GoUpgrade, ImportsThatShareALineStayValid) {
  EXPECT_EQ(
      migrated_go("package a; import (\"os\"; \"sigs.k8s.io/cluster-api/util\"); var a, b = "
                  "util.IsPaused, util.Min"),
      "package a; import (\"os\"; \"sigs.k8s.io/cluster-api/util\"; "
      "\"sigs.k8s.io/cluster-api/util/annotations\"); var a, b = annotations.IsPaused, util.Min");
}

TEST(GoUpgrade, ASwappedImportKeepsWhatStandsAroundIt) {
  for (const std::string tail : {" // why", " /* why */", " /* why\n not */"}) {
    EXPECT_EQ(migrated_go("import\"sigs.k8s.io/cluster-api/controllers/external\"" + tail +
                          "\nvar a = external.TemplateSuffix"),
              "import clusterv1 \"sigs.k8s.io/cluster-api/api/v1beta1\"" + tail +
                  "\nvar a = clusterv1.TemplateSuffix");
  }
}

TEST(GoUpgrade, AModuleIsOneChange) {
  const Trial trial({{"go.mod", "module a\nrequire sigs.k8s.io/cluster-api v0.4.8\n"},
                     {"a.go", "package a\n" + kOldImport},
                     {"b/b.go", "package b\n" + kOldImport},
                     {"c/go.mod", "module c\n"},
                     {"c/c.go", "package c\n" + kOldImport}});
  ASSERT_EQ(trial.migration().changes().size(), 2U) << trial.log();
  EXPECT_EQ(trial.migration().rewrites({0}).size(), 3U);
}

TEST(GoRules, MistakesAreRefused) {
  for (const std::string rule :
       {"go-upgrade, with: {module: m, symbols: [{from: nodot, to: p.B}]}",
        "go-upgrade, with: {module: m, symbols: [{from: p.A, to: p.B, drop_arguments: {2: [2]}}]}",
        "go-upgrade, with: {module: m, require: {m: latest}}",
        "go-use, with: {module: m, uses: [{package: p, symbol: A, member: B, say: s}]}",
        "go-use, with: {module: m, uses: [{package: p, code: '... A', say: s}]}",
        "go-rbac-marker, with: {risk: r}", "provider-check, with: {check: tool-version}",
        "word, with: {words: [], say: s}", "word, with: {words: w, say: s, used_as: taint}",
        "word, with: {words: w, say: s, becomes: v, kept_by: flag}"}) {
    const std::string text =
        "format: 1\nproduct: capi\nrelease: v1.0\nrules:\n"
        "  - {id: own, title: t, why: w, action: a, shape: " +
        rule + "}\n";
    Catalog catalog;
    catalog.add({"own.yaml", text});
    EXPECT_THROW(Trial({}, {}, catalog), CatalogError) << rule;
  }
}

}  // namespace
}  // namespace migrate::test
