PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --dist worksteal
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

# The tests start hundreds of processes, and each would compile the source anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: bench browsers quick run test faults lint

run: .venv/run.stamp  ## Flags go in ARGS: make run ARGS="--port 9000"
	@exec $(BIN)/velodrome serve $(ARGS)

ON_A_CLUSTER = $(addprefix tests/service/features/,games clocks chat lobby replay records live) \
	tests/service/http/test_errors.py tests/service/storage/test_signals.py
test: .venv/dev.stamp
	$(PYTEST) $(ARGS)
	$(if $(ARGS),,$(PYTEST) --cluster $(ON_A_CLUSTER))

QUICK = tests/domain tests/projections tests/test_manual.py tests/service/web \
	$(addprefix tests/service/features/,accounts games lobby chat seasons)
quick: .venv/dev.stamp  ## Add what you are working on: make quick ARGS=tests/service/features/boards
	$(PYTEST) $(QUICK) $(ARGS)

browsers: .venv/dev.stamp  ## Firefox and WebKit: make browsers ARGS="--screenshots shots"
	$(BIN)/python -m tests.other_browsers $(ARGS)

faults: .venv/dev.stamp  ## make faults ARGS="--faults 50 --seed 2"
	$(BIN)/python -m tests.faults $(ARGS)

bench: .venv/dev.stamp  ## Or some sections: make bench ARGS="turns latency"
	$(BIN)/python -m tests.bench $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Velodrome needs Python 3.11 or newer. Try: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Velodrome into .venv"
	@$(INSTALL) -e .
	@touch $@

.venv/dev.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Velodrome and its checks into .venv"
	@$(INSTALL) -e '.[dev]' $(addprefix -e docs/examples/,hex goofspiel liars_dice)
	@touch $@ .venv/run.stamp
