PYTHON ?= python3
BIN := .venv/bin
# The extras that the tests need. With `ja` and `ko` (700 MB) they also cover those languages.
EXTRAS ?= dev,cluster
WINE := PATH="$(CURDIR)/$(BIN):$$PATH" scripts/wine.sh
EXCHANGE := .wine/exchange

.PHONY: demo test test-slow test-windows test-windows-all lint install-check

demo: .venv/installed
	@$(BIN)/xgrasp translate-query 扮演角色

test: .venv/installed-dev
	$(BIN)/pytest -n auto -m "not slow"

test-slow: .venv/installed-dev
	$(BIN)/pytest -n auto -m slow

# A short run under Wine. Each system then queries the sample that the other built.
test-windows: .venv/installed-dev
	$(WINE) install
	rm -rf $(EXCHANGE)
	$(BIN)/xgrasp align corpora/sample.zh-en.tsv -o $(EXCHANGE)/linux
	XGRASP_EXCHANGE=$(EXCHANGE) $(WINE) -m pytest -p no:cacheprovider tests/test_systems.py
	XGRASP_EXCHANGE=$(EXCHANGE) $(BIN)/pytest tests/test_systems.py -k between_systems

test-windows-all: .venv/installed-dev
	$(WINE) install dev cluster
	$(WINE) -m pytest -p no:cacheprovider -n auto -m "not slow"

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache

install-check: .venv/installed-dev
	scripts/check_install.sh $(BIN)/python
	PATH="$(CURDIR)/$(BIN):$$PATH" scripts/check_wheels.sh

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@$(BIN)/python -m compileall -q xgrasp alignment
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$(EXTRAS)]'
	@$(BIN)/python -m compileall -q xgrasp alignment
	@touch $@ .venv/installed
