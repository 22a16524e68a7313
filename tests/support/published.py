"""Holding a command's JSON to the schema that is published for it."""

import json

import jsonschema
from scenes import ROOT


def valid(result, schema):
    data = json.loads(result.stdout)
    jsonschema.validate(data, json.loads((ROOT / f"schemas/{schema}.schema.json").read_text()))
    return data
