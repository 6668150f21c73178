PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo serve test lint bench chaos simulate

demo: .venv/demo-ready
	$(BIN)/pbp demo

serve: .venv/demo-ready
	$(BIN)/pbp demo --serve

# The tests start many processes, and each would otherwise compile the source again.
# They also wait for those processes, so a worker more than there are cores saves time.
test: .venv/dev-ready
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n $$($(BIN)/python -c 'import os; print(os.cpu_count() + 1)') --dist worksteal

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/lint-imports

bench: .venv/dev-ready
	$(BIN)/python -m benchmarks.cost

chaos: .venv/dev-ready
	$(BIN)/python -m benchmarks.chaos $(ARGS)

simulate: .venv/dev-ready
	$(BIN)/python -m benchmarks.simulation $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/%-ready: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@
