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


@pytest.mark.parametrize(
    ("before", "sentence", "after"),
    [
        ("", "We use @.", " iOS has none."),
        ("It is so. ", "gRPC needs @.", " k8s does not."),
        ("Use it. ", "Run @ first, or nothing works.", " npm comes next."),
        ("", "Wait 5 min. or so for @.", " Then go."),
        ("前の文。", "@には「再試行しない。」", "次の文。"),
        ("前の文。", "「待つ。再試行する。」と@にある。", "次の文。"),
        ("「前の文。」", "「待つ。@を読む。終わる。」", "次の文。"),
        ("", "见@（很长。真的。）", "下一句。"),
    ],
)
@pytest.mark.parametrize("link", ["[[x]]", "[the note](x.md)", "[the `x` *note*](x.md)"])
def test_where_a_sentence_ends_and_that_the_link_stays_one(before, sentence, after, link):
    body = parse_markdown(before + sentence.replace("@", link) + after, 1)
    (phrase,) = body.sentences.values()
    assert "".join(part if isinstance(part, str) else "@" for part in phrase) == sentence
