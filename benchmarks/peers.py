"""One peer on a JSON Lines file, with JSON Lines out: `python peers.py PEER FILE`."""

import json
import sys


def pywsd(texts):
    from nltk import sent_tokenize
    from pywsd import disambiguate

    for text in texts:
        pairs = (pair for sentence in sent_tokenize(text) for pair in disambiguate(sentence))
        yield [[word, synset.name()] for word, synset in pairs if synset]


def lesk(texts):
    from nltk import pos_tag_sents, sent_tokenize, word_tokenize
    from nltk.wsd import lesk

    parts = {"N": "n", "V": "v", "J": "a", "R": "r"}
    for text in texts:
        sentences = [
            word_tokenize(sentence, preserve_line=True) for sentence in sent_tokenize(text)
        ]
        yield [
            [word, synset.name()]
            for words, tagged in zip(sentences, pos_tag_sents(sentences), strict=True)
            for word, tag in tagged
            if tag[0] in parts and (synset := lesk(words, word, parts[tag[0]]))
        ]


def bert(texts):
    """The encoder alone, in batches of sentences of like length: a bi-encoder's ceiling."""
    import torch
    from nltk import sent_tokenize
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained("google-bert/bert-base-uncased")
    model = AutoModel.from_pretrained("google-bert/bert-base-uncased").eval()
    sentences = [sentence for text in texts for sentence in sent_tokenize(text)]
    pieces = sorted(tokenizer(sentences, truncation=True)["input_ids"], key=len)
    with torch.inference_mode():
        for start in range(0, len(pieces), 32):
            batch = tokenizer.pad({"input_ids": pieces[start : start + 32]}, return_tensors="pt")
            yield list(model(**batch).last_hidden_state.shape)


def lesk_given(text, lemma, pos):
    from nltk import word_tokenize
    from nltk.wsd import lesk

    return lesk(word_tokenize(text), lemma, pos)


def pywsd_given(text, lemma, pos):
    from pywsd import simple_lesk

    return simple_lesk(text, lemma, pos)


if __name__ == "__main__":
    name, _, given = sys.argv[1].partition("-")
    with open(sys.argv[2], encoding="utf-8") as file:  # noqa: PTH123
        records = map(json.loads, file)
        if given:
            choose = {"pywsd": pywsd_given, "lesk": lesk_given}[name]
            results = ((synset := choose(**record)) and synset.name() for record in records)
        else:
            peer = {"pywsd": pywsd, "lesk": lesk, "bert": bert}[name]
            results = peer(record["text"] for record in records)
        for result in results:
            print(json.dumps(result))
