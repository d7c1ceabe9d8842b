"""Deals rated puzzles on a Ray cluster, a shard a task, and writes them as Parquet.

    python deal_on_ray.py OUTPUT --shards 64 --per-shard 100000

Shards never share a puzzle, so the tasks need not talk to each other. Set RAY_ADDRESS to use a cluster,
with sumsmith installed on every node and OUTPUT on storage that they share.
"""

import argparse
from collections.abc import Iterator

import pyarrow as pa
import ray
import sumsmith
from sumsmith.export import to_arrow


def deal_shards(batch: pa.Table, shards: int, count: int, seed: int) -> Iterator[pa.Table]:
    for shard in batch["id"].to_pylist():
        # Ray gives each task one core.
        puzzles = sumsmith.iter_deal(
            count, game="tinyzero", seed=seed, split="train", shard=(shard, shards), rate=True, threads=1
        )
        yield to_arrow(puzzles).append_column("shard", pa.array([shard] * count))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output")
    parser.add_argument("--shards", type=int, default=8)
    parser.add_argument("--per-shard", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    shards = ray.data.range(args.shards, override_num_blocks=args.shards)
    dealt = shards.map_batches(
        deal_shards, batch_size=1, batch_format="pyarrow", fn_args=(args.shards, args.per_shard, args.seed)
    )
    dealt.write_parquet(args.output)


if __name__ == "__main__":
    main()
