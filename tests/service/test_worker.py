import contextlib
import functools
import operator
import os
import time

import pytest

from cybridge import progress
from cybridge.errors import InputError
from cybridge.options.base import PresetOptions
from cybridge.service.refusals import ServiceError
from cybridge.service.worker import Worker


class Ears(progress.Listener):
    def __init__(self):
        self.notes = []

    def note(self, text):
        self.notes.append(text)


def test_a_worker_stays_warm_and_a_fault_costs_one_call(caplog):
    ears = Ears()
    with contextlib.closing(Worker(warm_up=int)) as worker:

        def call(*function):
            worker.revive()
            return worker.call(functools.partial(*function), ears)

        process = call(os.getpid)
        call(progress.note, "Hello")
        assert ears.notes == ["Hello"]
        with pytest.raises(InputError, match="`seed` cannot be -1"):
            call(PresetOptions.parse, {"seed": -1})
        assert call(os.getpid) == process != os.getpid()

        with pytest.raises(ServiceError, match="ran out of memory"):
            call(bytearray, 2**60)
        with pytest.raises(ServiceError, match="log has the details") as shown:
            call(operator.truediv, 1, 0)
        assert "ZeroDivisionError" in caplog.text
        assert "ZeroDivisionError" not in str(shown.value)
        worker.revive()
        with pytest.raises(ServiceError, match="no sign of life"):
            worker.call(functools.partial(time.sleep, 600), ears, patience=0.1)
