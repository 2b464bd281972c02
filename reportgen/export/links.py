"""What --link gives, as an address that a browser or a spreadsheet can follow."""

import os
import re
from pathlib import Path, PureWindowsPath
from urllib.parse import quote

from reportgen.errors import printable


def is_on_the_web(link: str) -> bool:
    return bool(re.match(r"(?i)https?://", link))


def address_of(link: str, folder: Path) -> str:
    """The address from a file in `folder`. It is empty for anything but a web page or a file on this computer."""
    if not link or link != printable(link):
        return ""
    if is_on_the_web(link):
        return link
    if re.match(r"\s*[\w+.-]{2,}:|[\\/]{2}", link):
        return ""
    path = path_from(folder, link)
    address = quote(path.replace("\\", "/"), safe="/:" if PureWindowsPath(path).drive else "/")
    return f"file:///{address.lstrip('/')}" if PureWindowsPath(path).anchor else address


def path_from(folder: Path, link: str) -> str:
    """A relative path is given from the current folder, and must be followed from `folder`."""
    if PureWindowsPath(link).anchor:
        return link
    try:
        return os.path.relpath(link, folder)
    except ValueError:  # on another drive
        return str(Path(link).absolute())
