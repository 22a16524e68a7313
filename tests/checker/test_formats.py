"""Faults as JSON, SARIF and GitHub annotations."""

import json

import jsonschema
from scenes import ROOT

SARIF = ROOT / "tests/checker/data/sarif-2.1.0.schema.json"
GAP = 'chart c\n  roll d6\n    1-2  "a"\n    5-6  "b"\n'


def test_json_and_sarif(cli, write):
    write("a b/gap.rules", GAP)
    write("league.yaml", "game: [nothing]")
    data = json.loads(cli("check", ".", "--format", "json", status=1).stdout)
    jsonschema.validate(data, json.loads((ROOT / "schemas/check.schema.json").read_text()))
    assert data["diagnostics"][0]["rolls"] == [3, 4]
    data = json.loads(cli("check", ".", "--format", "sarif", status=1).stdout)
    jsonschema.validate(data, json.loads(SARIF.read_text()))
    assert data["runs"][0]["results"][0]["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%20b/gap.rules"},
        "region": {"startLine": 4, "startColumn": 5, "endLine": 4, "endColumn": 8},
    }


def test_github_annotations_keep_text_as_text(cli, write):
    name = write("a,b.rules", 'chart c\n  roll d2\n    1-2  "x"\n    "100%0A::stop"  "y"\n')
    (line,) = cli("check", name, "--format", "github", status=1).stdout.splitlines()
    assert line.startswith("::error file=a%2Cb.rules,line=4,endLine=4,col=5,")
    assert "100%250A" in line


def test_sarif_help_needs_no_other_page(cli, write):
    data = json.loads(
        cli("check", write("c.rules", 'chart c\n  "x"\n'), "--format", "sarif").stdout
    )
    for rule in data["runs"][0]["tool"]["driver"]["rules"]:
        assert ".md" not in rule["help"]["text"]
        assert len(rule["help"]["text"]) > len(rule["shortDescription"]["text"]) + 10
