"""The spaCy component: `nlp.add_pipe("sensetag")`.

Mentions are kept in `doc.user_data` as plain values, so that a `Doc` can be serialised.
"""

import json
import shutil
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

if TYPE_CHECKING:
    from sensetag.results import Mention
    from sensetag.tagger import Tagger

SPAN_GROUP = "senses"

_KEY = "sensetag"
_SETTINGS_FILE = "settings.json"
# No mention that starts further back than this many can reach a word: a gap has five words.
_REACH = 7


class SenseTagger:
    """Sets `doc.spans["senses"]`, `doc._.mentions`, and `._.sense` on tokens and spans."""

    def __init__(self, **settings: Any) -> None:
        self._settings = settings
        Doc.set_extension("mentions", getter=_mentions, force=True)
        Token.set_extension("sense", getter=_token_sense, force=True)
        Span.set_extension("sense", getter=_span_sense, force=True)

    @cached_property
    def _tagger(self) -> "Tagger":
        # Loaded on first use, since `from_disk` can change where the files are.
        from sensetag.tagger import load

        return load(self._settings["model"], dictionary=self._settings["dictionary"])

    def __getstate__(self) -> dict[str, Any]:
        return self._settings

    def __setstate__(self, settings: dict[str, Any]) -> None:
        SenseTagger.__init__(self, **settings)

    def __call__(self, doc: Doc) -> Doc:
        """Tag one document."""
        [doc] = self.pipe([doc])
        return doc

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 0) -> Iterator[Doc]:
        """Tag documents in order. The tagger reads ahead by itself, whatever `batch_size` is."""
        from sensetag.output.json_lines import record

        docs, ahead = tee(docs)
        options = {name: self._settings[name] for name in ("top", "min_confidence")}
        for doc, tagged in zip(
            docs, self._tagger.pipe((d.text for d in ahead), **options), strict=True
        ):
            doc.user_data[_KEY] = list(map(record, tagged.mentions))
            doc.spans[SPAN_GROUP] = [
                span
                for m in tagged.mentions
                if (
                    span := doc.char_span(
                        m.spans[0][0], m.spans[-1][1], m.sense, alignment_mode="expand"
                    )
                )
            ]
            yield doc

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """The settings. A model folder or dictionary is named, not included."""
        return json.dumps(self._settings).encode()

    def from_bytes(self, content: bytes, *, exclude: Iterable[str] = ()) -> Self:
        """See `to_bytes`."""
        self._settings = json.loads(content)
        vars(self).pop("_tagger", None)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the settings, with a copy of the user's own model folder and dictionary."""
        folder = Path(path)
        folder.mkdir(parents=True, exist_ok=True)
        settings, copied = dict(self._settings), []
        for name in ("model", "dictionary"):
            source = Path(settings[name] or "small").expanduser()
            if str(source) not in ("small", "fast", "base") and source.exists():
                copy = folder / f"{name}{''.join(source.suffixes[-2:])}"
                if not (copy.exists() and copy.samefile(source)):
                    if source.is_dir():
                        shutil.copytree(source, copy, dirs_exist_ok=True)
                    else:
                        shutil.copyfile(source, copy)
                settings[name] = copy.name
                copied.append(name)
        (folder / _SETTINGS_FILE).write_text(json.dumps(settings | {"copied": copied}))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        """See `to_disk`."""
        settings = json.loads((Path(path) / _SETTINGS_FILE).read_bytes())
        for name in settings.pop("copied"):
            settings[name] = str(Path(path).resolve() / settings[name])
        return self.from_bytes(json.dumps(settings).encode())


@Language.factory(
    "sensetag",
    default_config={"model": "small", "dictionary": None, "top": 1, "min_confidence": 0.0},
    assigns=["doc.spans", "doc._.mentions", "token._.sense", "span._.sense"],
)
def make_component(
    nlp: Language, name: str, model: str, dictionary: str | None, top: int, min_confidence: float
) -> SenseTagger:
    """The factory, which spaCy finds through an entry point."""
    return SenseTagger(model=model, dictionary=dictionary, top=top, min_confidence=min_confidence)


def _mention(fields: dict[str, Any]) -> "Mention":
    from sensetag.results import Mention

    nested: dict[str, Any] = {
        "spans": tuple(map(tuple, fields["spans"])),
        "alternatives": tuple(map(_mention, fields.get("alternatives", ()))),
    }
    return Mention(**fields | nested)


def _mentions(doc: Doc) -> "list[Mention]":
    return list(map(_mention, doc.user_data.get(_KEY, ())))


def _starting_before(doc: Doc, end: int) -> list[dict[str, Any]]:
    """The last few mentions that start before this character, nearest first."""
    records = doc.user_data.get(_KEY, ())
    last = bisect_right(records, end - 1, key=lambda fields: fields["spans"][0][0])
    return list(records[max(0, last - _REACH) : last])[::-1]


def _token_sense(token: Token) -> "Mention | None":
    first, last = token.idx, token.idx + len(token)
    for fields in _starting_before(token.doc, last):
        if any(start < last and first < end for start, end in fields["spans"]):
            return _mention(fields)
    return None


def _span_sense(span: Span) -> "Mention | None":
    """The mention that runs from the span's first token to its last."""
    records = _starting_before(span.doc, span[0].idx + len(span[0])) if len(span) else []
    fitting = [
        fields
        for fields in records
        if fields["spans"][0][0] >= span.start_char
        and span[-1].idx < fields["spans"][-1][1] <= span.end_char
    ]
    # One token can hold two mentions, and then the label tells their spans apart.
    fitting.sort(key=lambda fields: fields["sense"] != span.label_)
    return _mention(fitting[0]) if fitting else None
