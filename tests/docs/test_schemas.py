"""The published JSON Schemas are valid."""

import json

import jsonschema
from scenes import ROOT


def test_the_schemas_are_valid(statis):
    for path in (ROOT / "schemas").iterdir():
        jsonschema.Draft202012Validator.check_schema(json.loads(path.read_text()))
    jsonschema.Draft202012Validator.check_schema(statis.state_schema())
