# make           builds out/bin/mapgen and the library; installs nothing
# make demo      builds the sample map into out/demo
# make maps      builds and checks each folder under maps/ into out/maps
# make test      runs the tests (ONLY=name runs one program, or one folder of them)
# make install   honours PREFIX and DESTDIR
# See docs/internals/developing.md for the rest.

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-print-directory

# Everything is built under OUT, so a build with other flags takes a folder of its own.
OUT ?= out
VERSION := $(shell sed -n 's/^.define MAPGEN_VERSION "\(.*\)"/\1/p' tools/libmapgen/include/mapgen.h)

# For a second make, unless the caller has said how many jobs to run.
EVERY_CORE = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

# The other parts use what these define.
FIRST_PARTS := mk/packages.mk mk/build.mk mk/test.mk
include $(FIRST_PARTS) $(filter-out $(FIRST_PARTS),$(sort $(wildcard mk/*.mk)))

# A target that installs packages builds in a second make, which then finds the libraries.
.PHONY: demo clean
demo: packages-build
	@$(MAKE) $(EVERY_CORE) $(COMMAND)
	$(COMMAND) raw_layers/ -o $(OUT)/demo/gamedata.db

clean:
	find $(OUT) -mindepth 1 -maxdepth 1 ! -name .gitkeep -exec rm -rf {} +
