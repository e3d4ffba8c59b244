"""How Cytoscape Desktop reads CX2, for the double: what it refuses, what it damages, and when it draws nothing."""

from xml.etree import ElementTree

BUILT_IN = {"SUID": "Long", "shared name": "String", "name": "String", "selected": "Boolean"}
KINDS = {"string": (str,), "boolean": (bool,), "integer": (int, float), "long": (int, float), "double": (int, float)}


class Unreadable(Exception):
    pass


def read_cx2(document):
    """The network's attributes, the rows of its node and edge tables, and the node table's columns."""
    if not isinstance(document, list) or not document[-1].get("status", [{}])[0].get("success"):
        raise Unreadable("no status of success")
    declared, attributes, nodes, edges = {}, {}, {}, {}
    for aspect in document[1:]:
        ((name, elements),) = aspect.items()
        for element in elements:
            if name == "attributeDeclarations":
                declared = element
            elif name == "networkAttributes":
                attributes = _row(element, declared.get(name, {}))
            elif name == "nodes":
                if not isinstance(element["id"], int):
                    raise Unreadable("a node id is not an integer")
                nodes.setdefault(element["id"], {}).update(_row(element.get("v", {}), declared.get(name, {})))
            elif name == "edges":
                edges[element["id"]] = _row(element.get("v", {}), declared.get(name, {}))
                for end in "st":
                    nodes.setdefault(element[end], {})
    if any(mapping["type"] != mapping["type"].upper() for mapping in _mappings(document).values()):
        raise Unreadable("unknown type of mapping")
    columns = dict(BUILT_IN)
    for name, column in declared.get("nodes", {}).items():
        kind = "List" if column["d"].startswith("list") else column["d"].title()
        first = next((one for one in columns if one.lower() == name.lower()), name)
        if columns.setdefault(first, kind) != kind and name != "SUID":
            raise Unreadable(f"{name} clashes with another column")
    tables = {
        "node": [_finish(row, columns) for row in nodes.values()],
        "edge": [_finish(row, {}) for row in edges.values()],
    }
    return attributes, tables, columns


def read_cyjs(document):
    """As `read_cx2`. Every number is a Double, unless `columnTypes` says otherwise."""
    kinds = {str: "String", bool: "Boolean", int: "Double", float: "Double", list: "List"}
    nodes, edges = ([one["data"] for one in document["elements"][part]] for part in ("nodes", "edges"))
    columns = {name: kinds[type(cell)] for row in reversed(nodes) for name, cell in row.items()} | BUILT_IN
    columns |= {one["columnName"]: one["type"] for one in document.get("columnTypes", {}).get("node", [])}
    tables = {"node": [_finish(row, columns) for row in nodes], "edge": [_finish(row, {}) for row in edges]}
    return document["data"], tables, columns


def read_annotations(items):
    """As the command `annotation list` gives them."""
    annotations = [dict(pair.split("=") for pair in item.split("|")) for item in items]
    for one in annotations:
        one.update(
            {name: f"#{int(one[name]) % 2**24:06X}" for name in one.keys() & {"color", "fillColor", "edgeColor"}}
        )
        if "shapeType" in one:
            one.setdefault("edgeOpacity", "100.0")
        if "text" in one:
            one["fontStyle"] = "plain"
    return annotations


def cx2_style(document):
    """The node sizes, pies and switches of a document's style, in the form of the body of POST /styles."""
    editor = {
        name: value
        for part in document
        for one in part.get("visualEditorProperties", [])
        for name, value in one["properties"].items()
    }
    renamed, defaults = {"NODE_WIDTH": "NODE_SIZE"}, _styles(document)[0]["default"].get("node", {}) | editor
    mappings = [
        {
            "visualProperty": renamed.get(name, name),
            "mappingColumn": mapping["definition"]["attribute"],
            "points": [
                {"value": one["min"], "equal": one["minVPValue"]}
                for one in mapping["definition"]["map"]
                if "minVPValue" in one
            ],
        }
        for name, mapping in _mappings(document).items()
        if mapping["type"] == "CONTINUOUS"
    ]
    return {
        "defaults": [
            {"visualProperty": renamed.get(name, name), "value": str(value).lower()} for name, value in defaults.items()
        ],
        "mappings": mappings,
        "dependencies": editor,
    }


def xml_style(text):
    """A style file, in the same form."""
    style = ElementTree.fromstring(text).find("visualStyle")
    mappings = [
        {
            "visualProperty": visual.get("name"),
            "mappingColumn": mapping.get("attributeName"),
            "mappingColumnType": mapping.get("attributeType").title(),
            "map": [
                {"key": one.get("attributeValue"), "value": one.get("value")}
                for one in mapping.iter("discreteMappingEntry")
            ],
            "points": [
                {"value": float(one.get("attrValue")), "equal": one.get("equalValue")}
                for one in mapping.iter("continuousMappingPoint")
            ],
        }
        for visual in style.iter("visualProperty")
        for mapping in visual
    ]
    return {
        "title": style.get("name"),
        "defaults": [
            {"visualProperty": one.get("name"), "value": one.get("default")} for one in style.iter("visualProperty")
        ],
        "mappings": mappings,
        "dependencies": {one.get("name"): one.get("value") == "true" for one in style.iter("dependency")},
    }


def draws(document):
    """False where a fault in the style leaves the network without a view."""
    for style in _styles(document):
        values = {name: value for part in style["default"].values() for name, value in part.items()}
        wants_object = ("NODE_LABEL_FONT_FACE", "NODE_LABEL_POSITION", "NODE_CUSTOMGRAPHICS_1")
        if any(
            isinstance(value, str) and (name in wants_object or "OPACITY" in name) for name, value in values.items()
        ):
            return False
        if values.get("EDGE_TARGET_ARROW_SHAPE", "").isupper():
            return False
    for mapping in _mappings(document).values():
        for entry in mapping["definition"].get("map", []):
            if mapping["type"] == "CONTINUOUS" and "max" in entry and "includeMax" not in entry:
                return False
            if mapping["type"] == "DISCRETE" and type(entry["v"]) not in KINDS[mapping["definition"]["type"]]:
                return False
    return True


def _styles(document):
    return [style for aspect in document for style in aspect.get("visualProperties", [])]


def _mappings(document):
    parts = [style.get(part, {}) for style in _styles(document) for part in ("nodeMapping", "edgeMapping")]
    return {name: mapping for part in parts for name, mapping in part.items()}


def _row(values, columns):
    names = {column.get("a", name): name for name, column in columns.items()}
    if not values.keys() <= names.keys():
        raise Unreadable("an attribute is not declared")
    row = {name: column["v"] for name, column in columns.items() if "v" in column}
    return row | {names[key]: _cell(value, columns[names[key]]["d"]) for key, value in values.items()}


def _cell(value, kind):
    if value is None:
        return None
    if kind.startswith("list_of_"):
        if not isinstance(value, list):
            raise Unreadable("a list is needed")
        return [_cell(item, kind.removeprefix("list_of_")) for item in value]
    if type(value) not in KINDS.get(kind, (type(value),)) or (kind == "long" and abs(value) >= 2**63):
        raise Unreadable(f"{value!r} is not {kind}")
    return (int(value) + 2**31) % 2**32 - 2**31 if kind == "integer" else value


def _finish(row, columns):
    spelling = {name.lower(): name for name in columns}
    row = {spelling.get(name.lower(), name): value for name, value in row.items() if value is not None}
    return {
        "selected": False,
        **{f"shared {name}": row[name] for name in ("name", "interaction") if name in row},
        **row,
    }
