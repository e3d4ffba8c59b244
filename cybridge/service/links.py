"""Read-only links into one job's result. Each has a random token of its own, so each can be revoked alone."""

import hashlib
import math
import secrets
import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass

from cybridge.service.database import Database
from cybridge.service.refusals import MissingError

REPORT = "report.html"
EVERYTHING = "*"
HIERARCHY = "hierarchy"  # and its modules' networks
STANDING = (REPORT, EVERYTHING, HIERARCHY)  # every job has one link to each; only one gives away the tables


@dataclass(frozen=True)
class Link:
    token: str
    job: str
    file: str
    expires: float = math.inf

    @property
    def standing(self) -> bool:
        return self.file in STANDING and self.expires == math.inf


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Links:
    """Whoever had an earlier secret could collect every link, so a new `secret` ends them all."""

    def __init__(self, database: Database, secret: str) -> None:
        self._database = database
        self._issuer = hashlib.sha256(f"links {secret}".encode()).hexdigest()[:16]
        database.run("DELETE FROM links WHERE issuer != ?", self._issuer)
        for job in database.run("SELECT id FROM jobs EXCEPT SELECT job FROM links WHERE file = ?", EVERYTHING):
            self.start(job["id"])

    def start(self, job: str, promised: Mapping[str, str] | None = None) -> None:
        """Make a new job's standing links. `promised` has the tokens that had to be known beforehand."""
        for file in STANDING:
            self._keep(Link((promised or {}).get(file) or new_token(), job, file))

    def add(self, job: str, file: str, expires: float = math.inf) -> Link:
        """A link that reads `file` until it `expires`, is revoked, or its job is deleted."""
        self._database.run("DELETE FROM links WHERE expires < ?", time.time())
        return self._keep(Link(new_token(), job, file, expires))

    def _keep(self, link: Link) -> Link:
        self._database.insert("links", asdict(link) | {"issuer": self._issuer})
        return link

    def of(self, job: str) -> list[Link]:
        """The links that work now, oldest first."""
        return self._select("job = ?", job)

    def standing(self, job: str) -> dict[str, Link]:
        return {link.file: link for link in self.of(job) if link.standing}

    def opening(self, token: str, file: str) -> Link:
        """The link with this token, if it may read `file`."""
        for link in self._select("token = ? AND file IN (?, ?)", token, file, EVERYTHING):
            return link
        raise MissingError("This link has expired, was revoked, or never was valid. Ask for a new one.")

    def revoke(self, link: Link) -> None:
        """A standing link gets a new token, since the job's owner still needs one."""
        if link.standing:
            self._database.run("UPDATE links SET token = ? WHERE token = ?", new_token(), link.token)
        else:
            self._database.run("DELETE FROM links WHERE token = ?", link.token)

    def _select(self, condition: str, *values: str) -> list[Link]:
        statement = f"SELECT token, job, file, expires FROM links WHERE expires > ? AND {condition} ORDER BY rowid"
        return [Link(**row) for row in self._database.run(statement, time.time(), *values)]
