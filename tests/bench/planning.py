#!/usr/bin/env python3
"""Times `scan2scene plan` beside a bare Dijkstra search, and beside Fast Downward's recorded figures."""

import argparse
import csv
import json
import os
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

# Each with enough repeats for a run of some tens of milliseconds.
SMALL_TASKS = {
    "soldier": 200_000,
    "blocks5": 1_000,
    "gripper4": 3_000,
    "gripper5": 1_000,
    "shift": 1_000,
    "gripper4-impossible": 3_000,
}
ROUNDS = 5


@dataclass(frozen=True)
class Solve:
    cost: int | None
    microseconds: float
    expansions: int = 0


def our_solve(program: Path, task: Path, repeats: int) -> Solve:
    ran = subprocess.run([program, "plan", task, "--repeat", str(repeats), "--json"], capture_output=True, check=False)
    result = json.loads(ran.stdout)
    if result.get("status") not in ("found", "impossible"):
        raise SystemExit(f"{task}: no answer: {result}")
    return Solve(result["cost"], result["microseconds"], result["expansions"])


def floor_solve(floor: Path, task: Path, repeats: int) -> Solve:
    cost, microseconds = subprocess.run([floor, task, str(repeats)], capture_output=True, check=True).stdout.split()
    return Solve(None if int(cost) < 0 else int(cost), float(microseconds))


def require_cost(task: Path, found: int | None, best: int | None) -> None:
    if found != best:
        raise SystemExit(f"{task}: the cost is {found}, but the best is {best}")


def compare_with_floor(program: Path, planning: Path, floor: Path) -> None:
    print(f"Microseconds per solve, median of {ROUNDS} alternating runs\n")
    print("| Task | Ours | floor.cpp | Ratio |\n|---|---|---|---|")
    ratios = []
    for name, repeats in SMALL_TASKS.items():
        task = planning / "small" / f"{name}.goap"
        pairs = [(our_solve(program, task, repeats), floor_solve(floor, task, repeats)) for _ in range(ROUNDS)]
        require_cost(task, pairs[0][0].cost, pairs[0][1].cost)
        ours = statistics.median(solve.microseconds for solve, _ in pairs)
        theirs = statistics.median(solve.microseconds for _, solve in pairs)
        ratios.append(ours / theirs)
        print(f"| {name} | {ours:.2f} | {theirs:.2f} | {ratios[-1]:.2f} |")
    print(f"| geometric mean | | | {statistics.geometric_mean(ratios):.2f} |")


def compare_with_fast_downward(program: Path, planning: Path) -> None:
    print("\nSeconds and expansions. Fast Downward's are from another run.\n")
    print("| Task | Cost | Ours | Expanded | Blind | Expanded | LM-cut | Expanded |\n|---|---|---|---|---|---|---|---|")
    with (planning / "ipc.tsv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            task = planning / row["file"]
            ours = our_solve(program, task, 1)
            require_cost(task, ours.cost, None if row["optimal_cost"] == "none" else int(row["optimal_cost"]))
            print(
                f"| {task.stem} | {row['optimal_cost']} | {ours.microseconds / 1e6:.4f} | {ours.expansions} "
                f"| {row['fast_downward_blind_s']} | {row['blind_expanded']} "
                f"| {row['fast_downward_lmcut_s']} | {row['lmcut_expanded']} |"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the built scan2scene")
    parser.add_argument("shared", type=Path, help="the folder that holds planning/")
    arguments = parser.parse_args()
    program, planning = arguments.program.resolve(), arguments.shared / "planning"
    with tempfile.TemporaryDirectory() as folder:
        floor = Path(folder) / "floor"
        compiler = os.environ.get("CXX", "g++")
        subprocess.run([compiler, "-O2", "-std=c++20", planning / "floor.cpp", "-o", floor], check=True)
        compare_with_floor(program, planning, floor)
    compare_with_fast_downward(program, planning)


if __name__ == "__main__":
    main()
