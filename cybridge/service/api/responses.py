"""What the API answers. The routes fill in these models, and the OpenAPI document takes its schemas from them."""

from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer, WithJsonSchema
from pydantic.json_schema import models_json_schema

from cybridge.service.jobs import Status

Timestamp = Annotated[
    float,
    PlainSerializer(lambda seconds: datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")),
    WithJsonSchema({"type": "string", "format": "date-time"}),
]


class _Model(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Remedy(_Model):
    """A setting that a message suggests."""

    said: str = Field(description="As the message writes it.")
    option: str
    value: Any


class Message(_Model):
    message: str
    remedies: list[Remedy] = []


class About(_Model):
    version: str
    openapi: str
    go: str | None = Field(description="The GO annotations that apply unless a request names an organism.")
    max_upload: int = Field(description="Megabytes.")
    min_condition_size: int = Field(description="The samples that each condition of a comparison needs.")
    apps: dict[str, str] = Field(description="The address of each Service App, to paste into Cytoscape.")


class Upload(_Model):
    id: str
    name: str
    size: int = Field(description="Bytes.")
    created: Timestamp
    url: str
    reading: str


class Preview(_Model):
    genes: list[str]
    samples: list[str]
    values: list[list[float | None]]


class SheetColumn(_Model):
    name: str
    numeric: bool
    levels: list[str] = Field(description="Its distinct values, if those are few.")
    sizes: list[int] = Field(description="The number of samples with each.")
    testable: bool = Field(description="Whether modules can be related to it. Names and comments cannot be traits.")


class Reading(_Model):
    summary: str = Field(description="How the file was read, and what was set aside.")
    genes: int
    samples: int
    warnings: list[str]
    obstacle: str | None = Field(description="Why an analysis would refuse this matrix, such as too few samples.")
    remedies: list[Remedy]
    preview: Preview
    columns: list[SheetColumn] = Field(description="The sample sheet's columns.")
    subject: str | None = Field(description="The column that shows which samples came from one individual.")
    subject_doubt: str | None = Field(description="Why `subject` or `independent` has to be given.")


class Figure(_Model):
    name: str
    title: str
    options: list[str] = Field(description="The options that it takes.")
    of_a_module: bool = Field(description="Whether it must be given `module`.")


class Module(_Model):
    id: str
    name: str


class Outline(_Model):
    figures: list[Figure]
    modules: list[Module] = Field(description="Each module, followed by its submodules.")
    columns: list[SheetColumn] = Field(description="The sample sheet's columns.")
    subject: str | None
    traits: list[str] = Field(description="The columns that were chosen as traits. Empty if all were.")


class Job(_Model):
    id: str
    analysis: str
    title: str
    status: Status
    progress: int = Field(ge=0, le=100, description="A rough guide. It is 100 once the job has ended.")
    message: str = Field(description="What the job is doing, what it found, or why it failed.")
    notes: list[str]
    warnings: list[str]
    remedies: list[Remedy]
    of: str | None = Field(description="The job that this one follows up.")
    inputs: dict[str, list[str]]
    options: dict[str, Any] = Field(description="Those that the request set. manifest.json has all of them as used.")
    created: Timestamp
    started: Timestamp | None
    finished: Timestamp | None
    url: str
    files: dict[str, str] = Field(description="The address of each file of the result, behind a read-only token.")
    zip: str | None
    report: str | None = Field(description="The report, behind a token that reads nothing else.")
    figures: str | None = Field(description="Add /NAME.pdf to get a figure, behind the token of the files.")
    hierarchy: str | None = Field(description="Opens the modules in Cytoscape Web, under a token that reads only them.")
    evaluation: dict[str, Any] | None = Field(
        description="An evaluation's figures: topology, reference, beta, modules."
    )


class Link(_Model):
    token: str
    reads: str = Field(description="The one file that the token reads, or * for the whole result.")
    url: str
    expires: Timestamp | None


class ImportLink(Link):
    cytoscape_web: str = Field(description="Opens the CX2 file in Cytoscape Web.")
    note: str = Field(description="Empty unless the network had to be thinned to the 10 MB that Cytoscape Web imports.")


def schemas() -> dict[str, Any]:
    """The schema of each model, by its name, for the document's components."""
    models = (Message, About, Upload, Reading, Outline, Job, Link, ImportLink)
    described = models_json_schema(
        [(model, "serialization") for model in models], ref_template="#/components/schemas/{model}"
    )
    return described[1]["$defs"]
