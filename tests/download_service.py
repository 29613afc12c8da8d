"""A stand-in for OPUS and Tatoeba on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


class Service(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.corpora, self.files, self.faults, self.downloads = [], {}, [], []

    def list_corpora(self, query):
        del query["version"]
        return [entry for entry in self.corpora if query.items() <= entry.items()]

    def offer(self, corpus, source, target, pairs, content, file="a.txt.zip"):
        path = f"/{len(self.files)}/{file}"
        self.files[path] = content
        self.corpora.append(
            {"corpus": corpus, "source": source, "target": target, "version": "../../v1"}
            | {"preprocessing": "moses" if target else "mono", "alignment_pairs": pairs}
            | {"size": 2000, "url": self.address + path}
        )


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        service, address = self.server, urlsplit(self.path)
        if address.path == "/api/":
            found = service.list_corpora(dict(parse_qsl(address.query)))
            return self.answer(200, json.dumps({"corpora": found}).encode())
        service.downloads.append(self.headers["Range"])
        fault = service.faults.pop(0) if service.faults else None
        if isinstance(fault, int) or address.path not in service.files:
            return self.answer(fault or 404, b"")
        start = int((self.headers["Range"] or "bytes=0-")[6:-1]) * (fault != "changed")
        return self.answer(206 if start else 200, service.files[address.path][start:], fault)

    def answer(self, status, content, fault=None):
        self.send_response(status)
        self.send_header("Content-Length", len(content))
        self.send_header("ETag", '"1"')
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if fault == "cut" else content)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving_downloads(monkeypatch):
    with Service() as service:
        monkeypatch.setenv("XGRASP_OPUS_URL", f"{service.address}/api/")
        monkeypatch.setenv("XGRASP_TATOEBA_URL", f"{service.address}/exports/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=service.serve_forever, args=[0.01]).start()
        try:
            yield service
        finally:
            service.shutdown()
