# Needs only Python 3.11+ and make; lint needs Node.js too.
# Each target first installs what it needs into .venv, from the pins in deploy/.

PORT ?= 8000
# The tests start many servers, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE
BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check -qq
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$python && break; done)
CONSOLE := tests/api/console
NODE_BIN := $(CONSOLE)/node_modules/.bin
COMPILE := $(BIN)/uv pip compile --quiet --universal --generate-hashes --python-version 3.11 \
	--no-annotate --custom-compile-command 'make pins' $(if $(UPGRADE),--upgrade)

.PHONY: help run test lint faults bench pins
.NOTPARALLEL:

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-7s %s\n", $$1, $$2 }' Makefile

run: .venv/.runtime ## Serve the sample games from .data (PORT=8000)
	@exec $(BIN)/chronicler serve --demo --data-dir .data --port $(PORT)

test: .venv/.dev ## Run the tests, against real servers that they start (ARGS= goes to pytest)
	$(BIN)/python -m pytest -q -n 2 --no-loadscope-reorder $(ARGS)

lint: .venv/.dev $(NODE_BIN)/tsc ## Check style, formatting, types and the direction of imports
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NODE_BIN)/tsc --project $(CONSOLE)
	$(NODE_BIN)/eslint --config $(CONSOLE)/eslint.config.js api/console $(CONSOLE)

faults: .venv/.dev ## Break nodes, Postgres and Redis during play, and check that nothing is lost (ARGS=--help)
	$(BIN)/python -m tests.faults.long_run $(ARGS)

bench: .venv/.bench ## Run the benchmarks, in about half an hour (ARGS= names some)
	$(BIN)/python -m tests.benchmarks.run $(ARGS)

pins: | $(BIN)/uv ## Pin the dependencies of pyproject.toml again (UPGRADE=1 for their newest versions)
	$(COMPILE) pyproject.toml --extra dev -o deploy/requirements-dev.txt
	$(COMPILE) pyproject.toml -c deploy/requirements-dev.txt -o deploy/requirements.txt
	$(COMPILE) pyproject.toml --extra bench -c deploy/requirements-dev.txt -o deploy/requirements-bench.txt
	printf 'hatchling\neditables\n' | $(COMPILE) - -c deploy/requirements-dev.txt -o deploy/requirements-build.txt

# pip comes last, so an environment that has it is whole.
$(BIN)/pip:
	@python='$(PYTHON)'; \
	test -n "$$python" || { echo 'Python 3.11 or later is needed. Name one with PYTHON=/path/to/python.' >&2; exit 1; }; \
	echo "Making .venv with $$python ..."; \
	"$$python" -m venv .venv

$(NODE_BIN)/tsc: $(CONSOLE)/package-lock.json
	@command -v npm >/dev/null || { echo "Checking the console's JavaScript needs Node.js 18.18 or later, and npm." >&2; exit 1; }
	@echo "Installing the console's development tools into $(CONSOLE)/node_modules ..."
	@cd $(CONSOLE) && npm ci --ignore-scripts --loglevel=error
	@touch $@

$(BIN)/uv:
	@$(MAKE) .venv/.dev

.venv/.runtime: pyproject.toml deploy/requirements.txt deploy/requirements-build.txt | $(BIN)/pip
	@echo 'Installing Chronicler into .venv ...'
	@$(PIP) install --require-hashes -r deploy/requirements.txt -r deploy/requirements-build.txt
	@$(PIP) install --no-deps --no-build-isolation --editable .
	@touch $@

.venv/.dev: deploy/requirements-dev.txt .venv/.runtime
	@echo 'Installing the development tools into .venv ...'
	@$(PIP) install --require-hashes -r $<
	@touch $@

.venv/.bench: deploy/requirements-bench.txt .venv/.dev
	@echo 'Installing what the benchmarks compare against into .venv ...'
	@$(PIP) install --require-hashes -r $<
	@touch $@
