"""Properties of the search index, which the site and agents share."""

import random
from string import ascii_lowercase

import pytest

from mkdocs_rebasely._write.search.documents import Document, DocumentSection
from mkdocs_rebasely._write.search.files import search_files
from mkdocs_rebasely._write.search.index import Index
from mkdocs_rebasely._write.search.vocabulary import Vocabulary


def index_of(texts):
    return Index(Document(key, "", (DocumentSection("", "", (text,)),)) for key, text in texts.items())


def found(index, query):
    return [document.key for document in index.search(query)[0]]


def typos(word, letter):
    for at in range(len(word) + 1):
        start, rest = word[:at], word[at:]
        yield from (start + rest[1:], start + letter + rest, start + letter + rest[1:])
        yield start + rest[:2][::-1] + rest[2:]


@pytest.mark.parametrize("letters", [ascii_lowercase, "бвгджзклмнпрстаеиоу"])
def test_every_typo_at_every_place_is_forgiven(letters):
    chance = random.Random(0)
    words = ["".join(chance.choices(letters, k=chance.randint(5, 12))) for _ in range(40)]
    index = index_of({word: word for word in words})
    for word in words:
        for typed in typos(word, chance.choice(letters)):
            assert word in found(index, typed), typed


def test_a_word_that_some_note_has_is_not_corrected():
    index = index_of({"rare": "A stale note.", **{f"common-{n}": "Stable, stable." for n in range(5)}})
    assert found(index, "stale") == ["rare"]


def test_a_phrase_is_found_exactly_where_it_stands():
    chance = random.Random(0)
    words = ["a", "cold", "colds", "start", "the", "c++", "c"]
    texts = {str(number): " ".join(chance.choices(words, k=12)) for number in range(40)}
    index = index_of(texts)
    for _ in range(100):
        phrase = " ".join(chance.choices(words, k=chance.randint(1, 5)))
        having = {key for key, text in texts.items() if f" {phrase} " in f" {text} "}
        assert set(found(index, f'"{phrase}"')) == having, phrase


@pytest.mark.parametrize(
    "text", ["", "\0", "\ud83d half a pair", "a_" * 20_000, "1." * 20_000, "x" * 40_000], ids=len
)
def test_any_text_can_be_written(text):
    files = search_files(index_of({"odd": text, "plain": "A wombat."}), lambda document: document.key)
    assert any('["wombat",' in content.decode() for content in files.values())


def test_the_quick_ways_give_the_terms_and_words_that_the_general_way_does():
    """Full-width letters take the general way, and stand for the same text."""
    chance = random.Random(0)
    pieces = [*"aAbB12_-.+#()\"',:/", "word", "Word", "API"]
    for _ in range(3000):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 6)))
        wide = "".join(chr(ord(character) + 0xFEE0) for character in text)
        vocabulary = Vocabulary()
        (numbers, hashes), (wide_numbers, wide_hashes) = vocabulary.read([text]), vocabulary.read([wide])
        assert (sorted(filter(None, numbers)), hashes) == (sorted(filter(None, wide_numbers)), wide_hashes), (
            text
        )
