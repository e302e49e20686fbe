"""The rest of the browser's storage, which is sent only when a request needs it."""


class Needed(Exception):
    """The browser must send the request again, with all that it keeps under these prefixes."""


class Kept:
    """`sent` is {prefix: {rest of key: text}}, or None from a program that keeps no more."""

    def __init__(self, sent: dict[str, dict[str, str]] | None) -> None:
        self._sent = sent
        self.changes: dict[str, str | None] = {}  # None deletes

    def fetch(self, *prefixes: str) -> None:
        if self._sent is not None and (missing := [p for p in prefixes if p not in self._sent]):
            raise Needed(*missing)

    def read(self, prefix: str) -> dict[str, str]:
        self.fetch(prefix)
        written = {k[len(prefix) :]: v for k, v in self.changes.items() if k.startswith(prefix)}
        both = {**(self._sent or {}).get(prefix, {}), **written}
        return {key: text for key, text in both.items() if text is not None}

    def write(self, key: str, text: str | None) -> None:
        self.changes[key] = text
