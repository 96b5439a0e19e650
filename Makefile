# Each target sets up what it needs in .venv first.
PYTHON ?= python3
CONDA ?= $(shell command -v micromamba || command -v mamba || echo "$${CONDA_EXE:-$$(command -v conda)}")

BIN := .venv/bin
TOOLS := .venv/tools
STUDIES := $(notdir $(wildcard results/*))

.PHONY: run test test-slow benchmark results images notebooks tools clean

run: .venv/installed tools
	$(BIN)/hqcdse sweep quick

test: .venv/installed-dev tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m pytest -n auto --dist worksteal

test-slow: .venv/installed-dev tools
	$(BIN)/python -m pytest -n auto --dist worksteal -m slow

benchmark: .venv/installed-dev tools
	$(BIN)/python benchmarks/model_speed.py
	$(BIN)/python benchmarks/command_overhead.py
	$(BIN)/python benchmarks/report_size.py
	$(BIN)/python benchmarks/reader_scaling.py
	$(BIN)/python benchmarks/search_quality.py
	$(BIN)/python benchmarks/prediction_speed.py
	$(BIN)/python benchmarks/clock_estimate.py
	$(BIN)/python benchmarks/leakage_speed.py
	$(BIN)/python benchmarks/sweep_overhead.py

results: .venv/installed tools
	$(BIN)/python scripts/sweep_studies.py $(STUDIES)
	$(MAKE) images

# $(call draw,STUDY,PLOT,NAME) draws one plot of results/STUDY as docs/images/NAME.svg.
draw = $(BIN)/hqcdse report results/$(1) --plot $(2) -o docs/images/$(3).svg

# The plots that the docs show. They are drawn from the committed results, so no tool runs.
images: .venv/installed
	$(call draw,hqc-kem,published-hqc_kem-1-joint,cores-beside-published)
	$(call draw,hqc-kem,unit-cycles-hqc_kem,core-cycles-by-unit)
	$(call draw,hqc-kem,unit-luts-hqc_kem,core-luts-by-unit)
	$(call draw,hqc-kem-front,latency-area-hqc_kem,predicted-cores)
	$(call draw,poly-mult,latency-area-poly_mult,multiplier-front)

notebooks: .venv/installed-dev
	$(BIN)/python notebooks/run.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	  { echo "hqcdse needs Python 3.11 or later: make PYTHON=/path/to/python3" >&2; exit 2; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch .venv/installed $@

# Optional: without Verilator, sweeps simulate with CXXRTL.
tools: | $(BIN)/python
	@if [ -x $(TOOLS)/bin/verilator ]; then :; \
	elif [ -z "$(CONDA)" ]; then echo "No micromamba, mamba or conda: not installing Verilator."; \
	else \
	  echo "Installing Verilator, Icarus Verilog and Tcl from conda-forge into $(TOOLS)"; \
	  "$(CONDA)" create --yes --quiet --prefix "$$PWD/$(TOOLS)" --override-channels \
	    --channel conda-forge 'verilator>=5' 'iverilog>=13' tk \
	    || { rm -rf $(TOOLS); echo "That failed; going on without them." >&2; }; \
	fi
	@# Verilator's makefile, which cocotb and FuseSoC use, names compilers that only conda has.
	@rules=$(TOOLS)/share/verilator/include/verilated.mk; if [ -f $$rules ]; then \
	  sed -E 's/^(AR|CXX|LINK) = .*-conda-.*-(ar|c\+\+)$$/\1 = \2/' $$rules > $$rules.new \
	  && mv $$rules.new $$rules; fi
	@# So that `make sim` in a generated folder finds them once .venv is activated.
	@for name in verilator verilator_bin iverilog vvp; do \
	  if [ -x $(TOOLS)/bin/$$name ]; then ln -sf ../tools/bin/$$name $(BIN)/; fi; \
	done

clean:
	rm -rf .venv .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache
