"""The OpenAPI document. Its options come from the command line's declarations, and its answers from `responses`."""

from typing import Any

from cybridge.options.base import Options
from cybridge.service.api import responses
from cybridge.service.api.figures import NOTES, TYPES
from cybridge.service.api.parameters import LinkOptions, ListOptions, ReadingOptions, WaitOptions
from cybridge.service.fields import when_set
from cybridge.service.offered import (
    FIGURE_OPTIONS,
    FOLLOW_UPS,
    FROM_FILES,
    JOB_OPTIONS,
    JOBS,
    PUSH_OPTIONS,
    uploaded_inputs,
)
from cybridge.version import __version__

Schema = dict[str, Any]

_INTRODUCTION = """\
Co-expression networks, modules and GO terms. With `API` set to this server's address:

    curl -F matrix=@liver.tsv -F organism=human $API/analyses/run    # gives the job's id
    curl --retry 99 "$API/jobs/ID?wait=600"                          # answers when it has ended
    curl -O $API/jobs/ID/files/report.html

Every error is a JSON object whose `message` names the cause and the remedy."""

_TEXT = {"type": "string"}
_BINARY = {"type": "string", "format": "binary"}
_ERRORS = {
    400: "An option or a file cannot be used as given.",
    403: "The secret, the Host or the Origin is wrong.",
    404: "What the request names does not exist.",
    409: "The job has no such result, or Cytoscape did not do as asked.",
    413: "The request, or its file once decompressed, is past the limit.",
    429: "The queue is full, or too many requests are waiting. Try again later.",
    507: "The service's disk is full.",
}


def _object(**properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _list(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _said(schema: Schema, description: str) -> Schema:
    return schema | {"description": description}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _json(schema: Schema) -> Schema:
    return {"application/json": {"schema": schema}}


def _operation(id: str, summary: str, status: int, content: Schema | None, *errors: int, **more: Any) -> Schema:
    success: Schema = {"description": "Done."} | ({"content": content} if content else {})
    refusals = {str(code): {"description": _ERRORS[code], "content": _json(_ref("Message"))} for code in (403, *errors)}
    return {"operationId": id, "summary": summary, "responses": {str(status): success, **refusals}, **more}


def _fields(group: type[Options], nullable: bool = True) -> dict[str, Schema]:
    """The schema of each option. A form or a query has no null: there an option is simply left out."""
    fields = {}
    schemas = group.json_schema().get("properties", {})
    for topic, declared in group.by_topic().items():
        for name in (one.name for one in declared):
            field = {key: value for key, value in schemas[name].items() if key not in ("title", "topic")}
            if "anyOf" in field and not nullable:
                field = when_set(field) | {"description": field["description"]}
            fields[name] = field | {"x-topic": topic[0].upper() + topic[1:]}
    return fields


def _options_body(group: type[Options]) -> Schema:
    return {"content": _json(_object(**_fields(group)) | {"required": []})}


def _query(fields: dict[str, Schema]) -> list[Schema]:
    return [
        {"name": name, "in": "query", "description": field["description"], "schema": field}
        for name, field in fields.items()
    ]


def _in_path(*names: str) -> list[Schema]:
    return [{"name": name, "in": "path", "required": True, "schema": _TEXT | {"minLength": 1}} for name in names]


def _start(analysis: str) -> Schema:
    """JSON names each input by the id of an upload. A form may do the same, or hold the file itself."""
    inputs = uploaded_inputs(analysis)
    required = [one.name for one in inputs if one.required]

    def schema(file: Schema, how: str, nullable: bool) -> Schema:
        files = {
            one.name: _said(_list(file) | {"minItems": 1} if one.many else file, f"{one.help} {how}")
            | {"x-input": one.help}
            for one in inputs
        }
        return {"schema": _object(**files, **_fields(JOB_OPTIONS[analysis], nullable)) | {"required": required}}

    content = {
        "application/json": schema(_TEXT, "The id of an upload.", nullable=True),
        "multipart/form-data": schema(_BINARY, "The file, or the id of an upload.", nullable=False),
    }
    body = {"required": bool(required), "content": content}
    return _operation(
        analysis, JOBS[analysis].help, 202, _json(_ref("Job")), 400, 404, 409, 413, 429, 507, requestBody=body
    ) | {"x-go": JOBS[analysis].go}


def document(server: str) -> Schema:
    job, upload, message = _json(_ref("Job")), _json(_ref("Upload")), _json(_ref("Message"))
    by_id = {"parameters": _in_path("id")}
    sheet = {"samples": _said(_TEXT, "The id of an uploaded sample sheet, to match against the samples.")}
    paths = {
        "/": {"get": _operation("about", "The service's version, limits and apps.", 200, _json(_ref("About")))},
        "/uploads": {
            "get": _operation("listUploads", "List the uploads, newest first.", 200, _json(_list(_ref("Upload")))),
            "post": _operation(
                "upload",
                "Upload a matrix, a sample sheet or any other input. It stays until deleted.",
                *(201, upload, 400, 413, 507),
                requestBody={"required": True, "content": {"multipart/form-data": {"schema": _object(file=_BINARY)}}},
            ),
        },
        "/uploads/{id}": {
            **by_id,
            "get": _operation("getUpload", "Describe an upload.", 200, upload, 404),
            "delete": _operation("deleteUpload", "Delete an upload. Jobs keep their own inputs.", 204, None, 404),
        },
        "/uploads/{id}/reading": {
            **by_id,
            "get": _operation(
                "readUpload",
                "See how a matrix is read. The error for an ambiguous file names the option that settles it.",
                *(200, _json(_ref("Reading")), 400, 404, 429),
                parameters=_query(_fields(ReadingOptions, nullable=False) | sheet),
            ),
        },
        **{f"/analyses/{name}": {"post": _start(name)} for name in FROM_FILES},
        "/jobs": {
            "get": _operation(
                "listJobs",
                "List the jobs, newest first.",
                200,
                _json(_list(_ref("Job"))),
                400,
                parameters=_query(_fields(ListOptions, nullable=False)),
            )
        },
        "/jobs/{id}": {
            **by_id,
            "get": _operation(
                "getJob", "Follow a job.", 200, job, 400, 404, 429, parameters=_query(_fields(WaitOptions))
            ),
            "delete": _operation("deleteJob", "Stop a job, and delete its inputs and result.", 204, None, 404),
        },
        "/jobs/{id}/cancel": {
            **by_id,
            "post": _operation("cancelJob", "Stop a job. One that has ended stays as it is.", 200, job, 404),
        },
        "/jobs/{id}/files/{name}": {
            "parameters": _in_path("id", "name"),
            "get": _operation("getFile", "Download one file of the result.", 200, {"*/*": {}}, 404, 409),
        },
        "/jobs/{id}/uploads": {
            **by_id,
            "post": _operation(
                "recallInputs",
                "Give a job's inputs as uploads, by the name of each input, to run it again with other options.",
                *(200, _json({"type": "object", "additionalProperties": _list(_ref("Upload"))}), 404, 507),
            ),
        },
        "/jobs/{id}/outline": {
            **by_id,
            "get": _operation(
                "getOutline",
                "List a result's figures, its modules and the columns of its sample sheet.",
                *(200, _json(_ref("Outline")), 400, 404, 409, 429),
                parameters=_query(sheet),
            ),
        },
        "/jobs/{id}/figures/{name}.{format}": {
            "parameters": [*_in_path("id", "name"), _in_path("format")[0] | {"schema": {"enum": list(TYPES)}}],
            "get": _operation(
                "getFigure",
                f"Draw one of the figures that the outline lists. The header {NOTES} has a JSON list of remarks on it.",
                *(200, {kind: {} for kind in TYPES.values()}, 400, 404, 409, 429, 507),
                parameters=_query(_fields(FIGURE_OPTIONS, nullable=False)),
            ),
        },
        "/jobs/{id}/zip": {
            **by_id,
            "get": _operation("getZip", "Download the result folder.", 200, {"application/zip": {}}, 404, 409),
        },
        **{f"/jobs/{{id}}/{name}": {**by_id, "post": _start(name)} for name in FOLLOW_UPS},
        "/jobs/{id}/push": {
            **by_id,
            "post": _operation(
                "push",
                "Send the result to the Cytoscape Desktop that the operator named.",
                *(200, message, 400, 404, 409, 413, 429),
                requestBody=_options_body(PUSH_OPTIONS),
            ),
        },
        "/jobs/{id}/links": {
            **by_id,
            "post": _operation(
                "link",
                "Make an expiring link to one view, without the secret, for Cytoscape Web's ?import=.",
                *(201, _json(_ref("ImportLink")), 400, 404, 409, 413, 429, 507),
                requestBody=_options_body(LinkOptions),
            ),
            "get": _operation("listLinks", "List the links that read this job.", 200, _json(_list(_ref("Link"))), 404),
            "delete": _operation("revokeLinks", "Revoke all of them.", 204, None, 404),
        },
        "/jobs/{id}/links/{token}": {
            "parameters": _in_path("id", "token"),
            "delete": _operation(
                "revokeLink", "Revoke one link. The job gets a new one for its report or its files.", 204, None, 404
            ),
        },
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "cybridge", "version": __version__, "description": _INTRODUCTION},
        "servers": [{"url": server}],
        "paths": paths,
        "components": {"schemas": responses.schemas()},
    }
