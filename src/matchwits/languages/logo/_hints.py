"""What LOGO says about a mistake, and its guess at what the pupil meant."""

from collections.abc import Collection
from itertools import pairwise

from matchwits.languages import limits
from matchwits.languages._errors import ProgramError
from matchwits.languages.logo._words import BUILT_IN
from matchwits.languages.logo.reader import Token, at
from matchwits.languages.logo.workspace import Body
from matchwits.languages.text import _, nearest, short


def needs_a_meaning(
    word: str, names: Collection[str], procedures: Collection[str], later: Collection[str]
) -> ProgramError:
    """`later` are the procedures that are further down the file."""
    guess = nearest(word, [*procedures, *BUILT_IN])
    if not guess and (name := nearest(word, names)):
        guess = f":{name}"
    return ProgramError(
        _("{word} NEEDS A MEANING.").format(word=short(word)),
        _hint(word, names, later, bool(guess)).format(word=short(word), name=guess),
    )


def _hint(word: str, names: Collection[str], later: Collection[str], has_guess: bool) -> str:
    if word in later:
        return _("I have not read TO {word} yet. Move the line that starts things to the bottom.")
    if word in names or word == "EMPTY":
        return _("Is a colon missing? :{word} is the thing that has the name {word}.")
    if word == ":":
        return _("A colon must touch the name after it, like this: :PILE")
    if word == ",":
        return _("Put spaces between inputs, not commas.")
    if word in ("[", "]") or word.startswith("'"):
        return _('Words and sentences go between double quote marks: PRINT "GOOD MORNING"')
    if word in ("IF", "ELSE", "IFELSE"):
        return _("Ask the question with TEST. Then start the next lines with IFTRUE or IFFALSE.")
    if word == "RETURN":
        return _("To hand a thing back, use OUTPUT. To leave with nothing, use STOP.")
    if word == "INPUT":
        return _('REQUEST is whatever the player types: MAKE "MOVE" REQUEST')
    if word in ("GO", "GOTO"):
        return _("Write it in full, like this: GO TO LINE 10")
    if word in ("AND", "OR"):
        return _("To join two questions, put BOTH or EITHER in front of them.")
    if word in ("MEMBER", "REPEAT"):
        return _("{word} is not built in to this LOGO. You can write your own with TO {word}.")
    if word in ("FORWARD", "FD", "BACK", "BK", "RT", "LT", "PENUP", "PENDOWN"):
        return _("This LOGO has no turtle. It works with words and numbers.")
    if word in ("HELP", "QUIT", "EXIT", "BYE"):
        return _('Try PRINT "HELLO". TO teaches me a procedure, and GOODBYE leaves.')
    if word in BUILT_IN:
        return _("{word} cannot go in this part of a line.")
    if word.lstrip("-").replace(".", "").isdigit():
        return _("This LOGO has only whole numbers.")
    if has_guess:
        return _("Did you mean {name}?")
    return _('For the word itself, use quote marks: "{word}". For a procedure, write TO {word}.')


def borrowed_sign(tokens: list[Token]) -> ProgramError | None:
    """For a line that cannot be read: is it written as in Python or Scratch?"""
    hints = {
        "%": _("Use REMAINDER, in front of its inputs: REMAINDER :STICKS 4"),
        "MOD": _("Use REMAINDER, in front of its inputs: REMAINDER :STICKS 4"),
        "==": _("One = is enough: TEST :STICKS = 0"),
        ">=": _("Use > with the number before: “at least 1” is TEST :MOVE > 0"),
        "<=": _("Use < with the number after: “at most 3” is TEST :MOVE < 4"),
        "!=": _("TEST whether they are the same, and start the next line with IFFALSE."),
        "<>": _("TEST whether they are the same, and start the next line with IFFALSE."),
    }
    texts = [text if kind in ("word", "mark") else '"' for kind, text in tokens]
    for sign in [*texts[1:], *map("".join, pairwise(texts))]:
        if sign in hints:
            return ProgramError(_("THIS LOGO HAS NO {sign}.").format(sign=sign), hints[sign])
    if texts[1:2] == ["="] and tokens[0].kind == "word" and tokens[0].text not in BUILT_IN:
        return ProgramError(
            _("{word} NEEDS A MEANING.").format(word=short(tokens[0].text)),
            _('To give a name a thing, use MAKE and no =, like this: MAKE "{name}" 21').format(
                name=short(tokens[0].text)
            ),
        )
    return None


def unset_name(name: str, names: Collection[str]) -> str:
    if guess := nearest(name, names):
        return _(":{name} has not been given a thing. Did you mean :{guess}?").format(
            name=short(name), guess=guess
        )
    return _(':{name} has not been given a thing. Give it one like this: MAKE "{name}" 1').format(
        name=short(name)
    )


def unused(thing: str) -> ProgramError:
    return ProgramError(
        _("YOU DON'T SAY WHAT TO DO WITH {thing}.").format(thing=thing),
        _("Put PRINT in front to see it, or OUTPUT to hand it back."),
    )


def empty_name() -> ProgramError:
    return ProgramError(
        _("THE EMPTY THING CAN'T BE CHANGED OR USED AS A NAME."),
        _('Put the name between quote marks, with no colon, like this: MAKE "PILE" 21'),
    )


def no_line(target: str) -> ProgramError:
    return ProgramError(
        _("THERE IS NO LINE {number}.").format(number=short(target)),
        _("GO TO LINE needs the number of a line in the same procedure."),
    )


def too_deep(name: str) -> ProgramError:
    return ProgramError(
        _("TOO MANY PROCEDURES ARE RUNNING AT ONCE."),
        _(
            "{name} was called {limit:,} deep. Does it have a TEST that makes it STOP? "
            "Could a number slip past that TEST?"
        ).format(name=short(name), limit=limits.DEPTH),
    )


def nothing_to_leave() -> ProgramError:
    return ProgramError(
        _("THERE IS NO PROCEDURE TO LEAVE."),
        _("STOP and OUTPUT belong between TO and END."),
    )


def no_output(name: str) -> ProgramError:
    return ProgramError(
        _("{name} DIDN'T OUTPUT ANYTHING.").format(name=short(name)),
        _("Its caller is waiting for a thing. Every way through it must reach OUTPUT."),
    )


def runaway() -> ProgramError:
    return ProgramError(
        _("THIS SEEMS TO GO ON FOR EVER, SO I STOPPED."),
        _("Is there a TEST that makes it STOP? Could a number slip past that TEST?"),
    )


def wrong_inputs(body: Body) -> ProgramError:
    return ProgramError(
        _("THAT IS THE WRONG NUMBER OF INPUTS FOR {name}.").format(name=short(body.name)),
        _("Its title is {title}").format(title=body.listing().partition("\n")[0]),
        body.file_line,
        at(body.file_line),
    )
