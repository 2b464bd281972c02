"""items.html: one file with its data, style and script. templates/items/data.js describes the data."""

import base64
import gzip
import hashlib
import json
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from reportgen.export.links import address_of, is_on_the_web
from reportgen.model.document import COLOURS
from reportgen.model.item_list import ItemPage, view_address

# They share one scope. The last one starts the page.
_SCRIPTS = ("data", "view", "filter", "elements", "sidebar", "rows", "media", "rates", "corrections", "csv", "page")


def write_items(page: ItemPage, accent: str, folder: Path) -> bytes:
    """`folder` is where it will lie, from which a relative link is followed."""
    data = _data(page, folder)
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    style = environment.from_string(_template("page.css")).render(colours=COLOURS | {"accent": accent})
    script = "\n".join(['"use strict";', *(_template(f"{name}.js") for name in _SCRIPTS)])
    links = data["columns"].get("link", {"values": []})["values"]
    # In base64, no text of the user's can end the element that holds it.
    packed = base64.b64encode(gzip.compress(json.dumps(data, separators=(",", ":")).encode(), 4, mtime=0)).decode()
    values = {"style": Markup(style), "script": Markup(script), "packed": Markup(packed)}
    html = environment.from_string(_template("page.html"))
    return html.render(page=page, policy=_policy(style, script, links), **values).encode()


def _template(name: str) -> str:
    return (files("reportgen.templates") / "items" / name).read_text("utf-8")


def _data(page: ItemPage, folder: Path) -> dict[str, Any]:
    listed = page.listed
    columns = _columns(listed.items)
    if "link" in columns:
        columns["link"]["values"] = [address_of(link, folder) for link in columns["link"]["values"]]
    systems: list[dict[str, Any]] = [
        {"key": key, "name": page.system_names[key], "columns": _columns(own.answers)}
        for key, own in listed.systems.items()
    ]
    return {
        "size": len(listed.items),
        "columns": columns,
        "systems": systems,
        "outcomes": listed.outcomes,
        "classes": listed.classes,
        "labels": listed.labels,
        "labelsInSet": dict(listed.labels_in_set),
        "choices": listed.choices,
        "joiner": page.joiner,
        "start": view_address(listed.start),
        "fingerprints": listed.fingerprints,
        "corrections": page.corrections,
        "testSetName": page.test_set_name,
        "date": page.date.isoformat(),
        "names": page.names,
        "titles": page.titles,
        "messages": page.messages,
    }


def _columns(table: pd.DataFrame) -> dict[str, dict[str, Any]]:
    columns = {}
    for name, column in table.items():
        codes, values = pd.factorize(column.to_numpy(object), sort=name.startswith(("slice:", "group")))
        columns[name] = {"values": values.tolist(), "codes": codes.tolist()}
    return columns


def _policy(style: str, script: str, links: Iterable[str]) -> str:
    """The page may run its own script, and load nothing but recordings and pictures.

    A link on the web can redirect to any other host, as a signed one does, so only its scheme is kept to.
    """

    def digest(text: str) -> str:
        return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"

    sources: set[str] = set()
    for link in filter(None, links):
        sources |= {link.partition("/")[0].lower()} if is_on_the_web(link) else {"'self'", "file:"}
    media = " ".join(sorted(sources)) or "'none'"
    rules = ["default-src 'none'", "base-uri 'none'", "form-action 'none'", f"media-src {media}", f"img-src {media}"]
    return "; ".join([*rules, f"style-src {digest(style)}", f"script-src {digest(script)}"])
