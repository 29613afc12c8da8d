PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-slow lint install-check

demo: .venv/installed
	@$(BIN)/xgrasp translate-query 扮演角色

test: .venv/installed-dev
	$(BIN)/pytest -n auto -m "not slow"

test-slow: .venv/installed-dev
	$(BIN)/pytest -n auto -m slow

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache

install-check: .venv/installed-dev
	scripts/check_install.sh $(BIN)/python

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@$(BIN)/python -m compileall -q xgrasp alignment
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev,cluster]'
	@$(BIN)/python -m compileall -q xgrasp alignment
	@touch $@ .venv/installed
