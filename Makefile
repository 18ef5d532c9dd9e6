PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test lint sweep bench catalogue

demo: $(VENV)/.installed  ## build the example exam and a practice sheet into output/
	$(BIN)/exactam demo -o output

test: $(VENV)/.installed-test
	$(BIN)/pytest -n auto --dist loadfile

lint: $(VENV)/.installed-lint $(VENV)/.installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

sweep: $(VENV)/.installed-test  ## 10,000 seeds of every form against its oracle
	SEEDS=10000 $(BIN)/pytest -n auto tests/test_forms.py -k keys_agree

bench: $(VENV)/.installed  ## beside R/exams, where it is installed
	$(BIN)/python -m benchmarks

catalogue: $(VENV)/.installed  ## rewrite docs/forms/ from the code
	$(BIN)/python docs/catalogue.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
