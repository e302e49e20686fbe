"""No program may raise a Python error, and every run can be replayed from its step count."""

from hypothesis import given, settings
from hypothesis import strategies as st

from matchwits.languages import ProgramError, load, start
from matchwits.languages.logo import _words as _logo_words
from matchwits.languages.nme import _reader as _nme

ATOMS = [":A", ":B", ":EMPTY", "0", "1", "2", "-1", '"A"', '"B"', '"TRUE"', '"X 1"', '"P :A"', '""']
WORDS = [*sorted(_logo_words.BUILT_IN), *_logo_words.ABBREVIATIONS, *ATOMS]
WORDS += [*'XY()+-*/=<>:";{', "NAME", "LINE", "ALL", "NAMES", "TRUE", "TO X", "END"]
ANSWERS = st.lists(st.sampled_from(["1", "-2", "P RQ"]) | st.text(max_size=5), max_size=3)


def calls(table, inputs):
    return st.sampled_from(sorted(table.items())).flatmap(
        lambda entry: st.tuples(st.just(entry[0]), *[inputs] * entry[1]).map(" ".join)
    )


expression = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: (
        calls(_logo_words.OPERATIONS | {"X": 1, "Y": 0}, inner)
        | st.builds("({} {} {})".format, inner, st.sampled_from("+-*/=<>"), inner)
    ),
    max_leaves=4,
)
soup = st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join)
command = st.builds(
    "{} {}".format,
    st.sampled_from(["", "", "", "IFT", "IFF"]),
    calls(_logo_words.COMMANDS | {"X": 1, "Y": 0}, expression)
    | st.sampled_from(["X :A", "Y", "TRACE ALL", "ERASE Y", "LIST ALL", "ERASE NAMES", "P RANDOM"]),
)
body = st.lists(st.builds("{} {}".format, st.sampled_from(["", 1, 2]), command), max_size=4)
logo = st.builds(
    lambda x, y, top: "\n".join(["TO X :A", *x, "END", "TO Y", *y, "END", *top, "X 1"]),
    body,
    body,
    st.lists(command, max_size=2),
)
nme_line = st.builds(
    lambda form, x, a, b: form.replace("X", x).replace("A", a).replace("B", b),
    st.sampled_from(sorted(_nme.FORMS.values())),
    st.sampled_from("pq"),
    *[st.sampled_from(["p", "q", "0", "3", "-1"])] * 2,
)
nme = st.lists(nme_line.filter(lambda line: line != "end"), max_size=8).map(
    lambda lines: "\n".join(
        ["set p to 1", "set q to 2", "repeat forever", *lines, "end"]
        + ["end" for line in lines if line.startswith(("if", "repeat"))]
    )
)


def drive(run, answers, steps, chunk):
    answers = list(answers)
    while run.steps < steps or run.state == "waiting":
        if run.state == "waiting" and answers:
            run.answer(answers.pop(0), echo=True)
        elif run.state == "running":
            run.advance(min(chunk, steps - run.steps))
        else:
            break
    seen = run.take_output(), run.calls(), run.names(), run.rounds()
    return run.state, run.steps, run.line, str(run.error), seen


def check(source, language, answers):
    try:
        first, second = (start(source, language, seed=1) for _ in range(2))
    except ProgramError as error:
        assert error.line and error.hint
        return
    assert drive(first, answers, 2000, 2000) == drive(second, answers, 2000, 7)
    assert (first.state == "failed") == bool(first.error and first.error.line and first.error.hint)
    if language == "logo":
        assert all(name == each.name for name, each in first.procedures().items())


@settings(max_examples=200)
@given(logo | st.lists(soup, max_size=5).map("\n".join), ANSWERS)
def test_logo(source, answers):
    check(source, "logo", answers)


@given(nme, ANSWERS)
def test_nme(source, answers):
    check(source, "nme", answers)


@given(st.text(st.characters()), st.sampled_from(["logo", "nme"]))
def test_any_text(source, language):
    check(source, language, [])


@given(st.lists(soup | command | st.sampled_from(["TO Y", "EDIT X", "END", "LIST", "MAKE", "1"])))
def test_the_prompt_survives_anything(lines):
    run = load("TO X :A\n1 OP :A\nEND", seed=1)
    for line in lines:
        run.enter(line)
        run.advance(500)
        if run.state in ("running", "waiting"):
            run.stop()
    run.stop()
    run.take_output()
    run.enter("PRINT 1 + 1")
    run.advance(500)
    assert run.take_output() == "2\n"
