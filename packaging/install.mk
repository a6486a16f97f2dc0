# Installing, and the source tarball and Debian package. The Makefile includes this file.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib

BIN := $(DESTDIR)$(PREFIX)/bin
LIB := $(DESTDIR)$(LIBDIR)
INCLUDE := $(DESTDIR)$(PREFIX)/include/termitune
SHARE := $(DESTDIR)$(PREFIX)/share

# The public headers, in include/termitune/.
HEADERS := $(shell cat packaging/headers.txt)
DATA = $(call files,experiments examples scripts/attack) scripts/attack.py
MANUAL = $(wildcard README.md) LICENSE $(call files,docs)
DIST := termitune-$(VERSION)
SOURCE_TREE := .ci .clang-format .clang-tidy .flake8 .gitignore LICENSE Makefile README.md \
	MANIFEST.in pyproject.toml setup.py \
	pytest.ini $(LAYERS) app docs examples experiments include packaging python results scripts \
	tests

# $(call copy,FILES,FOLDER) keeps the files' own folders, which any user may read.
copy = for file in $(1); do install -D -m 644 $$file "$(2)/$$file" || exit; done

# The loader's cache must learn of a library in a system folder. In a user's own prefix, programs
# find it by the run path in termitune.pc.
LDCONFIG = if [ -z "$(DESTDIR)" ] && [ "$$(id -u)" = 0 ]; then PATH="$$PATH:/sbin" ldconfig; fi
RUN_PATH := $(if $(filter /usr,$(PREFIX)),,-Wl,-rpath,$${libdir})

.PHONY: install uninstall dist deb

$(BUILD)/termitune.1: packaging/termitune.1.in packaging/manual-page.sh $(BUILD)/termitune
	packaging/manual-page.sh $(BUILD)/termitune > $@

all: $(BUILD)/termitune.1

install: all
	install -D -m 755 $(BUILD)/termitune "$(BIN)/termitune"
	install -D -m 644 $(BUILD)/libtermitune.so "$(LIB)/$(SONAME)"
	ln -sf $(SONAME) "$(LIB)/libtermitune.so"
	install -D -m 644 packaging/termitune.pc.in "$(LIB)/pkgconfig/termitune.pc"
	sed -i 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|' \
		"$(LIB)/pkgconfig/termitune.pc"
	sed -i 's|@RUN_PATH@|$(RUN_PATH)|; /^\(prefix\|libdir\)=/s/ /\\ /g' "$(LIB)/pkgconfig/termitune.pc"
	install -D -m 644 $(BUILD)/termitune.1 "$(SHARE)/man/man1/termitune.1"
	install -D -m 644 packaging/completion.bash "$(SHARE)/bash-completion/completions/termitune"
	@for file in $(HEADERS); do \
		install -D -m 644 include/termitune/$$file "$(INCLUDE)/$$file" || exit; done
	@$(call copy,$(DATA),$(SHARE)/termitune)
	@$(call copy,$(MANUAL),$(SHARE)/doc/termitune)
	@$(LDCONFIG)

uninstall:
	rm -f "$(BIN)/termitune" "$(LIB)/$(SONAME)" "$(LIB)/libtermitune.so" \
		"$(LIB)/pkgconfig/termitune.pc" "$(SHARE)/man/man1/termitune.1" \
		"$(SHARE)/bash-completion/completions/termitune"
	@for file in $(HEADERS); do rm -f "$(INCLUDE)/$$file"; done
	@for file in $(DATA); do rm -f "$(SHARE)/termitune/$$file"; done
	@for file in $(MANUAL); do rm -f "$(SHARE)/doc/termitune/$$file"; done
	@for folder in "$(INCLUDE)" "$(SHARE)/termitune" "$(SHARE)/doc/termitune"; do \
		[ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; done
	@$(LDCONFIG)

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/$(DIST).tar.gz --transform 's|^|$(DIST)/|S' --sort=name --owner=0 --group=0 \
		--mode=go=u-w --exclude=__pycache__ --exclude='*.so' $(wildcard $(SOURCE_TREE))

deb: all
	rm -rf $(BUILD)/deb
	$(MAKE) install PREFIX=/usr DESTDIR=$(abspath $(BUILD))/deb/root
	packaging/deb.sh $(BUILD)/deb $(VERSION) $(BUILD)
