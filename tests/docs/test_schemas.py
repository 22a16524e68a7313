"""The published JSON Schemas are valid, and describe the syntax tree as it is."""

import json

import jsonschema
from scenes import ROOT

from rulesdsl.syntax.tree_json import NODES


def test_the_schemas_are_valid_and_match_the_tree(statis):
    for path in (ROOT / "schemas").iterdir():
        jsonschema.Draft202012Validator.check_schema(json.loads(path.read_text()))
    jsonschema.Draft202012Validator.check_schema(statis.state_schema())
    forms = json.loads((ROOT / "schemas/rules.schema.json").read_text())["$defs"]
    for name, node in NODES.items():
        assert list(forms[name]["properties"]) == ["at", *node._fields[1:]]
