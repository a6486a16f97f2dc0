"""A viewer that runs on a free port of 127.0.0.1, and requests to it."""

import http.client
import json
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest

BUILDING = Path(__file__).parents[2] / "formats" / "world" / "stored.ini"
SPIRES = "spires", "--set=world.size=24 24 16", "--set=caste.ants.count=30"


class Viewer:
    def __init__(self, process):
        self.process = process
        self.url = process.stdout.readline().strip()
        if not self.url:
            message = process.stderr.read()
            if "this build has no viewer" in message:
                pytest.skip(message)
            pytest.fail(message)
        self.port = urlsplit(self.url).port

    def request(self, path, method="GET", body=None, headers=None):
        """The response, with its bytes in `data`."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        response.data = response.read()
        connection.close()
        return response

    def get(self, name):
        return json.loads(self.request(f"/api/{name}").data)

    def post(self, name, /, **values):
        return json.loads(self.request(f"/api/{name}", "POST", json.dumps(values)).data)

    def wait_for(self, condition):
        """The first state of which the condition holds."""
        deadline = time.monotonic() + 120
        while not condition(state := self.get("state")):
            assert time.monotonic() < deadline, state
            time.sleep(0.01)
        return state

    def seek(self, step):
        assert "error" not in self.post("seek", step=step)
        return self.wait_for(lambda state: not state["hurrying"])

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def play_to(self, step):
        self.post("pace", limit=step, speed=0)
        assert "error" not in self.post("play")
        return self.wait_for(lambda state: not state["playing"])

    def frame(self, **known):
        """The head, in which each part is (kind, index, bytes)."""
        query = "&".join(f"{name}={value}" for name, value in known.items())
        head, body = self.request(f"/api/frame?{query}").data.split(b"\n", 1)
        frame, parts = json.loads(head), []
        for kind, index, length in frame["parts"]:
            parts.append((kind, index, body[:length]))
            body = body[length:]
        assert not body
        return {**frame, "parts": parts}


def sub_swarms(viewer):
    return [handle for handle in viewer.get("state")["handles"] if handle["kind"] == "sub-swarm"]


def set_values(viewer, *pairs):
    for key, value in pairs:
        assert "error" not in viewer.post("set", key=key, value=value)


def assert_replays(viewer, termitune, tmp_path):
    (tmp_path / "saved.ini").write_bytes(viewer.request("/export/experiment.ini").data)
    row = termitune("run", "saved.ini").rows[0]
    assert row["state_hash"] == viewer.get("state")["state_hash"]
