"""Usage: workflow_steps.py WORKFLOW  Prints its variables and its checking steps as a shell script."""

import shlex
import sys
from pathlib import Path

import yaml

workflow = yaml.safe_load(Path(sys.argv[1]).read_text())
for name, value in workflow["env"].items():
    print(f"{name}={shlex.quote(value)}")
for step in workflow["jobs"]["validate"]["steps"]:
    if step.get("name", "").startswith("Check"):
        print(step["run"])
