# The minimap's benchmark, example and pictures. See docs/reference/minimap.md.

MINIMAP_MAP ?= raw_layers
MINIMAP_BENCH := $(OUT)/bench/minimap

# This test counts the library's allocations.
$(OUT)/tests/picture/test_minimap_memory: LIBS += -Wl,--wrap=calloc,--wrap=realloc

.PHONY: bench-minimap test-example pictures-minimap
bench-minimap: packages-build
	@$(MAKE) $(MINIMAP_BENCH)
	@$(MINIMAP_BENCH) '$(MINIMAP_MAP)'

test-example: packages-build
	@$(MAKE) all
	MAKE='$(MAKE)' tests/example.sh $(OUT)

# Makes the example recording and the docs' pictures again, as is needed when the sample changes.
MINIMAP_WORK := $(OUT)/minimap
MINIMAP_RECORDING := docs/examples/skirmish.jsonl

pictures-minimap: packages-browser $(NODE_MODULES)
	@$(MAKE) $(COMMAND)
	$(COMMAND) raw_layers -o $(MINIMAP_WORK)/map.json --no-backgrounds --quiet
	tools/sample/make_recording.py $(MINIMAP_WORK)/map.json >$(MINIMAP_RECORDING)
	$(COMMAND) minimap raw_layers -o $(MINIMAP_WORK)/0
	$(COMMAND) minimap raw_layers -o $(MINIMAP_WORK)/225 --yaw 225
	$(COMMAND) minimap raw_layers -o $(MINIMAP_WORK)/replay --frames $(MINIMAP_RECORDING)
	cp $(MINIMAP_WORK)/0/minimap.png docs/images/minimap.png
	cp $(MINIMAP_WORK)/0/lobby.png docs/images/minimap-lobby.png
	cp $(MINIMAP_WORK)/225/minimap.png docs/images/minimap-225.png
	node $(BROWSER)/replay-picture.js $(MINIMAP_WORK)/replay/replay.html docs/images/minimap-replay.png
