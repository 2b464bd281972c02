"""Finding and parsing reportgen.toml. It imports nothing heavy, as even an interrupted command looks here."""

import contextlib
import os
import tomllib
from pathlib import Path
from typing import Any

from reportgen.errors import InputError, refusal

DEFAULT_FILE = Path("reportgen.toml")


def parsed(path: Path) -> dict[str, Any]:
    """The file's keys and values, unchecked."""
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise refusal("settings.unreadable", path=path, reason=error.strerror) from None
    except UnicodeError:
        raise refusal("settings.not_utf8", path=path) from None
    except ValueError as error:
        raise refusal("settings.bad_toml", path=path, reason=str(error)) from None


def language_in(path: str | None) -> str:
    """The `lang` of this file or of the default one, whatever else is wrong in it. Empty if it sets none."""
    with contextlib.suppress(InputError):
        code = str(parsed(from_home(path or DEFAULT_FILE)).get("lang")).lower()
        if code in ("en", "ko"):
            return code
    return ""


def from_home(path: str | Path) -> Path:
    """cmd.exe and settings files leave ~ to the program. An unknown ~user stays a name, which then does not exist."""
    return Path(os.path.expanduser(path))  # noqa: PTH111
