"""Tagging a column of a PySpark DataFrame."""

import json
from functools import cache
from typing import Any

from pyspark.sql import DataFrame, functions, types

from sensetag.errors import SensetagError
from sensetag.output.json_lines import record
from sensetag.results import Mention
from sensetag.tagger import Tagger, check_options, load

_TEXTS = ("text", "lemma", "pos", "sense", "synset", "offset", "ili", "supersense", "definition")
_FIELDS = [
    types.StructField("spans", types.ArrayType(types.ArrayType(types.IntegerType()))),
    *(types.StructField(name, types.StringType()) for name in _TEXTS),
    types.StructField("confidence", types.DoubleType()),
    types.StructField("extra", types.MapType(types.StringType(), types.StringType())),
]
MENTION = types.StructType(
    [*_FIELDS, types.StructField("alternatives", types.ArrayType(types.StructType(_FIELDS)))]
)


def tag_column(
    frame: DataFrame,
    column: str = "text",
    *,
    output: str = "mentions",
    model: str = "small",
    dictionary: str | None = None,
    top: int = 1,
    min_confidence: float = 0,
) -> DataFrame:
    """`frame` with a column of `MENTION` arrays, null where the text is null.

    Every worker needs sensetag, and any model folder or dictionary at the same path.
    """
    if dict(frame.dtypes).get(column) != "string":
        names = ", ".join(name for name, kind in frame.dtypes if kind == "string") or "none"
        raise SensetagError(f"{column}: not a column of strings; this DataFrame's are: {names}")
    if output.lower() in map(str.lower, frame.columns):
        raise SensetagError(f"{output}: already a column; give another name as `output`")
    check_options(top, min_confidence)
    worker_tagger(model, dictionary)

    def mentions(text: str | None) -> list[dict[str, Any]] | None:
        if text is None:
            return None
        tagger = worker_tagger(model, dictionary)
        return list(map(_row, tagger(text, top=top, min_confidence=min_confidence).mentions))

    # Spark may copy a deterministic function into each later step that uses its result.
    tag = functions.udf(mentions, types.ArrayType(MENTION), useArrow=False).asNondeterministic()
    return frame.withColumn(output, tag(frame[f"`{column.replace('`', '``')}`"]))


@cache
def worker_tagger(model: str, dictionary: str | None) -> Tagger:
    """Loaded once in each Python worker, on one thread: Spark gives a task one core."""
    return load(model, dictionary=dictionary, threads=1)


def _row(mention: Mention) -> dict[str, Any]:
    pairs = (mention.extra or {}).items()
    extra = {name: own if isinstance(own, str) else json.dumps(own) for name, own in pairs}
    return record(mention) | {"extra": extra, "alternatives": list(map(_row, mention.alternatives))}
