"""Deals, labels or traces puzzles on a Ray cluster, a shard a task, and writes a Parquet file for each shard.

    python deal_on_ray.py OUTPUT --shards 64 --per-shard 100000 --job trace

Shards never share a puzzle, so the tasks need not talk to each other. A new run replaces the last one's files.
Set RAY_ADDRESS to use a cluster, with sumsmith installed on every node and OUTPUT on storage that they share.
"""

import argparse
import re
from collections.abc import Callable, Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import ray
import sumsmith
from pyarrow.fs import FileSelector, FileSystem
from sumsmith.export import to_arrow

GAME = "tinyzero"


def label_first_steps(puzzles: Iterable[sumsmith.Answer]) -> pa.Table:
    """Each puzzle with every legal first step, and whether the target can still be made after it."""
    dealt = list(puzzles)
    starts = [sumsmith.Position(puzzle.numbers, puzzle.target, game=GAME, threads=1) for puzzle in dealt]
    moves = [[{"step": move, "label": start.play(move).label} for move in start.moves()] for start in starts]
    return to_arrow(dealt).append_column("first_steps", pa.array(moves))


def trace_searches(puzzles: Iterable[sumsmith.Answer]) -> pa.Table:
    """Each puzzle with a search for its solution, as prompt and completion."""
    return to_arrow(sumsmith.trace_many(puzzles, finish=True, threads=1))


JOBS: dict[str, Callable[[Iterable[sumsmith.Answer]], pa.Table]] = {
    "deal": to_arrow,
    "label": label_first_steps,
    "trace": trace_searches,
}


def write_shard(shard: int, args: argparse.Namespace, storage: FileSystem, folder: str) -> None:
    # Ray gives each task one core.
    puzzles = sumsmith.iter_deal(
        args.per_shard,
        game=GAME,
        seed=args.seed,
        split="train",
        shard=(shard, args.shards),
        rate=True,
        threads=1,
    )
    table = JOBS[args.job](puzzles).append_column("shard", pa.array([shard] * args.per_shard))
    # The name is the shard's, so a task that Ray runs again writes over its own file.
    pq.write_table(table, f"{folder}/shard-{shard:05}.parquet", filesystem=storage)


def clear_last_run(storage: FileSystem, folder: str) -> None:
    """Deletes only files that this program wrote. Rows in any others would be read along with the new ones."""
    storage.create_dir(folder)
    files = [file for file in storage.get_file_info(FileSelector(folder)) if file.extension == "parquet"]
    if others := [file.path for file in files if not re.fullmatch(r"shard-\d+\.parquet", file.base_name)]:
        raise SystemExit(f"{others[0]} is in the way; give a folder with no other Parquet files")
    for file in files:
        storage.delete_file(file.path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", help="a folder, or a URI such as s3://bucket/folder")
    parser.add_argument("--job", choices=JOBS, default="deal")
    parser.add_argument("--shards", type=int, default=8)
    parser.add_argument("--per-shard", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    storage, folder = FileSystem.from_uri(
        args.output if "://" in args.output else Path(args.output).resolve()
    )
    clear_last_run(storage, folder)
    task = ray.remote(write_shard)
    ray.get([task.remote(shard, args, storage, folder) for shard in range(args.shards)])


if __name__ == "__main__":
    main()
