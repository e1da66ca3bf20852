# Needs only Python 3.11+ and make. Without uv on the PATH, a copy is installed in .tools/.
PYTHON ?= python3
UV ?= $(or $(shell command -v uv),.tools/bin/uv)
BIN := .venv/bin
ONLY ?= $(basename $(notdir $(shell grep -l '^if __name__ == "__main__"' tests/benchmarks/*.py)))

.PHONY: run test lint bench chaos screenshots install

run: | $(UV)
	@$(UV) sync --frozen --compile-bytecode --no-dev --inexact --python $(PYTHON)
	@exec $(BIN)/clue serve

test: install
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/djlint --lint templates
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy

bench: install
	@set -e; for name in $(ONLY); do $(BIN)/python -m tests.benchmarks.$$name; echo; done

chaos: install
	$(BIN)/python -m tests.chaos

screenshots: install
	$(BIN)/python -m tests.screenshots

install: | $(UV)
	@$(UV) sync --frozen --compile-bytecode --python $(PYTHON)

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
