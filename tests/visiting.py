"""Drives `matchwits.app.handle` as the page's script does, without a browser."""

import base64
import html
import json
import re
from urllib.parse import parse_qsl

from matchwits.app import handle


class Visitor:
    def __init__(self, query="", storage=None, game=None):
        self.game = game
        self.storage = {} if storage is None else storage
        self.open(query)

    def key(self, part):
        query = dict(parse_qsl(self.query))
        page = query.get("page") or ("lab" if "machine" in query else "home")
        kind = f"state:{page}" if part == "state" else part
        return f"matchwits:{kind}:{query.get('machine', 'hexapawn')}"

    def open(self, query):
        self.query, self.regions = query.removeprefix("?"), {}
        return self.do("open")

    def do(self, action, /, **args):
        """Send an action, and then each that the replies ask for. Returns the last reply."""
        while True:
            reply = self.once(action, **args)
            if "go" in reply:
                self.open(reply["go"])
            if "next" not in reply:
                return reply
            action, args = reply["next"]["action"], reply["next"]["args"]

    def once(self, action, /, **args):
        parts = ("state", "machine", "previous")
        request = {part: self.storage.get(self.key(part)) for part in parts}
        request |= {"action": action, "query": self.query}
        request["args"] = {k: str(v) for k, v in args.items()}
        reply = json.loads(json.dumps(handle(request, game=self.game)))
        self.storage |= {self.key(part): reply[part] for part in parts if part in reply}
        self.query = reply.get("query", self.query)
        self.regions |= reply.get("regions", {})
        if "dialog" in reply:
            self.regions["dialog"] = reply["dialog"]
        return reply

    def upload(self, action, name, data):
        return self.do(action, file=base64.b64encode(data).decode(), file_name=name)

    def text(self, region="page"):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.regions[region])).split())

    @property
    def machine(self):
        """The stored machine file."""
        return json.loads(self.storage[self.key("machine")])
