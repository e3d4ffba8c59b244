"""Notes, warnings and progress bars on standard error."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import TYPE_CHECKING

from cybridge.progress import Listener, listening
from cybridge.wording import flag, respell

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID


class Terminal(Listener):
    def __init__(self, quiet: bool, flags: bool, bars: "Progress | None") -> None:
        self.flags = flags
        self.quiet = quiet
        self.bars = bars
        self.tasks: dict[str, TaskID] = {}
        self.said: set[str] = set()

    def note(self, text: str) -> None:
        if not self.quiet:
            self._say(text)

    def warning(self, text: str) -> None:
        self._say(f"Warning: {text}")

    def progress(self, task: str, share: float | None) -> None:
        if self.bars is None:
            return
        if task not in self.tasks:
            self.tasks[task] = self.bars.add_task(task, total=None if share is None else 1)
        if share == 1:
            self.bars.remove_task(self.tasks.pop(task))
        elif share:
            self.bars.update(self.tasks[task], completed=share)

    def _say(self, text: str) -> None:
        if text in self.said:
            return
        self.said.add(text)
        text = respell(text, flag) if self.flags else text
        if self.bars:
            self.bars.console.out(text, highlight=False)
        else:
            print(text, file=sys.stderr, flush=True)


def show_progress(*, quiet: bool = False) -> AbstractContextManager[None]:
    """Print what cybridge does inside a `with` block, with progress bars in a terminal or notebook.

    Parameters
    ----------
    quiet
        Print only the warnings.

    Returns
    -------
    Context manager
        Outside it, notes go to the logger `cybridge`, and warnings to Python's `warnings`.

    References
    ----------
    docs/api.md describes the errors and warnings.

    Examples
    --------
    >>> with cb.show_progress():
    ...     study = cb.demo(top=300)
    """
    return in_terminal(quiet, flags=False)


@contextmanager
def in_terminal(quiet: bool, flags: bool) -> Iterator[None]:
    """With `flags`, messages name options as the command line takes them."""
    with ExitStack() as stack:
        bars = None
        if not quiet and (sys.stderr.isatty() or "ipykernel" in sys.modules):
            from rich import progress
            from rich.console import Console

            bars = progress.Progress(
                progress.TextColumn("{task.description}", markup=False),
                progress.BarColumn(),
                progress.TaskProgressColumn(),
                progress.TimeElapsedColumn(),
                console=Console(stderr=True, force_terminal=True, force_jupyter=False),
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            stack.enter_context(bars)
        stack.enter_context(listening(Terminal(quiet, flags, bars)))
        yield
