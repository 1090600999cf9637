"""A real Caddy in front of nodes."""

import subprocess
from pathlib import Path

from service.postgres.conda import conda_programs
from tests.support.servers import HOST
from tests.support.service import Service

CADDYFILE = Path(__file__).parents[2] / "deploy" / "Caddyfile"
UNDER_A_PATH = """{
	admin off
	persist_config off
	grace_period 100ms
}
:{$CHRONICLER_PROXY_PORT} {
	bind {$CHRONICLER_PROXY_HOST}
	handle_path PREFIX/* {
		reverse_proxy {$CHRONICLER_NODES}
	}
	respond 404
}
"""


class Proxy(Service):
    """With the Caddyfile that we ship, or with one that serves the nodes under `prefix` alone."""

    def __init__(self, nodes, home, prefix=""):
        super().__init__(None)
        self.url = self.http.base_url = self.url + prefix
        self._config = home / "Caddyfile"
        self._config.write_text(UNDER_A_PATH.replace("PREFIX", prefix) if prefix else CADDYFILE.read_text())
        self._environment = {
            "HOME": str(home),
            "CHRONICLER_NODES": " ".join(f"{HOST}:{node.port}" for node in nodes),
            "CHRONICLER_PROXY_HOST": HOST,
            "CHRONICLER_PROXY_PORT": str(self.port),
        }

    def start(self):
        command = [conda_programs("caddy") / "caddy", "run", "--config", self._config]
        self.process = subprocess.Popen(command, env=self._environment, stdout=self._output, stderr=self._output)
        self.wait()
