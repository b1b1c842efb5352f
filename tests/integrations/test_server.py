import json
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

TEXT = "\U0001f642 She paid the cheque into the bank. \ud83d"


def ask(server, path, body=None, **headers):
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    request = Request(server + path, data, {"Content-Type": "application/json", **headers})
    try:
        with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
            return json.load(reply)
    except HTTPError as error:
        return error.code, error.read().decode()


def test_tag_gives_the_librarys_senses_with_both_kinds_of_offset(server, tagger):
    reply = ask(server, "/api/tag", {"text": TEXT})
    assert [m["sense"] for m in reply["mentions"]] == [m.sense for m in tagger(TEXT).mentions]
    units = reply["text"].encode("utf-16-le", "surrogatepass")
    for mention in reply["mentions"]:
        [(start, end)], [(first, last)] = mention["spans"], mention["spans_utf16"]
        assert TEXT[start:end] == units[2 * first : 2 * last].decode("utf-16-le") == mention["text"]


def test_rank_takes_either_kind_of_offset(server, tagger):
    reply = ask(server, "/api/rank", {"text": TEXT, "span": [32, 36], "units": "utf16"})
    assert reply == ask(server, "/api/rank", {"text": TEXT, "span": [31, 35]})
    assert [m["sense"] for m in reply["mentions"]] == [m.sense for m in tagger.rank(TEXT, (31, 35))]


def test_senses_and_the_openapi_document(server):
    assert ask(server, "/api/senses?word=geese")["senses"][0]["synset"] == "goose.n.01"
    assert set(ask(server, "/openapi.json")["paths"]) == {"/api/tag", "/api/rank", "/api/senses"}


@pytest.mark.parametrize(
    ("path", "body", "status", "message"),
    [
        ("/api/tag", {"txt": "a"}, 422, "text"),
        ("/api/tag", b"{", 422, "JSON"),
        ("/api/rank", {"text": "a", "span": [0, 9]}, 422, "not inside"),
        ("/api/tag", {"text": "a" * 20_000}, 413, ""),
        ("/api/tag", [b'{"text": "', b"a" * 20_000], 413, ""),
    ],
    ids=range(5),
)
def test_a_bad_request_is_refused(server, path, body, status, message):
    code, reply = ask(server, path, body)
    assert (code, message in reply) == (status, True)


def test_another_sites_name_for_loopback_is_refused(server):
    assert ask(server, "/api/senses?word=dog", Host="example.org")[0] == 400


def test_many_clients_at_once_get_their_own_replies(server, tagger):
    texts = [f"Client {n} fed {n} geese by the bank. " * (1 + n % 20) for n in range(96)]
    with ThreadPoolExecutor(32) as pool:
        replies = list(pool.map(lambda text: ask(server, "/api/tag", {"text": text}), texts))
    found = [(reply["text"], [m["sense"] for m in reply["mentions"]]) for reply in replies]
    assert found == [(one.text, [m.sense for m in one.mentions]) for one in tagger.pipe(texts)]
