# make install, make uninstall and make deb.

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man
DOCDIR ?= $(PREFIX)/share/doc/mapgen
SCHEMADIR ?= $(PREFIX)/share/mapgen/schemas
BASH_COMPLETION ?= $(PREFIX)/share/bash-completion/completions/mapgen
FISH_COMPLETION ?= $(PREFIX)/share/fish/vendor_completions.d/mapgen.fish
ZSH_COMPLETION ?= $(PREFIX)/share/zsh/site-functions/_mapgen

HEADERS := $(wildcard tools/libmapgen/include/*.h)
# Installed at the same paths under DOCDIR, so that the manual's links and examples work there.
MANUAL := README.md LICENSE packaging/font-licence.txt docs raw_layers \
	maps/maps.mk maps/amber-sea maps/amber-duel tools/bench/polygonize.py

INSTALL_TEXT := install -D -m 644 /dev/stdin

# It writes nothing under OUT, where a folder made by sudo would stop the user's next make. The
# studio is slow to build, so it is only taken if it is there.
.PHONY: install uninstall deb
install: private SHELL := bash -o pipefail
install: all
	install -D -m 755 -t "$(DESTDIR)$(BINDIR)" $(COMMAND) $(if $(HAS_GDAL),$(HELPER))
	install -D -m 644 -t "$(DESTDIR)$(INCLUDEDIR)" $(HEADERS)
	install -D -m 644 -t "$(DESTDIR)$(LIBDIR)" $(STATIC_LIBRARY) $(SHARED_LIBRARY)
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libmapgen.so"
	sed -e 's|@LIBDIR@|$(LIBDIR)|' -e 's|@INCLUDEDIR@|$(INCLUDEDIR)|' -e 's|@VERSION@|$(VERSION)|' \
		-e 's|@LIBS@|$(LIBS)|' packaging/mapgen.pc.in \
		| $(INSTALL_TEXT) "$(DESTDIR)$(LIBDIR)/pkgconfig/mapgen.pc"
	packaging/manual.sh $(COMMAND) "$(DOCDIR)" | $(INSTALL_TEXT) "$(DESTDIR)$(MANDIR)/man1/mapgen.1"
	packaging/completion.sh $(COMMAND) bash | $(INSTALL_TEXT) "$(DESTDIR)$(BASH_COMPLETION)"
	packaging/completion.sh $(COMMAND) fish | $(INSTALL_TEXT) "$(DESTDIR)$(FISH_COMPLETION)"
	packaging/completion.sh $(COMMAND) zsh | $(INSTALL_TEXT) "$(DESTDIR)$(ZSH_COMPLETION)"
	umask 022 && $(COMMAND) schemas -o "$(DESTDIR)$(SCHEMADIR)" >/dev/null
	{ cat LICENSE; echo; cat packaging/font-licence.txt; } \
		| $(INSTALL_TEXT) "$(DESTDIR)$(DOCDIR)/copyright"
	if [ -f $(STUDIO) ]; then install -m 644 $(STUDIO) "$(DESTDIR)$(DOCDIR)"; fi
	find $(MANUAL) -type f ! -name '.*' -exec sh -c 'install -D -m 644 "$$1" "$$0/$$1"' \
		"$(DESTDIR)$(DOCDIR)" {} \;
	@if [ -z "$(DESTDIR)" ] && [ "$$(id -u)" -eq 0 ]; then ldconfig || true; fi

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/mapgen" "$(DESTDIR)$(BINDIR)/mapgen-gdal" \
		$(foreach header,$(notdir $(HEADERS)),"$(DESTDIR)$(INCLUDEDIR)/$(header)") \
		"$(DESTDIR)$(BASH_COMPLETION)" "$(DESTDIR)$(FISH_COMPLETION)" "$(DESTDIR)$(ZSH_COMPLETION)" \
		"$(DESTDIR)$(LIBDIR)"/libmapgen.a "$(DESTDIR)$(LIBDIR)"/libmapgen.so* \
		"$(DESTDIR)$(LIBDIR)/pkgconfig/mapgen.pc" "$(DESTDIR)$(MANDIR)/man1/mapgen.1"
	rm -f "$(DESTDIR)$(SCHEMADIR)"/*.schema.json "$(DESTDIR)$(SCHEMADIR)/dataset.d.ts"
	rm -rf $(foreach each,copyright studio.html $(MANUAL),"$(DESTDIR)$(DOCDIR)/$(each)")
	-find "$(DESTDIR)$(DOCDIR)" -type d -empty -delete

deb: packages-deb
	rm -rf $(OUT)/deb
	$(MAKE) install DESTDIR=$(OUT)/deb/debian/mapgen PREFIX=/usr \
		LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH) \
		ZSH_COMPLETION=/usr/share/zsh/vendor-completions/_mapgen
	packaging/deb.sh $(OUT)/deb $(VERSION) $(OUT)
