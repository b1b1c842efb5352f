import pytest
from pyspark.sql.functions import udf

from sensetag import SensetagError
from sensetag.integrations.spark import tag_column, worker_tagger

TEXTS = [f"{n} geese called the picnic off by the bank." for n in range(16)]


def test_two_executors_give_the_librarys_senses_and_load_once_each(spark, tagger):
    rows = spark.sparkContext.parallelize([(text,) for text in [*TEXTS, None]], 8)
    frame = spark.createDataFrame(rows, "body string")
    *found, empty = tag_column(frame, "body", top=2).collect()
    assert [[(m.sense, m.spans, len(m.alternatives)) for m in row.mentions] for row in found] == [
        [(m.sense, list(map(list, m.spans)), len(m.alternatives)) for m in document.mentions]
        for document in tagger.pipe(TEXTS, top=2)
    ]
    assert empty.mentions is None

    def cache_use(_):
        worker_tagger("fast", None)
        return list(worker_tagger.cache_info()[:2])

    uses = frame.select(udf(cache_use, "array<int>", useArrow=False)("body")).collect()
    # One load for each model, while a worker serves more than one partition.
    assert max(misses for [(_, misses)] in uses) <= 2
    assert max(hits for [(hits, _)] in uses) > 3
    assert spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size() == 3
    with pytest.raises(SensetagError, match="are: body"):
        tag_column(frame)
