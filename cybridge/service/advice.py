"""Messages for a client that has no command line, and the settings that they suggest as data."""

import re
from collections.abc import Iterable
from typing import Any

from cybridge.service.folder import DataFolder
from cybridge.service.offered import OPERATORS_OWN
from cybridge.wording import flag, respell

_QUOTED = re.compile(r"`[^`]+`")
_OPERATORS = re.compile(rf"`({'|'.join(OPERATORS_OWN)})`")


def remedies(messages: Iterable[str]) -> list[dict[str, Any]]:
    """Each setting that the messages suggest, such as `missing=['failed']`, with its value as a request sends it."""
    found = {said: setting for message in messages for said in _QUOTED.findall(message) if (setting := _setting(said))}
    return [{"said": said, "option": option, "value": value} for said, (option, value) in found.items()]


def _setting(said: str) -> tuple[str, Any] | None:
    settings = []

    def keep(option: str, value: Any) -> str:
        if all(isinstance(one, str | int | float) for one in (value if isinstance(value, list) else [value])):
            settings.append((option, value))
        return said

    respell(said, keep)
    return next(iter(settings), None)


def for_users(folder: DataFolder, message: str) -> str:
    """The message without the server's paths, and with options that no request can set as the operator's flags."""
    return _OPERATORS.sub(lambda found: f"the operator's {flag(found[1])}", folder.without_paths(message))
