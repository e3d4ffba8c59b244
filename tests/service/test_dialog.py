"""Advice in the words of an app's dialog, and reading those words back."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cybridge.errors import InputError
from cybridge.service.apps import APPS
from cybridge.service.apps.dialog import MORE
from cybridge.wording import setting

MODULES = APPS["modules"].dialog


@pytest.mark.parametrize(
    ("message", "worded"),
    [
        ("If so, pass `transpose=True`.", "If so, use 'Transpose: yes' in 'More options'."),
        ("Use `organism='mouse'` instead.", "Use 'mouse' in 'Organism' instead."),
        ("The option `k` cannot be '1'. Input should", "'Number of modules' cannot be '1'. Input should"),
        ("The option `ontologies` cannot be ('a',). Give", "'Ontologies' in 'More options' cannot be 'a'. Give"),
        ("Map them with `probe_map`.", "Map them with 'Probe map' (on cybridge's page)."),
        ("No column `my_own`.", "No column my_own."),
    ],
)
def test_advice_names_the_control(message, worded):
    assert MODULES.worded(message) == worded


@settings(max_examples=40)
@given(st.lists(st.from_regex(r"[\w*\"'][\w*\"',; ]{0,6}[\w*\"',]", fullmatch=True), min_size=1, max_size=3))
def test_the_value_that_is_advised_is_read_back_as_it_was_meant(columns):
    typed = re.fullmatch(rf"'(.*)' in '{MORE}'", MODULES.worded(setting("skip_columns", columns)))[1]
    assert MODULES.read({MORE: f"seed: 3; {typed}"}) == ({"seed": "3", "skip_columns": columns}, [])


def test_the_controls_of_an_earlier_installation_are_still_read():
    sent = {"Seed": "2", "Transpose": "auto", "Colour by module": "false", "Pathways": "", "Other": "1"}
    assert MODULES.read(sent) == ({"seed": "2", "colour_by_module": "false"}, ["Other"])


@pytest.mark.parametrize(("typed", "said"), [("Sead: 1", "Did you mean Seed"), ("--seed 1", "a name, a colon")])
def test_more_options_says_what_it_takes(typed, said):
    with pytest.raises(InputError, match=said):
        MODULES.read({MORE: typed})
