"""What a page is made of: a state, some actions, and a template whose blocks are its regions."""

import base64
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from matchwits.app.core.kept import Kept
from matchwits.app.core.messages import Reply, Request
from matchwits.app.core.render import render
from matchwits.app.core.shelf import Shelf
from matchwits.app.core.slot import Slot
from matchwits.games import Game
from matchwits.learning import Machine
from matchwits.learning.store.file import BIGGEST_ON_PAGE, pretty
from matchwits.parsing.settings import read_number

S = TypeVar("S")
Files = dict[str, bytes]  # by name


def machine_file(machine: Machine) -> bytes:
    return pretty(machine, BIGGEST_ON_PAGE).encode()


@dataclass
class NoState:
    pass


class Visit(Generic[S]):
    """One action by one user. The action changes `state` or `machine`, and asks for effects.

    If it raises MatchwitsError, the user sees the message and nothing stored is changed.
    A page with more to pass from its action to its view adds attributes in a subclass.
    """

    def __init__(
        self, request: Request, query: dict[str, str], state: S, own: Game[Any] | None
    ) -> None:
        self.own = own  # the user's own game, if the server was started with one
        self.action = request.action
        self.args = request.args
        self.query = query  # the address bar follows this
        self.state = state
        self.request = request
        self.reply: Reply = {}
        self.kept = Kept(request.kept)
        self.shelf = Shelf(self.kept, own)
        self.regions: tuple[str, ...] | None = None  # which to redraw; None is all of them
        self.notice = ""  # a sentence for this reply alone

    @cached_property
    def slot(self) -> Slot:
        return Slot(self.query, self.request, self.shelf, self.own)

    @property
    def machine(self) -> Machine:
        return self.slot.machine

    def text(self, name: str, default: str = "") -> str:
        return self.args.get(name, default)

    def number(self, name: str, what: str, least: int, most: int) -> int:
        return read_number(self.text(name), what, least, most)

    def then(self, action: str, *, delay: int = 0, patient: bool = False, **args: object) -> None:
        """Have the browser send another action after `delay` ms, unless the user acts first.

        A `patient` one also waits until no dialog is open.
        """
        sent = {name: str(value) for name, value in args.items()}
        self.reply["next"] = {"action": action, "args": sent, "delay": delay, "patient": patient}

    def go(self, link: str) -> None:
        """Open another page. An action asked for with `then` is sent to that page."""
        self.reply["go"] = link

    def dialog(self, template: str, **context: Any) -> None:
        self.reply["dialog"] = render(template, visit=self, **context)

    def close_dialog(self) -> None:
        self.reply["dialog"] = ""

    def focus(self, element: str) -> None:
        self.reply["focus"] = element

    def download(self, name: str, kind: str, data: bytes) -> None:
        encoded = base64.b64encode(data).decode()
        self.reply["download"] = {"name": name, "type": kind, "base64": encoded}

    def download_machine(self, machine: Machine, name: str) -> None:
        self.download(f"{name}.json", "application/json", machine_file(machine))


V = TypeVar("V", bound=Visit[Any])
Action = Callable[[V], None]


@dataclass
class Page(Generic[V]):
    """`templates/NAME.html` draws it. A region is a block inside an element of the same id."""

    name: str
    title: str
    state: type
    # Its attributes are what the template needs besides `visit`. It must change nothing.
    view: Callable[[V], object]
    visit: type[Visit[Any]] = Visit
    regions: tuple[str, ...] | None = None  # None is every block
    styles: tuple[str, ...] | None = None  # None is NAME.css
    scripts: tuple[str, ...] = ()
    per_tab: tuple[str, ...] = ()  # fields of the state that tabs do not share
    actions: dict[str, Action[V]] = field(default_factory=dict)
    # What the user has made here, besides the machine, for when it cannot be stored.
    work: Callable[[V], Files] | None = None
    # These run around any action, "open" too.
    before: Action[V] | None = None
    after: Action[V] | None = None


def actions_in(*namespaces: dict[str, Any]) -> dict[str, Action[Any]]:
    """`do_play_on` is the action "play-on". `do_open`, if any, runs on arrival and on reload."""
    return {
        name.removeprefix("do_").replace("_", "-"): function
        for namespace in namespaces
        for name, function in namespace.items()
        if name.startswith("do_")
    }
