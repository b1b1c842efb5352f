import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

import sensetag
from sensetag.lexicon.compiler import compile_wordnet
from sensetag.lexicon.wordnet import WordNet, default_wordnet

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"

# Kind, lexicographer file, lemmas, parent, gloss.
MINIATURE = [
    ("n", 0, ["animal"], None, "a living thing that moves"),
    ("n", 1, ["machine"], None, 'a device; "the machine lifts steel"'),
    ("n", 0, ["crane"], 0, 'a tall wading bird; "a crane ate the fish"'),
    ("n", 1, ["crane", "hoist"], 1, 'a lifting device; "the crane lifts steel"'),
    ("n", 0, ["guinea_pig"], 0, "a small rodent"),
    ("v", 2, ["call_off"], None, 'cancel; "call the match off"'),
    ("a", 3, ["tall"], None, "of great height"),
    ("r", 4, ["slowly"], None, "without speed"),
]
SUPERSENSES = ["noun.animal", "noun.artifact", "verb.social", "adj.all", "adv.all"]

BIRD, MACHINE = "crane%1:05:00::", "crane%1:06:00::"
CRANES = [
    ("The crane waded through the marsh .", BIRD),
    ("A crane lifted the steel beams .", MACHINE),
    ("That crane flew away .", BIRD),
    ("Our crane hoisted the container .", MACHINE),
]


@pytest.fixture(scope="session")
def need():
    """Skips a test whose outside resource is missing, but fails it in CI."""

    def check(present, reason):
        if not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

    return check


@pytest.fixture(scope="session", autouse=True)
def _own_folders(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENSETAG_DATA", os.environ.get("SENSETAG_DATA", str(SHARED / "data")))
        patch.setenv("SENSETAG_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def data(need, _own_folders):
    folder = Path(os.environ["SENSETAG_DATA"])
    need((folder / "raganato").is_dir(), "needs the public corpora; set SENSETAG_DATA")
    return folder


@pytest.fixture(scope="session")
def wordnet():
    return default_wordnet()


@pytest.fixture(scope="session")
def tagger():
    return sensetag.load()


@pytest.fixture(scope="session")
def miniature_source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("miniature")
    (folder / "lexnames").write_text("".join(f"{n} {s} 1\n" for n, s in enumerate(SUPERSENSES)))
    keys = []
    for pos, name, digit in zip("nvar", ["noun", "verb", "adj", "adv"], "1234", strict=True):
        lines, index = [], {}
        for offset, (kind, file, lemmas, parent, gloss) in enumerate(MINIATURE):
            if kind == pos:
                pointers = "000" if parent is None else f"001 @ {parent:08d} n 0000"
                words = f"{len(lemmas):02x} " + " ".join(f"{lemma} 0" for lemma in lemmas)
                lines.append(f"{offset:08d} {file:02d} {kind} {words} {pointers} | {gloss}\n")
                for lemma in lemmas:
                    index.setdefault(lemma, []).append(f"{offset:08d}")
                    keys.append(f"{lemma}%{digit}:{file + 5:02d}:00:: {offset:08d} 1 0\n")
        (folder / f"data.{name}").write_text("".join(lines))
        rows = [f"{w} {pos} {len(o)} 0 {len(o)} 0 {' '.join(o)}\n" for w, o in index.items()]
        (folder / f"index.{name}").write_text("".join(rows))
        (folder / f"{name}.exc").write_text("")
    (folder / "index.sense").write_text("".join(keys))
    return folder


@pytest.fixture(scope="session")
def miniature(miniature_source):
    return WordNet(compile_wordnet(miniature_source, name="miniature"))


@pytest.fixture
def cranes(tmp_path):
    """A corpus of four sentences in Raganato's format, with its key beside it."""
    sentences, key = [], []
    for number, (sentence, sense) in enumerate(CRANES):
        name = f"d000.s{number:03d}"
        target = f'<instance id="{name}.t000" lemma="crane" pos="NOUN">crane</instance>'
        tokens = [target if word == "crane" else f"<wf>{word}</wf>" for word in sentence.split()]
        sentences.append(f'<sentence id="{name}">\n' + "\n".join(tokens) + "\n</sentence>\n")
        key.append(f"{name}.t000 {sense}\n")
    path = tmp_path / "cranes.data.xml"
    path.write_text(f'<corpus>\n<text id="d000">\n{"".join(sentences)}</text>\n</corpus>\n')
    (tmp_path / "cranes.gold.key.txt").write_text("".join(key))
    return path


@pytest.fixture
def run(tmp_path):
    """Runs the command in a scratch folder and returns its output, or with `fails`, its error."""

    def command(*arguments, stdin=b"", fails=False):
        line = [sys.executable, "-m", "sensetag", *map(str, arguments)]
        done = subprocess.run(line, input=stdin, capture_output=True, cwd=tmp_path)
        error = done.stderr.decode()
        assert (done.returncode != 0) == fails, error
        if fails:
            assert len(error.splitlines()) == 1, error
        return error if fails else done.stdout.decode()

    return command


@pytest.fixture(scope="session")
def parser(need):
    need(find_spec("en_core_web_sm"), "run: python -m spacy download en_core_web_sm")


@pytest.fixture
def lexical_sample(tmp_path):
    """`train.xml`, and `test.xml` with its `key`, for one noun, with the real files' quirks."""
    rows = [(sentence.replace("crane ", "<head>crane</head>"), sense) for sentence, sense in CRANES]
    rows.append(("A &bquo;<head>crane</head>fly&equo; [hi]buzzed[/hi].", "crane_fly%1:05:00::"))
    for name in ("train", "test"):
        instances = [
            f'<instance id="crane.{name}{number}">\n'
            + (f'<answer senseid="{sense}"/>' if name == "train" else "")
            + f"<context>Caf\u00e9 news. {text}</context></instance>\n"
            for number, (text, sense) in enumerate(rows)
        ]
        xml = f'<corpus><lexelt item="crane.n">\n{"".join(instances)}</lexelt></corpus>'
        (tmp_path / f"{name}.xml").write_text(xml, "latin-1")
    key = (f"crane crane.test{number} {sense}\n" for number, (_, sense) in enumerate(rows))
    (tmp_path / "key").write_text("".join(key))
    return tmp_path


@pytest.fixture(scope="session")
def glossary(tmp_path_factory):
    """A small dictionary, with words and senses that WordNet lacks."""
    path = tmp_path_factory.mktemp("glossary") / "glossary.csv"
    path.write_text(
        """id,lemma,pos,definition,forms,level
bank-1,bank,noun,a business that keeps people's money and lends it,,A1
bank-2,bank,noun,the land along the side of a river,,B1
cloud-1,cloud,noun,a white or grey mass of water drops in the sky,,A1
cloud-2,cloud,noun,computers on the internet where you store files and run software,,B2
vlog-1,vlog,verb,to post videos about your life online,,B2
yeet-1,yeet,verb,to throw something hard,yote,C2
selfie-1,selfie stick,noun,a pole for holding a phone to photograph yourself,,B1
log-1,to log sb out,phrasal verb,to end someone's use of a computer system,,B1
despite-1,despite,preposition,=without being stopped by <b>something</b>,,B1
"""
    )
    return path


@pytest.fixture
def labels(tmp_path):
    """A table of one word's uses, with labels of its own."""
    uses = {
        "prison": ["locked in a", "guards searched his", "the inmate paced her", "a bare jail"],
        "biology": ["the nucleus of a", "a red blood", "the virus enters a", "a cancer"],
    }
    rows = [
        f"{start} cell{ending},cell{ending},{label}\n"
        for label, starts in uses.items()
        for start in starts
        for ending in ("", "s")
    ]
    path = tmp_path / "labels.csv"
    path.write_text("text,target,sense\n" + "".join(rows))
    return path


@pytest.fixture(scope="session")
def nltk_wordnet(data):
    import nltk
    from nltk.corpus import wordnet

    nltk.data.path.insert(0, str(data / "nltk_data"))
    return wordnet


@pytest.fixture(scope="session")
def spark(need, tmp_path_factory):
    """Two executors, each its own process, on loopback."""
    import pyspark.sql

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
        builder = pyspark.sql.SparkSession.builder.master("local-cluster[2,1,1024]").config(
            map=settings
        )
        with builder.getOrCreate() as session:
            yield session
