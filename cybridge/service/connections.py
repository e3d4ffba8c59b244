"""waitress, set up so that neither strangers, nor requests that wait, nor a full disk can block the service."""

import contextlib
import io
import logging
import re
import socket
import threading
from typing import Any

from flask import Flask
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer, create_server
from waitress.task import ThreadedTaskDispatcher
from waitress.utilities import RequestEntityTooLarge

from cybridge.service.guard import Guard
from cybridge.service.refusals import DiskFullError
from cybridge.service.uploads import MEGABYTE

MAX_CONNECTIONS = 400
_NEWCOMERS = 50  # the latest connections, which may not have had the time to speak


def http_server(app: Flask, guard: Guard, listener: socket.socket) -> TcpWSGIServer:
    logging.getLogger("waitress").addFilter(_hide_secrets)
    server = create_server(
        app,
        sockets=[listener],
        _dispatcher=_ThreadEach(),
        connection_limit=MAX_CONNECTIONS + 10,
        channel_request_lookahead=1,  # to notice that a client has gone
        max_request_body_size=app.config["MAX_CONTENT_LENGTH"] + 1,
        outbuf_high_watermark=MEGABYTE,
        outbuf_overflow=2**40,  # an answer never needs the disk
        recv_bytes=1 << 18,
        ident="cybridge",
    )
    assert isinstance(server, TcpWSGIServer)
    server.channel_class = type("Channel", (_Channel,), {"guard": guard})
    return server


class _ThreadEach(ThreadedTaskDispatcher):
    """A request never waits for a thread that another holds. The limit on connections bounds the threads."""

    def add_task(self, task: Any) -> None:
        threading.Thread(target=task.service, daemon=True).start()


class _Channel(HTTPChannel):
    """A connection. Past the limit, each new one takes the place of the one that matters least."""

    guard: Guard
    trusted = False  # once it has shown a secret

    def __init__(self, server: Any, *more: Any, **named: Any) -> None:
        super().__init__(server, *more, **named)
        if len(server.active_channels) > MAX_CONNECTIONS:
            older = list(server.active_channels.values())[:-_NEWCOMERS]
            if spare := [one for one in older if not (one.trusted and one.busy)]:
                min(spare, key=lambda one: (one.busy, one.trusted, one.last_activity)).handle_close()

    @property
    def busy(self) -> bool:
        return bool(self.requests or self.total_outbufs_len or (self.request and self.request.body_rcv is not None))

    def parser_class(self, adjustments: Any) -> HTTPRequestParser:  # type: ignore[override]
        return _Parser(adjustments, self)


class _Parser(HTTPRequestParser):
    """waitress stores a whole body before the application sees the request. This skips one that will be refused."""

    path: str
    headers: dict[str, str]

    def __init__(self, adjustments: Any, channel: _Channel) -> None:
        super().__init__(adjustments)
        self._channel = channel
        self._welcome = False

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        self._welcome = self._channel.guard.knows_secret(self.path)
        self._channel.trusted |= self._welcome
        if self.body_rcv is not None:
            self.body_rcv.buf = _Body(self.adj.inbuf_overflow)

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        unwelcome = not self.error and self.body_rcv is not None and not self._welcome
        if not (unwelcome or isinstance(self.error, RequestEntityTooLarge)):
            return consumed
        length = max(self.content_length, self.body_bytes_received)
        self.headers.update(CONNECTION="close", CONTENT_LENGTH=str(length))
        self.close()
        self.completed, self.expect_continue, self.error, self.body_rcv = True, False, None, None
        return len(data)


class _Body(OverflowableBuffer):
    """If the disk cannot hold a body, the rest is dropped as it comes, so that the sender gets to hear why."""

    _lost = False

    def append(self, data: bytes) -> None:
        try:
            if not self._lost:
                super().append(data)
        except OSError:
            self._lost = True

    def getfile(self) -> Any:
        return _LostBody() if self._lost else super().getfile()

    def close(self) -> None:
        with contextlib.suppress(OSError):
            super().close()


class _LostBody(io.RawIOBase):
    def readinto(self, buffer: Any) -> int:
        raise DiskFullError


def _hide_secrets(record: logging.LogRecord) -> bool:
    """waitress names a request's path when something goes wrong with it."""
    record.msg, record.args = re.sub(r"/(k|share|links)/[^/\s]+", r"/\1/...", record.getMessage()), None
    return True
