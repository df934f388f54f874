"""The sentence that a backlink quotes."""

import pytest

from mkdocs_rebasely._read.markdown import parse_markdown


@pytest.mark.parametrize(
    "sentence",
    [
        "Queues, caches, etc. all use @ today.",
        "Queues etc. (see @) are fine.",
        "It takes approx. 5 s in @, approx. 9 s elsewhere.",
        "The U.S. Region keeps @ on.",
        "With `a ? B : c` and `x. Y` we pick @ for `Z! Q`.",
        "`run` calls @.",
    ],
)
def test_it_is_the_whole_sentence_and_no_more(sentence):
    body = parse_markdown(f"First, and so on, etc. Then this. {sentence.replace('@', '[[x]]')} Last one.", 1)
    (phrase,) = body.sentences.values()
    assert "".join(each if isinstance(each, str) else "@" for each in phrase) == sentence.replace("`", "")
