"""Calls between two processes. Each side asks and then waits, and meanwhile answers what it is asked in turn."""

from __future__ import annotations

import _thread

from .codec import Decoder, Encoder
from .mirrors import SPECIALS
from .objects import Objects
from .twins import Twins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .channel import Channel


class Broken(BaseException):
    """The other side has ended, or sent nonsense. Catching this does not mend the link."""


def _call_special(target: object, name: str, arguments: tuple[Any, ...], keywords: tuple[Any, ...]) -> object:
    if name not in SPECIALS:
        raise AttributeError(name)
    kind = type(target)
    method = next((vars(base)[name] for base in kind.__mro__ if name in vars(base)), None)
    if method is None:
        raise TypeError(f"{kind.__name__!r} object does not support {name}")
    bound = method.__get__(target, kind) if hasattr(type(method), "__get__") else method
    return bound(*arguments, **dict(keywords))


OPERATIONS: dict[str, Callable[..., object]] = {
    "special": _call_special,
    "copy": lambda target: __import__("copy").copy(target),
    "deepcopy": lambda target: __import__("copy").deepcopy(target),
    **{function.__name__: function for function in (getattr, setattr, delattr, dir, repr, str, format)},
}


class Side:
    """What one side allows the other, and asks of it. This base trusts it fully."""

    link: Link
    tells_causes = True
    """Whether an exception goes with the one that it was raised from."""

    def perform(self, operation: str, arguments: tuple[Any, ...]) -> object:
        """Do what the other side asks."""
        return OPERATIONS[operation](*arguments)

    def check_loan(self, value: object) -> None:
        """Raise CannotCross if the other side may not have a reference to it."""

    def lends_class(self, kind: type) -> bool:
        """Whether the other side may use the class of an object that it was given."""
        return True

    def may(self, liberty: str) -> bool:
        """Whether a stand-in may do something by which it could cheat."""
        return True

    def attribute(self, stand_in: object, name: str) -> Any:
        """An attribute of the object that it stands for."""
        return self.link.ask("getattr", stand_in, name)

    def operate(self, stand_in: object, name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        """Call a special method of the object that it stands for."""
        return self.link.ask("special", stand_in, name, arguments, tuple(keywords.items()))

    def before_asking(self) -> None:
        """Called before each question."""

    def enclosure(self, error: BaseException | None) -> Any:
        """JSON to go with the next message, which raises `error` if there is one."""

    def take_enclosure(self, enclosure: Any, error: BaseException | None) -> None:
        """Take what came with a message. Raising an Exception marks that as nonsense."""


class Link:
    """One end. Any thread may ask."""

    def __init__(self, channel: Channel, side: Side, first_twin: int) -> None:
        """The two ends differ in `first_twin`: one is even, and the other odd."""
        self.channel, self.side = channel, side
        side.link = self
        self.objects, self.twins = Objects(), Twins(first_twin)
        self.fault = ""
        """Why it is broken, if it is: "deserted", "forged" or "flooded"."""
        self._lock = _thread.RLock()
        self._depth = self._decoding = 0

    def ask(self, operation: str, *arguments: object) -> Any:
        """The other side's answer. Raises what that side raised; or Broken, or CannotCross."""
        with self._lock:
            self._depth += 1
            try:
                if not self._decoding:
                    self.side.before_asking()
                self._send("ask", (operation, *arguments))
                kind, value = self._receive()
                while kind == "ask":
                    self._reply(*self._outcome_of(value))
                    kind, value = self._receive()
            finally:
                self._depth -= 1
            if not self._depth:
                self.twins.end_call()
        if kind == "error":
            raise value
        return value

    def serve(self) -> None:
        """Answer until the link breaks. Other threads may ask while a question is being worked on."""
        while True:
            with self._lock:
                question = self._receive()[1]
                self._depth += 1
            outcome = self._outcome_of(question)
            with self._lock:
                self._reply(*outcome)
                self._depth -= 1
                self.twins.end_call()
            del question, outcome

    def broken(self, fault: str) -> Broken:
        """Break it for good. Returns the error to raise."""
        self.fault = self.fault or fault
        return Broken(self.fault)

    def _outcome_of(self, question: tuple[Any, ...]) -> tuple[str, object]:
        try:
            return "value", self.side.perform(question[0], question[1:])
        except Broken:
            raise
        except BaseException as error:  # it is the asker's to handle
            return "error", error

    def _reply(self, kind: str, value: object) -> None:
        try:
            self._send(kind, value)
        except Exception as error:  # the value cannot cross
            self._send("error", (RecursionError if isinstance(error, RecursionError) else TypeError)(str(error)))

    def _send(self, kind: str, value: Any) -> None:
        if self.fault:
            raise Broken(self.fault)
        encoder = Encoder(self)
        # While a message is half read, its containers are half filled, and its references not yet held.
        changed = [] if self._decoding else self.twins.changed()
        try:
            values = [encoder.encode(one) for one in (value, *changed)]
        except BaseException:
            self.objects.take_back(encoder.described)  # the other side will not learn of them now
            raise
        released = [] if self._decoding else self.objects.released()
        try:
            self.channel.send([kind, values, released, self.side.enclosure(value if kind == "error" else None)])
        except OSError:
            raise self.broken("deserted") from None

    def _receive(self) -> tuple[str, Any]:
        self._decoding += 1
        try:
            kind, values, released, enclosure = self.channel.receive()
            value, *_ = map(Decoder(self).decode, values)
            self.objects.take_back(released)
            is_sound = {
                "ask": type(value) is tuple and bool(value) and type(value[0]) is str,
                "error": issubclass(type(value), BaseException),
                "value": True,
            }[kind]
            if not is_sound:
                raise TypeError(kind)
            self.side.take_enclosure(enclosure, value if kind == "error" else None)
        except (EOFError, ConnectionError):
            raise self.broken("deserted") from None
        except Exception:  # whatever the fault in it, it is not one of ours
            raise self.broken("forged") from None
        finally:
            self._decoding -= 1
        return kind, value
