import shutil
import sys
from pathlib import Path

import pyspark
import pytest
from pyspark.sql import SparkSession

from sensetag import SensetagError
from sensetag.integrations.spark import tag_column, worker_tagger

TEXTS = [f"{n} geese called the picnic off by the bank." for n in range(16)]


@pytest.fixture(scope="module")
def spark(need, tmp_path_factory):
    """Two executors, each its own process, on loopback."""
    need(shutil.which("java"), "needs Java for Spark")
    folder = tmp_path_factory.mktemp("spark")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_HOME", str(Path(pyspark.__file__).parent))
        patch.setenv("SPARK_SCALA_VERSION", "2.13")
        for name in ("SPARK_LOCAL_IP", "SPARK_LOCAL_HOSTNAME"):
            patch.setenv(name, "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        settings = {"spark.ui.enabled": False, "spark.sql.warehouse.dir": str(folder)}
        settings["spark.scheduler.minRegisteredResourcesRatio"] = 1
        builder = SparkSession.builder.master("local-cluster[2,1,1024]").config(map=settings)
        with builder.getOrCreate() as session:
            yield session


def test_two_executors_give_the_librarys_senses_and_load_once_each(spark, tagger):
    rows = spark.sparkContext.parallelize([(text,) for text in [*TEXTS, None]], 8)
    frame = spark.createDataFrame(rows, "body string")
    loads = pyspark.sql.functions.udf(
        lambda _: worker_tagger.cache_info().misses, "int", useArrow=False
    )
    *found, empty = (
        tag_column(frame, "body", top=2).withColumn("loads", loads("mentions")).collect()
    )
    assert [[(m.sense, m.spans, len(m.alternatives)) for m in row.mentions] for row in found] == [
        [(m.sense, list(map(list, m.spans)), len(m.alternatives)) for m in document.mentions]
        for document in tagger.pipe(TEXTS, top=2)
    ]
    assert ({row.loads for row in found}, empty.mentions) == ({1}, None)
    assert spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size() == 3
    with pytest.raises(SensetagError, match="are: body"):
        tag_column(frame)
