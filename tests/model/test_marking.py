"""Each sentence that the source is split into is found again in the tree."""

import random

import pytest

from mkdocs_rebasely._model.format import Syntax
from mkdocs_rebasely._model.marking import find_sentences
from mkdocs_rebasely._model.plain_text import Passage
from mkdocs_rebasely._model.sentences import sentences_of
from mkdocs_rebasely._read.markdown import parse_markdown

# Each as it is written, and as it reads.
SENTENCES = {
    "It waits 30 seconds.": "It waits 30 seconds.",
    "`run` calls `a. B` twice!": "run calls a. B twice!",
    "See [the *retry* code](src/a.ts 'It waits. Long') now.": "See the retry code now.",
    "**It is bold.**": "It is bold.",
    "Caf&eacute; &amp; bar, a\\_b.": "Café & bar, a_b.",
    'An <abbr title="It waits">API</abbr> waits <b>long</b>.': "An API waits long.",
    "It <!-- It waits. Not --> ends.": "It ends.",
    "“Quoted,” it says (twice).": "“Quoted,” it says (twice).",
    "It goes\non and on.": "It goes on and on.",
    "署名は毎回確認する。": "署名は毎回確認する。",
}


def marked(source):
    """The text of each sentence, when all of them are sought at once."""
    body = parse_markdown(source, 3, Syntax(has_html=True))
    spans = [sentence.span for sentence in sentences_of(body)]
    texts = [""] * len(spans)
    for _, runs in find_sentences(body, spans):
        for number, inlines in runs:
            if number is not None:
                texts[number] += Passage(inlines).text
    return [" ".join(text.split()) for text in texts]


@pytest.mark.parametrize("opening", ["", "- ", "> ", "1. [x] "])
def test_any_order_of_sentences(opening):
    chance = random.Random(opening)
    for _ in range(40):
        chosen = chance.choices(list(SENTENCES), k=5)
        assert marked(opening + " ".join(chosen)) == [SENTENCES[sentence] for sentence in chosen], chosen


def test_emphasis_across_sentences_headings_and_rows():
    source = "## Two. Parts\n\nOne *is. Two is* here.\n\n| A | B |\n|---|---|\n| c. D | e |\n"
    assert marked(source) == ["Two. Parts", "One is.", "Two is here.", "AB", "c. De"]
