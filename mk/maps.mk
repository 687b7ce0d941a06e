# make maps builds and checks each folder under maps/ into out/maps/.
# See docs/reference/building.md.

# A make of its own, since under the .SECONDARY of this one a deleted layer would go unnoticed.
.PHONY: maps
maps: packages-build
	@$(MAKE) $(COMMAND)
	@$(MAKE) -f maps/maps.mk MAPGEN=$(COMMAND) OUT=$(OUT)
