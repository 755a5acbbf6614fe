#include "transforms/syntax/hcl/parser.hpp"

#include <gtest/gtest.h>

#include <random>

#include "transforms/syntax/parse.hpp"

namespace migrate::test {
namespace {

constexpr std::string_view kModule = R"(
/* a block
   comment */
locals {
  names = [for site in var.sites : "${site}-${lookup(var.tags, "a}", "")}" if site != ""]
  size  = (1 +
           2) # three
  map   = { (var.key) = 1, "a.b": true, c = "tab\t" }
}
resource "helm_release" hub {
  values = [file("v.yaml"), <<-EOT
    a:
      b: 1
  EOT
  ]
  set { name = "first" }
  set { name = "second" }
}
)";

TEST(Hcl, ReadsBlocksCallsAndHeredocs) {
  Source source({.path = "main.tf", .bytes = std::string(kModule)});
  const Region& region = parse_as(source, Language::Hcl);
  ASSERT_FALSE(region.error) << region.error->what();
  const Node& hub = region.root().at("resource.helm_release.hub");
  EXPECT_EQ(hcl_function(hub["values"].item(0)), "file");
  EXPECT_EQ(hub["values"].item(0).item(0).text(), "v.yaml");
  EXPECT_EQ(hub["values"].item(1).text(), "a:\n  b: 1\n");
  EXPECT_EQ(hub.item(1)["name"].text(), "first");
  EXPECT_EQ(hub.item(2)["name"].text(), "second");
  EXPECT_EQ(region.comments.size(), 2);
}

TEST(Hcl, OnlyLiteralsAreLiteral) {
  Source source({.path = "main.tf", .bytes = std::string(kModule)});
  const Node& locals = parse_as(source, Language::Hcl).root()["locals"];
  EXPECT_FALSE(locals["names"].is_literal());
  EXPECT_FALSE(locals["size"].is_literal());
  EXPECT_TRUE(locals["map"]["a.b"].is_literal());
  EXPECT_EQ(locals["map"]["c"].text(), "tab\t");
}

TEST(Hcl, RefusesBrokenAndDeepText) {
  for (const std::string& text :
       std::vector<std::string>{"a = \"b", "a {", "a = [1,", "a = <<EOT\nb", "/* a", "a =\n", "}",
                                "a = " + std::string(5000, '['), "a = " + std::string(5000, '(')}) {
    Source source({.path = "main.tf", .bytes = text});
    EXPECT_TRUE(parse_as(source, Language::Hcl).error) << text.substr(0, 20);
  }
}

TEST(Hcl, DamagedTextGivesATreeOrAnError) {
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string text(kModule);
    for (int i = 0; i < 3; ++i) text[random() % text.size()] = kModule[random() % kModule.size()];
    text.resize(text.size() - random() % 40);
    Source source({.path = "main.tf", .bytes = text});
    const Region& region = parse_as(source, Language::Hcl);
    ASSERT_NE(region.error.has_value(), region.root().is_map()) << text;
    walk(region.root(), [&](const Node& node) { ASSERT_LE(node.span.end, text.size()) << text; });
  }
}

}  // namespace
}  // namespace migrate::test
