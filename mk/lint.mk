# Formatting and static analysis. `make tidy/PATH.c` analyses one file.

C_FILES := $(sort $(shell find tools tests -name node_modules -prune -o -name '*.[ch]' -print))
PYTHON_FILES := $(sort $(shell find tools tests -name node_modules -prune -o -name '*.py' -print))
SHELL_FILES := .ci/run $(shell find mk packaging tests -name node_modules -prune -o -name '*.sh' -print)
TIDY_TARGETS := $(addprefix tidy/,$(filter %.c,$(C_FILES)))

.PHONY: format lint run-lint lint-platform $(TIDY_TARGETS)
format:
	clang-format -i $(C_FILES)

lint: packages-lint
	@$(MAKE) run-lint

run-lint: lint-platform $(TIDY_TARGETS)
	@clang-format --dry-run -Werror $(C_FILES)
	tests/findings.py
	shellcheck $(SHELL_FILES)
	flake8 --max-line-length 100 $(PYTHON_FILES)
	mypy --disallow-untyped-defs --ignore-missing-imports --cache-dir $(OUT)/mypy \
		$(filter tools/%,$(PYTHON_FILES))

PORTABLE_FILES := $(filter-out tools/libmapgen/platform/%, \
	$(filter tools/libmapgen/% tools/mapgen/%,$(C_FILES)))
PORTABLE_OBJECTS := $(patsubst %.c,$(OUT)/obj/%.o,$(filter %.c,$(PORTABLE_FILES)))

lint-platform: $(PORTABLE_OBJECTS)
	@echo "  CHECK that only platform/ calls the system"
	@CC='$(CC)' mk/platform.sh $(PORTABLE_FILES) $(PORTABLE_OBJECTS)

TIDY_FLAGS = $(LIBRARY_FLAGS)
tidy/tests/%: TIDY_FLAGS = $(TEST_FLAGS)
tidy/tools/mapgen-gdal/%: TIDY_FLAGS = $(HELPER_FLAGS)

$(TIDY_TARGETS): tidy/%:
	@echo "  TIDY $*"
	@clang-tidy --quiet $* -- $(TIDY_FLAGS) -fno-caret-diagnostics
