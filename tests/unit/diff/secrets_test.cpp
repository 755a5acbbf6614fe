#include "transforms/diff/secrets.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>

#include "tests/support/dice.hpp"
#include "transforms/core/text.hpp"
#include "transforms/diff/unified.hpp"

namespace migrate::diff {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Each holds the secret `hunter2`, and the word `public`, which must stay readable.
constexpr std::array kSecretForms{
    "kind: Secret\ndata:\n  a: hunter2\nmetadata: {name: public}\n",
    "data:\n  name: hunter2\n# x\nkind: 'Secret'\n---\nkind: ConfigMap\ndata: {a: public}\n",
    "stringData:\n  a: |\n    b: c\n\n    hunter2: d\n# hunter2\n  e: f\ntype: public\n",
    "items:\n- data: {a: public}\n  kind: ConfigMap\n- data: {a: hunter2}\n  kind: Secret\n",
    "kind: ConfigMap\ndata:\n  a: public\n  b: |\n    kind: Secret\n    data:\n      c: hunter2\n",
    "kind: Secret\ndata:\n{{- if .Values.a }}\n  a: hunter2\n{{- end }}\ntype: public\n",
    "kind: Secret\ndata: &all\n  a:\n    hunter2\ntype: public\n",
    "{kind: Secret, data: {a: x,\n  b: hunter2}, type: public}\n",
    R"({"data":{"a":"hunter2"},"kind":"Secret","type":"public"})",
    "{\n  \"data\": {\n    \"a\": \"hunter2\"\n  },\n  \"kind\": \"Secret\",\n  \"b\": "
    "\"public\"\n}\n",
    R"(public: "{\"kind\":\"Secret\",\"data\":{\"a\":\"hunter2\"}}")",
    R"(public: "kind: Secret\ndata:\n  a: hunter2\n")",
    "cat <<EOF\nkind: Secret\ndata:\n  a: hunter2\nEOF\necho public\n",
    "resource \"kubernetes_secret\" \"public\" {\n  data = {\n    a = \"hunter2\"\n  }\n}\n",
    "set_sensitive {\n  name = \"public\"\n  value = \"hunter2\"\n}\n",
    "public := corev1.Secret{\n\tData: map[string][]byte{\n\t\t\"a\": "
    "[]byte(\"hunter2\"),\n\t},\n}\n",
    "secretGenerator:\n- name: public\n  literals:\n  - a=hunter2\n  - \"b=c: hunter2\"\n",
    "secretGenerator: [{name: public, literals: [a=b, c=hunter2]}]\n",
    "kind: SecretGenerator\nliterals:\n- a=hunter2\ntype: public\n",
    "target: {kind: Secret}\npatch: |\n  - op: public\n    path: /data/name\n    value: hunter2\n",
    "- {op: public, path: /stringData/a, value: hunter2}\n",
    "kubectl create secret generic a --from-literal=b=hunter2 --from-literal 'c=d hunter2' "
    "public\n",
    "a: |\n  -----BEGIN RSA PRIVATE KEY-----\n  hunter2\n  -----END RSA PRIVATE KEY-----\nb: "
    "public\n",
    R"(a: "-----BEGIN PRIVATE KEY-----\nhunter2\n-----END PRIVATE KEY-----" # public)",
    "a: >\n  LS0tLS1CRUdJTiBSU0EgUFJJVkFURSBLRVktLS0tLQpNSUlFb3dJQkFBS0NBUUVB\n  hunter2=\nb: "
    "public\n",
    "a: AGE-SECRET-KEY-1hunter2 # public\n",
    "url: https://me:hunter2@public.example.com\n",
    "url: https://hunter2@public.example.com\n",
    "registryPassword: correct hunter2 horse\na: public\n",
    "password:\n  hunter2\na: public\n",
    "password: >-\n  a\n  hunter2\nb: public\n",
    "tokens:\n- hunter2\na: public\n",
    "credentials:\n  name: public\n  key: hunter2\n",
    "{a: public, \"api_key\": \"b, hunter2\"}\n",
    "- value: hunter2\n  name: DB_PASS\n- name: A\n  value: public\n",
    "- {name: GIT_TOKEN, value: hunter2}\n- {name: A, value: public}\n",
    "- --token=a hunter2\n- public\n",
    "- --token\n- hunter2\n- public\n",
    "[\"--password\", \"a hunter2\", \"--token=b hunter2\", \"public\"]\n",
    "karmadactl register --token \\\n  hunter2 --cluster-name public\n",
    "TOKEN=hunter2 karmadactl init --name public\n",
    "export AWS_SECRET_ACCESS_KEY='a b'\"hunter2\"; echo public\n",
    "echo public \"${TOKEN:-hunter2}\"\n",
    "PASSWORD=correct hunter2\nA=public\n",
    "TOKEN ?= hunter2\nA = public\n",
    "helm install --set a=public,auth.password=hunter2\n",
    "curl -H 'Authorization: Bearer hunter2'\necho public\n",
    "token: {{ .Values.a | default \"hunter2\" }}\nb: public\n",
};

TEST(Secrets, AreMaskedInEveryFormAndEncoding) {
  for (const std::string form : kSecretForms) {
    for (const std::string& text : {form, replace_all(form, "\n", "\r\n"), "\uFEFF" + form}) {
      const std::string shown = mask_secrets(text, Masking::Files);
      EXPECT_THAT(shown, Not(HasSubstr("hunter2")));
      EXPECT_THAT(shown, HasSubstr("public")) << text;
      EXPECT_EQ(count_line_feeds(shown), count_line_feeds(text));
      EXPECT_EQ(mask_secrets(text, Masking::Off), text);
    }
  }
}

TEST(Secrets, PiecesOfTheFormsInAnyOrderKeepTheirLines) {
  test::Dice dice(5);
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (int piece = 0; piece < 4; ++piece) {
      const std::string_view form = kSecretForms.at(dice.below(kSecretForms.size()));
      text += form.substr(dice.below(form.size()), dice.below(form.size()));
      text += dice.one_in(8) ? "\r\n" : "";
    }
    ASSERT_EQ(count_line_feeds(mask_secrets(text, Masking::Live)), count_line_feeds(text)) << text;
  }
}

TEST(Secrets, ReferencesAndVariablesStay) {
  for (const std::string_view text : {
           "secretName: a\nsecretRef:\n  name: b\nimagePullSecrets: [c]\n",
           "valuesFrom:\n- kind: Secret\n  name: a\ndata:\n  b: c\n",
           "secret:\n  secretName: a\n  optional: true\n",
           "automountServiceAccountToken: false\n",
           "token: ${TOKEN}\npassword: \"$PASSWORD\"\napiKey: {{ .Values.key }}\n",
           "run --token-file=/a --token \"${TOKEN}\" --rotate-token --verbose\n",
           "image: example.com/token:v1@sha256:0\nurl: ssh://git@example.com/a\n",
           "env:\n- name: A\n  value: b\n",
       }) {
    EXPECT_EQ(mask_secrets(text, Masking::Files), text);
  }
}

TEST(Secrets, ATextThatWouldTakeQuadraticTimeIsHiddenWhole) {
  std::string text = "public\n";
  for (int line = 0; line < 5000; ++line) text += "# token: a\n";
  EXPECT_THAT(mask_secrets(text, Masking::Files), Not(HasSubstr("public")));
}

TEST(Secrets, ALiveObjectHidesItsEnvironment) {
  EXPECT_EQ(mask_secrets("env:\n  - name: A\n    value: b\nimage: c\n", Masking::Live),
            "env:\n  - name: A\n    value: ***\nimage: c\n");
  EXPECT_EQ(mask_secrets("- path: /spec/env/0/value\n  value: b\n", Masking::Live),
            "- path: /spec/env/0/value\n  value: ***\n");
}

TEST(Secrets, AMessageLosesOnlyWordsThatStandNowhereElse) {
  const Secrets secrets("name: shop\nstringData:\n  a: cluster shop hunter2!\n", Masking::Files);
  EXPECT_EQ(secrets.masked_message("the cluster shop has hunter2! now"),
            "the cluster shop has *** now");
}

std::string masked_hunks(std::string_view text, std::string_view part, std::string with) {
  const Span span(text.find(part), text.find(part) + part.size());
  return HunkWriter(text, Masking::Files).hunks({{span, std::move(with)}});
}

TEST(Secrets, AMaskedHunkSaysSo) {
  EXPECT_EQ(masked_hunks("old\ntoken: hunter2\nend\n", "old", "new"),
            "@@ -1,2 +1,2 @@\n" + std::string(kMaskedNotice) + "-old\n+new\n token: ***\n");
}

TEST(Secrets, AnEditCannotUncoverOne) {
  EXPECT_THAT(masked_hunks("password: cluster\n", "password", "word"), HasSubstr("+word: ***\n"));
  EXPECT_THAT(masked_hunks("a: b\n1\n2\ntoken: hunter2\n", "b", "hunter2"), HasSubstr("+a: ***\n"));
}

TEST(Secrets, AreMaskedInUtf16) {
  const Rewrite rewrite{"f", Encoding::Utf16Le, "token: hunter2\nold\n", {{{15, 18}, "new"}}};
  const std::string patch = patch_of(rewrite, Masking::Files);
  EXPECT_TRUE(is_masked(patch));
  EXPECT_THAT(replace_all(patch, {"\0", 1}, ""), Not(HasSubstr("hunter2")));
}

}  // namespace
}  // namespace migrate::diff
