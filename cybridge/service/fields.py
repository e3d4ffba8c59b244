"""Reading the fields of a request, whether it sends JSON, a form or a query."""

import reprlib
from collections.abc import Collection
from typing import Any

import orjson
from flask import request
from werkzeug.datastructures import MultiDict

from cybridge.errors import InputError
from cybridge.options.base import Options
from cybridge.service.uploads import MEGABYTE

_JSON_TYPES = {
    "string": (str,),
    "boolean": (bool,),
    "integer": (int, float),
    "number": (int, float),
    "array": (list, str),  # A lone text is a list of one.
}


def json_object(megabytes: int) -> dict[str, Any]:
    """The body, which may be empty."""
    request.max_content_length = megabytes * MEGABYTE
    try:
        body = orjson.loads(request.get_data() or b"{}")
    except orjson.JSONDecodeError as error:
        raise InputError(f"The request's body is not JSON: {error}.") from None
    if not isinstance(body, dict):
        raise InputError('The request\'s body must be a JSON object, such as {"name": "value"}.')
    return body


def body_fields(group: type[Options], lists: Collection[str] = ()) -> dict[str, Any]:
    """The body's fields. A form's files come as `FileStorage`; `lists` names fields, beside options, that repeat."""
    if request.args:
        raise InputError(f"Send {next(iter(request.args))!r} in the request's body, not in its address.")
    if request.mimetype == "multipart/form-data":
        fields: MultiDict[str, Any] = MultiDict([*request.form.items(multi=True), *request.files.items(multi=True)])
        return form_fields(fields, group, lists)
    request.max_content_length = MEGABYTE
    # curl -d calls whatever it sends a form.
    if request.mimetype == "application/x-www-form-urlencoded" and not request.get_data().lstrip().startswith(b"{"):
        return form_fields(request.form, group, lists)
    body, kinds = json_object(1), _kinds(group)
    for name, value in body.items():  # the options would take true for 1, which in JSON is surely a mistake
        if name in kinds and value is not None and not any(type(value) in _JSON_TYPES[one] for one in kinds[name]):
            wanted = " or ".join(kinds[name])
            raise InputError(f"The option `{name}` cannot be {reprlib.repr(value)}. It takes a JSON {wanted}.")
    return body


def form_fields(form: MultiDict[str, Any], group: type[Options], lists: Collection[str] = ()) -> dict[str, Any]:
    """A form has no types: a list is a field given several times."""
    fields, kinds = {}, _kinds(group)
    for name, values in form.lists():
        if name in lists or "array" in kinds.get(name, ()):
            fields[name] = values
        elif len(values) == 1:
            fields[name] = values[0]
        else:
            raise InputError(f"{name!r} takes one value, but was given {len(values)}.")
    return fields


def _kinds(group: type[Options]) -> dict[str, list[str]]:
    """The JSON types of each option."""
    return {name: [one["type"] for one in _forms(field)] for name, field in group.json_schema()["properties"].items()}


def when_set(field: dict[str, Any]) -> dict[str, Any]:
    """An option's JSON schema without the null that stands for leaving it out."""
    forms = _forms(field)
    return forms[0] if len(forms) == 1 else {"anyOf": forms}


def _forms(field: dict[str, Any]) -> list[dict[str, Any]]:
    return [one for one in field.get("anyOf", [field]) if one["type"] != "null"]
