import pytest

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
    loads = rows.map(lambda _: worker_tagger.cache_info().misses).collect()
    assert max(loads) == 1
    assert spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size() == 3
    with pytest.raises(SensetagError, match="are: body"):
        tag_column(frame)
