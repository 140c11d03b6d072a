"""usage: python -m benchmarks --gold FOLDER [NAME...]"""

import argparse
import os
import platform
from importlib import import_module
from pathlib import Path

NAMES = (
    "terms",
    "taxonomy",
    "spaces",
    "frames",
    "senses",
    "classic_senses",
    "propbank",
    "events",
    "questions",
    "kernels",
    "owl",
    "speed",
    "endpoint",
    "kills",
)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Prints our figures beside the peers'.")
    parser.add_argument(
        "--gold", type=Path, required=True, help="the evaluation data, laid out as docs/benchmarks.md says"
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of: {', '.join(NAMES)} (default: all)")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(NAMES):
        parser.error(f"no benchmark is named {', '.join(sorted(unknown))}")
    if not arguments.gold.is_dir():
        parser.error(f"{arguments.gold} is not a folder")
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in arguments.names or NAMES:
        print(f"\n== {name} ==", flush=True)
        import_module(f"benchmarks.{name}").run(arguments.gold.resolve())


if __name__ == "__main__":
    main()
