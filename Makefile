PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench bench-items simulate stub pictures pango

# A fixed date, so that the tracked sample PDFs change only when the report does.
demo: pango
	rm -rf output/demo-en output/demo-ko
	$(BIN)/reportgen demo --date 2026-12-01 --lang en --out output/demo-en --formats all
	$(BIN)/reportgen demo --date 2026-12-01 --lang ko --out output/demo-ko --formats all

test: .venv/installed-dev pango
	$(BIN)/pytest

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx eslint templates
	npx tsc

bench: .venv/installed .venv-bench/installed
	$(BIN)/python benchmarks/speed.py --peers .venv-bench/bin/python $(ONLY)

bench-items: .venv/installed-dev
	$(BIN)/python benchmarks/items_page.py

simulate: .venv/installed
	$(BIN)/python benchmarks/simulation.py
	$(BIN)/python benchmarks/gate_simulation.py

stub: .venv/installed
	$(BIN)/python -c 'from reportgen import build, evaluate; from reportgen.options.signature import stub; print(stub(evaluate, build), end="")' > reportgen/api.pyi

pictures: .venv/installed-dev pango
	$(BIN)/python docs/pictures.py

pango: .venv/installed
	@$(BIN)/python -m reportgen.export.pango

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e '.[dev]'
	touch $@ .venv/installed

node_modules/installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@

.venv-bench/installed: benchmarks/peers/requirements.txt
	$(PYTHON) -m venv .venv-bench
	.venv-bench/bin/python -m pip install --quiet -r $<
	touch $@
