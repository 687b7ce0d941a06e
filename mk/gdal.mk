# mapgen-gdal, the only program that links GDAL. `mapgen` starts it for the jobs that need it.

PACKAGES_gdal := $(PACKAGES_build) libgdal-dev
PACKAGES_ogrinfo := $(PACKAGES_gdal) gdal-bin
PACKAGES_test += libgdal-dev
PACKAGES_lint += libgdal-dev
PACKAGES_deb += libgdal-dev

HAS_GDAL := $(shell pkg-config --exists gdal 2>/dev/null && echo yes)
GDAL_CFLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags gdal 2>/dev/null))
GDAL_LIBS := $(shell pkg-config --libs gdal 2>/dev/null)

HELPER := $(OUT)/bin/mapgen-gdal
HELPER_SOURCES := $(sort $(shell find tools/mapgen-gdal -name '*.c'))
HELPER_OBJECTS := $(HELPER_SOURCES:%.c=$(OUT)/obj/%.o)
# GDAL's headers use struct stat64.
HELPER_FLAGS := $(LIBRARY_FLAGS) -D_LARGEFILE64_SOURCE \
	-Itools/mapgen-gdal -Itools/mapgen $(GDAL_CFLAGS)
# From an archive the linker takes only what is used: flags, help and messages.
COMMAND_PARTS := $(OUT)/obj/command.a
PRIVATE_SYMBOLS := tools/mapgen-gdal/private_symbols.txt

.PHONY: helper
all run-tests: helper
ifdef HAS_GDAL
helper: $(HELPER)
else
helper:
	@echo "Without GDAL, mapgen-gdal is left out, and with it \`mapgen outline\` and GIS exports."
	@echo "To have them, run \`make packages-gdal\` (it installs libgdal-dev), then \`make\`."
endif

# GDAL's own tools judge the exports. One install at a time, and then a make that finds GDAL.
.PHONY: helper-to-judge
test-geopackage: helper-to-judge
helper-to-judge: packages-peers
	@$(MAKE) packages-ogrinfo
	@$(MAKE) helper

$(HELPER_OBJECTS): | libraries-present

$(HELPER): $(HELPER_OBJECTS) $(COMMAND_PARTS) $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	@echo "  LINK $@"
	@$(LINK) $^ $(GDAL_LIBS) $(LIBS)

$(COMMAND_PARTS): $(filter-out %/main.o,$(COMMAND_OBJECTS))
	@rm -f $@
	@$(AR) qcs $@ $^

$(OUT)/obj/tools/mapgen-gdal/%.o: tools/mapgen-gdal/%.c
	@mkdir -p $(@D)
	@echo "  CC $<"
	@$(COMPILE) $(HELPER_FLAGS) $<

-include $(HELPER_OBJECTS:.o=.d)

# The helper uses no private function of the library but those that are listed.
.PHONY: lint-helper
run-lint: lint-helper
lint-helper: $(HELPER_OBJECTS)
	@nm -u $^ | sed -n 's/.* \(mg_.*\)/\1/p' | LC_ALL=C sort -u > $(OUT)/obj/private_symbols.txt
	@grep '^mg_' $(PRIVATE_SYMBOLS) | LC_ALL=C sort | diff - $(OUT)/obj/private_symbols.txt || \
	 { echo "$(PRIVATE_SYMBOLS) must list just what mapgen-gdal uses (< unused, > unlisted)."; \
	   exit 1; }
