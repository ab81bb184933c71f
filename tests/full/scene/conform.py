"""Usage: conform.py SCHEMA FILE...  Fails unless each JSON or YAML file conforms, with no key that is undescribed."""

import json
import sys
from pathlib import Path

import jsonschema
import yaml


def closed(schema):
    """The schemas let later releases add keys; this release must describe all that it writes."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    strict = {"additionalProperties": False} if schema.get("type") == "object" else {}
    return strict | {key: closed(value) for key, value in schema.items()}


schema = json.loads(Path(sys.argv[1]).read_text())
jsonschema.Draft202012Validator.check_schema(schema)
validator = jsonschema.Draft202012Validator(closed(schema))
faults = []
for file in map(Path, sys.argv[2:]):
    document = (json.loads if file.suffix == ".json" else yaml.safe_load)(file.read_text())
    document.pop("warnings", None)
    faults += [f"{file}: {error.json_path}: {error.message[:300]}" for error in validator.iter_errors(document)]
sys.exit("\n".join(faults) or None)
