"""A stand-in for the servers of downloads."""

import functools
import gzip
import http.server
import threading
from contextlib import contextmanager, suppress

from cybridge import example
from tests.service.running import until


class Mirror(http.server.ThreadingHTTPServer):
    """It has the example's GO and two pathways, for humans only. The rat's annotations trickle until `release`."""

    def __init__(self, root):
        for name, content in {
            "ontology/go-basic.obo": gzip.decompress(example.ONTOLOGY.read_bytes()),
            "annotations/gaf/HUMAN-uniprot.gaf.gz": example.ANNOTATIONS.read_bytes(),
            "download/current/ReactomePathways.gmt.zip": b"Interferon\tR-HSA-1\tMX1\tMX2\nOther\tR-HSA-2\tCD2\tCD4\n",
            "stranger.html": b"<!doctype html><title>Another site</title>",
        }.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
        super().__init__(("127.0.0.1", 0), functools.partial(_Handler, directory=root))
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.held = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def hold(self, service):
        """Start a job that runs, without any work, until it is released. Then it fails."""
        before = len(self.held)
        job = service.ask("POST", "/analyses/enrich", 202, files={"lists": ("a.txt", "Mx1")}, data={"organism": "rat"})
        until(lambda: len(self.held) > before)
        return job

    def release(self):
        while self.held:
            self.held.pop().set()

    @contextmanager
    def holding(self, service):
        try:
            yield self.hold(service)
        finally:
            self.release()


class _Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        (self.trickle if "/RAT" in self.path else super().do_GET)()

    def trickle(self):
        self.send_response(200)
        self.send_header("Content-Length", 10**6)
        self.end_headers()
        self.server.held.append(released := threading.Event())
        with suppress(OSError):
            while not released.wait(1):
                self.wfile.write(b"!")

    def log_message(self, *_):
        pass
