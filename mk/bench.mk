# Times mapgen beside GDAL's polygonize, and on ever larger maps.
# See docs/internals/performance.md.

# CORPUS may also be one folder of layers. BESIDE names another mapgen to time, such as a release.
BENCH_MAPS = $(if $(wildcard $(CORPUS)/*.png),'$(CORPUS)', \
	'$(CORPUS)/chicanery/layers' '$(CORPUS)/soe-world/layers')
BENCH_RUNS ?= 5
# A Python that has GDAL and numpy.
GDAL_PYTHON ?= /usr/bin/python3
STAGES := $(OUT)/bench/stages

$(STAGES) $(OUT)/bench/minimap: $(OUT)/bench/%: tools/bench/%.c $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	@echo "  LINK $@"
	@$(LINK) $(CPPFLAGS) $(WARNINGS) $(WERROR) $(LANGUAGE) $(MODULE_CFLAGS) $^ $(LIBS)

.PHONY: bench bench-scaling
bench: packages-peers
	@$(MAKE) $(COMMAND) $(STAGES)
	@python3 tools/bench/bench.py $(BENCH_MAPS) --fallback raw_layers --mapgen '$(COMMAND)' \
		--stages '$(STAGES)' --gdal-python '$(GDAL_PYTHON)' --runs '$(BENCH_RUNS)' \
		--scratch '$(OUT)/bench' $(if $(BESIDE),--beside '$(BESIDE)')

bench-scaling: packages-peers
	@$(MAKE) $(COMMAND)
	@/usr/bin/python3 tools/bench/scaling.py $(ONLY) --mapgen '$(COMMAND)' --scratch '$(OUT)/bench'
