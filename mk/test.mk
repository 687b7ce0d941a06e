# Each tests/*/test_*.c is a cmocka program, linked with tests/support and the library.

TEST_SOURCES := $(sort $(wildcard tests/*/test_*.c))
SUPPORT_SOURCES := $(sort $(wildcard tests/support/*.c))
SUPPORT_OBJECTS := $(SUPPORT_SOURCES:%.c=$(OUT)/obj/%.o)
# ONLY names programs, such as moves, or their folders, such as derive.
CHOSEN_TESTS := $(sort $(foreach name,$(or $(ONLY),*), \
	$(wildcard tests/*/test_$(name).c tests/$(name)/test_*.c)))
TESTS := $(CHOSEN_TESTS:%.c=$(OUT)/%)
# A few tests look at what no public call shows, so all may see the library's own headers.
TEST_FLAGS := $(LIBRARY_FLAGS) -Itests \
	-DMAPGEN_COMMAND='"$(abspath $(COMMAND))"' -DFIXTURES='"$(abspath tests/fixtures)"'

$(OUT)/obj/tests/%.o: tests/%.c
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) $(TEST_FLAGS) $<

$(OUT)/tests/%: $(OUT)/obj/tests/%.o $(SUPPORT_OBJECTS) $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	@$(LINK) $(filter %.o,$^) $(STATIC_LIBRARY) $(LIBS) -lcmocka

# It replaces malloc, so no other program may have it.
ALLOCATION_TRIAL := $(OUT)/obj/tests/allocation/trial.o
$(filter $(OUT)/tests/allocation/%,$(TESTS)): $(ALLOCATION_TRIAL)

.PHONY: test run-tests
test: packages-test
	@$(MAKE) $(EVERY_CORE) run-tests

# Under -j the programs run side by side. A failure stops none of the others.
run-tests: $(COMMAND) $(TESTS)
	$(if $(TESTS),,$(error No test is named $(ONLY)))
	@$(MAKE) --keep-going --output-sync=target $(TESTS:%=%.run)

$(OUT)/tests/%.run:
	@$(OUT)/tests/$*

SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

.PHONY: test-sanitized
test-sanitized:
	$(MAKE) test OUT=$(OUT)/sanitized CFLAGS='$(SANITIZE)'

# ThreadSanitizer cannot start where addresses are as random as newer kernels make them. Some
# containers forbid turning that off.
FIXED_ADDRESSES = $(shell setarch -R true 2>/dev/null && echo setarch -R)

.PHONY: test-threads
test-threads: packages-test
	$(FIXED_ADDRESSES) $(MAKE) run-tests ONLY=threads OUT=$(OUT)/threads HAS_GDAL= \
		CFLAGS='-O1 -g -fsanitize=thread'

PACKAGES_surface := $(PACKAGES_build) g++ python3

# ADD=1 puts new functions, values, fields, flags and keys on the list of what is released.
# It waits for other goals that build the library, with which its second make would race.
.PHONY: test-surface
test-surface: packages-surface $(filter all test run-tests,$(MAKECMDGOALS))
	@$(MAKE) $(COMMAND) $(SHARED_LIBRARY)
	tests/surface.py $(COMMAND) $(SHARED_LIBRARY) $(if $(ADD),--add)

# These need other people's programs or maps, so `make test` leaves them out.
CORPUS ?= corpus

.PHONY: test-install test-geopackage corpus
test-install: packages-deb
	@$(MAKE) all
	MAKE='$(MAKE)' tests/install.sh $(OUT)

test-geopackage: packages-peers
	@$(MAKE) $(COMMAND)
	tests/geopackage.sh $(COMMAND)

corpus: packages-peers
	@$(MAKE) $(COMMAND)
	tests/corpus.py $(COMMAND) $(CORPUS) $(OUT)/corpus
	tests/proposals.py $(COMMAND) $(wildcard $(CORPUS)/published/*/*)

-include $(TEST_SOURCES:%.c=$(OUT)/obj/%.d) $(SUPPORT_OBJECTS:.o=.d) $(ALLOCATION_TRIAL:.o=.d)
