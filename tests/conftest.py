import logging

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Every test works in an empty folder, in an English locale."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture(autouse=True)
def renderer_has_no_complaint(caplog):
    yield
    records = [each for each in caplog.get_records("call") if each.name.startswith(("weasyprint", "matplotlib"))]
    complaints = [each.getMessage() for each in records if each.levelno >= logging.WARNING]
    assert not [text for text in complaints if "font cache" not in text]
