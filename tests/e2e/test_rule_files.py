"""The manual's rule files do what their examples show, and its list of keys is current."""
import json
import re
import sys

import pytest
import yaml
from conftest import ROOT
from samples import output_of

RULE_FILES = re.findall(r"^```yaml\n(.*?)^```", (ROOT / "docs/rule-files.md").read_text(), re.M | re.S)


@pytest.mark.parametrize("text", RULE_FILES, ids=lambda text: yaml.safe_load(text)["rules"][0]["shape"])
def test_a_rule_file_of_the_manual_does_what_it_shows(migrate, write, repo, text):
    rule = yaml.safe_load(text)["rules"][0]
    example = rule["example"]
    options = ["--rules", "own.yaml", "--only", rule["id"]]

    def findings():
        return json.loads(migrate("check", "-o", "json", *options, exits=(0, 1, 3)).stdout)["findings"]

    write({"own.yaml": text, example["file"]: example["before"]})
    assert rule["id"] in {finding["rule"] for finding in findings()}
    migrate("rewrite", *options, exits=(0, 3))
    assert (repo / example["file"]).read_text() == example.get("after", example["before"])
    write({example["file"]: example["keeps"]})
    assert findings() == []


def test_the_list_of_keys_is_current():
    assert output_of(sys.executable, ROOT / "scripts/rule-keys") == (ROOT / "docs/rule-keys.md").read_text()
