"""What becomes of each step of a flow."""

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from mkdocs_rebasely._model.architecture import Step
from mkdocs_rebasely._model.comparison.steps import diff_steps

# Few letters, so that labels and whole steps repeat.
STEP = st.builds(Step, st.sampled_from("ab"), st.sampled_from("cd"), st.sampled_from("xyz"), st.just(0))
STEPS = st.lists(STEP, max_size=14)


def marked(old, new):
    return [each for each in diff_steps(old, new) if each.mark != "unchanged"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("abx aby", "abx aby", []),
        ("abx aby", "abx abz aby", [("added", None, 2)]),
        ("abx abx abx", "abx abx", [("removed", 3, None)]),
        ("abx aby", "acx aby", [("rerouted", 1, 1)]),
        ("abx", "bax", [("rerouted", 1, 1)]),
        ("abx abx cdy", "abz abx cdy", [("relabelled", 1, 1)]),
        ("abx cdy efz", "cdy efz abx", [("moved", 1, 3)]),
        ("abx cdy efz", "cdy efz acx", [("rerouted", 1, 3)]),
        ("abx cdy efz", "cdy efz abw", [("removed", 1, None), ("added", None, 3)]),
        ("abx", "cdy", [("removed", 1, None), ("added", None, 1)]),
        ("abx cdz cdz aby", "aby cdz cdz abx", [("moved", 4, 1), ("moved", 1, 4)]),
        ("abx cdy efz", "efz cdy abx", [("moved", 3, 1), ("moved", 1, 3)]),
        ("abx cdx efx", "abx cgx efx", [("rerouted", 2, 2)]),
        ("", "abx", [("added", None, 1)]),
    ],
)
def test_each_step_gets_its_mark_and_numbers(old, new, expected):
    old, new = ([Step(*word, 0) for word in text.split()] for text in (old, new))

    assert [(each.mark, each.old_number, each.new_number) for each in marked(old, new)] == expected


@given(STEPS, STEPS)
def test_the_old_steps_and_the_marks_give_the_new_steps(old, new):
    changes = marked(old, new)
    taken = [each.old_number for each in changes if each.old_number]
    steps = [step for number, step in enumerate(old, 1) if number not in taken]
    for change in (each for each in changes if each.mark != "removed"):
        step = change.new
        if change.mark != "added":
            was = old[change.old_number - 1]
            ends = step if change.mark == "rerouted" else was
            step = Step(ends.source, ends.target, (step if change.mark == "relabelled" else was).label, 0)
        steps.insert(change.new_number - 1, step)

    assert steps == new
    assert len(taken) == len(set(taken))


@given(STEPS, STEP, st.integers(0, 14))
def test_inserting_or_removing_one_marks_one(old, step, at):
    new = [*old[:at], step, *old[at:]]

    assert [(each.mark, each.new) for each in marked(old, new)] == [("added", step)]
    assert [(each.mark, each.old) for each in marked(new, old)] == [("removed", step)]


@given(STEPS, STEP, st.integers(0, 14), st.integers(0, 14))
def test_moving_one_marks_one(rest, step, start, end):
    old, new = ([*rest[:at], step, *rest[at:]] for at in (start, end))

    assert [each.mark for each in marked(old, new)] == ["moved"] * (old != new)


@given(STEPS, STEP, STEP, st.integers(0, 14))
def test_altering_one_marks_one(rest, before, after, at):
    is_same_label = before.label == after.label
    assume(is_same_label != ((before.source, before.target) == (after.source, after.target)))
    old, new = ([*rest[:at], step, *rest[at:]] for step in (before, after))

    assert [each.mark for each in marked(old, new)] == ["rerouted" if is_same_label else "relabelled"]
