"""Times mapgen beside GDAL's polygonize, on the same layers in one run."""

import argparse
import os
import statistics
import sys
import tempfile
from pathlib import Path

from measure import Run, measure

PEER = Path(__file__).with_name("polygonize.py")
BACKGROUNDS = {"tilemap.png", "provincemap.png", "regionmap.png"}


def take_turns(options: argparse.Namespace, source: Path, layers: list[Path]) -> list[Run]:
    """One run each of the peer, of mapgen's stages, and of each mapgen without and with
    backgrounds."""
    with tempfile.TemporaryDirectory(dir=options.scratch) as folder:
        runs = [measure([options.gdal_python, PEER, f"{folder}/peer.gpkg", *layers]),
                measure([options.stages, source, folder, *layers])]
        for number, command in enumerate([options.mapgen, *options.beside]):
            build = [command, source, "--quiet", "-o"]
            runs.append(measure([*build, f"{folder}/{number}/plain.db", "--no-backgrounds"]))
            runs.append(measure([*build, f"{folder}/{number}/whole.db"]))
        return runs


def print_results(peer: list[Run], builds: list[list[Run]]) -> None:
    version = peer[0].printed.split()[0]
    loaded = [run._replace(seconds=float(run.printed.split()[1])) for run in peer]
    rows = {
        f"GDAL {version} polygonize": peer,
        "  without its start-up": loaded,
    }
    names = [f"{command} {form}" for command in ("mapgen", "beside")
             for form in ("--no-backgrounds", "with backgrounds")]
    rows.update(zip(names, builds))
    medians = {name: statistics.median(run.seconds for run in runs) for name, runs in rows.items()}
    peer_seconds, loaded_seconds, *_ = medians.values()
    print(f"{'':28}{'median':>9}{'range':>16}{'peak':>9}{'speed':>8}{'vs loaded':>11}")
    for name, runs in rows.items():
        times = [run.seconds for run in runs]
        median = medians[name]
        print(f"{name:28}{median:7.3f} s{f'{min(times):.3f}-{max(times):.3f}':>16}"
              f"{max(run.megabytes for run in runs):6.0f} MB"
              f"{peer_seconds / median:7.1f}x{loaded_seconds / median:10.1f}x")


def print_stages(runs: list[Run]) -> None:
    times: dict[str, list[float]] = {}
    for number, run in enumerate(runs):
        for line in run.printed.splitlines():
            seconds, stage = line.split(maxsplit=1)
            times.setdefault(stage, [0.0] * len(runs))[number] += float(seconds)
    medians = {stage: statistics.median(each) for stage, each in times.items()}
    for stage, median in medians.items():
        print(f"  {stage:26}{median:7.3f} s")
    print(f"A rebuild takes {medians['a rebuild'] / medians['a full build']:.2f} of a full build.")


def time_map(options: argparse.Namespace, source: Path) -> None:
    pictures = sorted(source.glob("*.[pP][nN][gG]"))
    layers = [path for path in pictures if path.name not in BACKGROUNDS]
    if not layers:
        sys.exit(f"{source}: has no PNG layers.")
    print(f"\n{source}: {', '.join(path.name for path in layers)}", flush=True)
    take_turns(options, source, layers)
    turns = [take_turns(options, source, layers) for _ in range(options.runs)]
    peer, stages, *builds = (list(runs) for runs in zip(*turns))
    print_results(peer, builds)
    print_stages(stages)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", type=Path, nargs="+", help="folders of PNG layers")
    parser.add_argument("--fallback", type=Path, help="the map to use if those are missing")
    parser.add_argument("--mapgen", required=True, help="the command to time")
    parser.add_argument("--beside", nargs=1, default=[], help="another mapgen to time beside it")
    parser.add_argument("--stages", required=True, help="the program made from stages.c")
    parser.add_argument("--gdal-python", required=True, help="a Python with GDAL and numpy")
    parser.add_argument("--runs", type=int, default=5, help="how many runs are counted")
    parser.add_argument("--scratch", type=Path, required=True, help="a folder for the outputs")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be 1 or more")
    return options


def main() -> None:
    options = parse_options()
    if options.fallback and not any(source.is_dir() for source in options.maps):
        print(f"{options.maps[0]} is missing, so {options.fallback} is timed instead.")
        options.maps = [options.fallback]
    options.scratch.mkdir(parents=True, exist_ok=True)
    print(f"Runs: {options.runs}, after one to warm up. Processors: {os.cpu_count()}.")
    for source in options.maps:
        time_map(options, source.resolve())


if __name__ == "__main__":
    main()
