"""The record of finished shards: JSON lines, a header and then one for each shard. Lines are only ever added."""

import json
import os
from pathlib import Path
from typing import Any

from ._errors import CheckpointError
from ._options import FilePath

FORMAT = "noisymouse-shards"
VERSION = 1


class Ledger:
    """Opens the record of this question, or starts one. A record keeps its number of shards as the cluster changes."""

    def __init__(self, path: FilePath, question: dict[str, Any], shards: int, wanted_shards: int | None) -> None:
        self._path = Path(path)
        self.shards = shards
        self.results: dict[int, Any] = {}
        try:
            if self._path.exists() and self._path.stat().st_size > 0:
                self._load(question, wanted_shards)
            else:
                self._append({"format": FORMAT, "version": VERSION, "shards": shards, "question": question})
        except OSError as error:
            raise CheckpointError(str(error)) from None

    def _load(self, question: dict[str, Any], wanted_shards: int | None) -> None:
        content = self._path.read_bytes()
        *lines, torn = content.split(b"\n")
        try:
            header = json.loads(lines[0])
            if header["format"] != FORMAT:
                raise ValueError(header["format"])
            if header["version"] != VERSION:
                raise CheckpointError(f"a record of version {header['version']} needs a later release")
            self.shards = int(header["shards"])
            self.results = {range(self.shards)[line["shard"]]: line["result"] for line in map(json.loads, lines[1:])}
            differences = [name for name in question if header["question"][name] != question[name]]
        except CheckpointError:
            raise
        except (ValueError, LookupError, TypeError):
            raise CheckpointError("this is no record of a run on a cluster, or it is damaged") from None
        if differences or wanted_shards not in (None, self.shards):
            raise CheckpointError(f"the record differs from this run in: {', '.join(differences or ['shards'])}")
        # A run that was killed while writing leaves part of a line, and that shard is done again.
        os.truncate(self._path, len(content) - len(torn))

    def add(self, shard: int, result: Any) -> None:
        try:
            self._append({"shard": shard, "result": result})
        except OSError as error:
            raise CheckpointError(str(error)) from None

    def _append(self, line: dict[str, Any]) -> None:
        with self._path.open("ab") as file:
            file.write(json.dumps(line).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())
