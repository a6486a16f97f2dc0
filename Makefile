# `make` builds build/termitune and installs nothing; scripts/setup.sh installs the packages.
# docs/installing.md describes the variables and the other targets.

BUILD ?= build
CFLAGS ?= -O3 -g
MPICC ?= mpicc
THREE ?= /usr/share/javascript/three

found = $(shell pkg-config --exists $(1) 2>/dev/null && echo 1 || echo 0)
ifndef WITH_VIEWER
WITH_VIEWER := $(if $(wildcard $(THREE)),$(call found,libmicrohttpd jansson),0)
endif
ifndef WITH_ODE
WITH_ODE := $(call found,ode)
endif
when = $(if $(filter 1,$(1)),$(2),$(3))

VERSION := $(shell sed -n 's/.*TT_VERSION "\(.*\)"/\1/p' include/termitune/common/version.h)
SONAME := libtermitune.so.$(firstword $(subst ., ,$(VERSION)))

# No fused multiply-add and no errno from sqrt: with them results would differ between CPUs.
EXACT := -std=c11 -ffp-contract=off -fno-math-errno
WARNINGS := -Wall -Wextra -Wconversion
# The same objects make the program and the shared library. Both export only what the public
# headers declare.
SHARED := -fPIC -fno-semantic-interposition -fvisibility=hidden

LIBRARY_PACKAGES := gsl hdf5 libpng $(call when,$(WITH_ODE),ode)
APP_PACKAGES := $(call when,$(WITH_VIEWER),libmicrohttpd jansson)
# One call for each, so that a missing package takes no other's flags with it.
# scripts/name-missing.sh names that package before anything is compiled.
package = $(foreach name,$(2),$(shell pkg-config $(1) $(name) 2>/dev/null))
# Every MPI's wrapper answers -show with a compiler and then its flags.
MPI_FLAGS := $(wordlist 2,999,$(shell $(MPICC) -show 2>/dev/null))
MPI_CPPFLAGS := $(filter -I% -D%,$(MPI_FLAGS))

# Others' headers are system headers, so that our warnings do not apply to them.
PACKAGE_FLAGS := $(patsubst -I%,-isystem %,$(MPI_CPPFLAGS) \
	$(call package,--cflags,$(LIBRARY_PACKAGES) $(APP_PACKAGES)))
LIBRARY_LIBS := $(call package,--libs,$(LIBRARY_PACKAGES)) \
	$(filter-out $(MPI_CPPFLAGS),$(MPI_FLAGS)) -lcsv -lm -ldl
PACKAGE_LIBS := $(call package,--libs,$(APP_PACKAGES)) $(LIBRARY_LIBS)
FEATURES := -D_GNU_SOURCE -DTT_WITH_ODE=$(WITH_ODE)
FLAGS = $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(EXACT) $(SHARED) -fopenmp -pthread $(FEATURES) \
	-I. -Iinclude $(PACKAGE_FLAGS)

LEFT_OUT := $(call when,$(WITH_ODE),,sim/models/sbots/rigid/% tests/sim/models/sbots/rigid/%) \
	$(call when,$(WITH_VIEWER),app/commands/view_missing.c,\
		app/viewer/% app/commands/view.c tests/app/viewer/%)
files = $(filter-out $(LEFT_OUT),$(sort $(shell find $(wildcard $(1)) /dev/null -type f $(2))))
sources = $(call files,$(1),-name '*.c')
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

LAYERS := common sim fitness optimizer formats study report
LIBRARY_OBJECTS := $(call objects,$(call sources,$(LAYERS))) $(BUILD)/embedded/tt_assets.o
APP_SOURCES := $(filter-out app/main.c,$(call sources,app))
TEST_SOURCES := $(call files,tests,-name 'test_*.c')
SUPPORT_SOURCES := $(call sources,tests/support)
assets = $(call files,$(1),! -name '*.[ch]' ! -name '*.md' ! -name '.*' ! -name '*~' ! -name '* *')
LIBRARY_ASSETS := $(call assets,experiments scripts/gnuplot report)
PAGE_ASSETS := $(call assets,app)
ARCHIVES := $(BUILD)/libapp.a $(BUILD)/libtermitune.a
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(call files,tests/fuzz,-name 'fuzz_*.c'))

.PHONY: all tests unit-tests fuzzers bench bench-cluster reference clean flags always
.DELETE_ON_ERROR:

all: $(BUILD)/termitune $(BUILD)/libtermitune.so

# Plug-ins call the program's own copy of the library, so all of it is linked in and exported.
$(BUILD)/termitune: $(BUILD)/app/main.o $(ARCHIVES) packaging/program.symbols
	$(CC) $(FLAGS) $(LDFLAGS) -o $@ $< $(BUILD)/libapp.a \
		-Wl,--whole-archive $(BUILD)/libtermitune.a -Wl,--no-whole-archive \
		-Wl,--dynamic-list=packaging/program.symbols $(PACKAGE_LIBS)

$(BUILD)/libtermitune.so: $(LIBRARY_OBJECTS) packaging/library.symbols
	$(CC) $(FLAGS) $(LDFLAGS) -shared -o $@ $(filter %.o,$^) -Wl,-soname,$(SONAME) \
		-Wl,--version-script=packaging/library.symbols $(LIBRARY_LIBS)
	ln -sf $(@F) $(@D)/$(SONAME)

$(BUILD)/libtermitune.a: $(LIBRARY_OBJECTS)
$(BUILD)/libapp.a: $(call objects,$(APP_SOURCES)) $(BUILD)/embedded/tt_page_assets.o
$(BUILD)/libsupport.a: $(call objects,$(SUPPORT_SOURCES))
$(BUILD)/%.a:
	@rm -f $@
	$(AR) qcs $@ $^

# Only these two files may use wider instructions; the program picks among them when it runs.
ifneq ($(findstring x86_64,$(shell $(CC) -dumpmachine 2>/dev/null)),)
$(BUILD)/sim/kernels/avx2.o: private FLAGS += -mavx2
$(BUILD)/sim/kernels/avx512.o: private FLAGS += -mavx512f -mavx512dq -mavx512bw -mavx512vl
endif

# Assimp is not linked, but loaded by this name when a mesh is read.
ASSIMP_LIBRARY ?= libassimp.so.$(firstword $(subst ., ,$(call package,--modversion,assimp)))
$(BUILD)/formats/shapes/triangles.o: private FLAGS += -DTT_ASSIMP_LIBRARY='"$(ASSIMP_LIBRARY)"' \
	$(patsubst -I%,-isystem %,$(call package,--cflags,assimp))

$(BUILD)/app/viewer/files.o: private FLAGS += -DTT_THREE_FOLDER='"$(abspath $(THREE))"'

# Other flags, or another set of optional libraries, build everything anew.
$(BUILD)/flags: export NOW = $(FLAGS) $(WITH_VIEWER)
$(BUILD)/flags: export PACKAGES = $(LIBRARY_PACKAGES) $(APP_PACKAGES) assimp
$(BUILD)/flags: always
	@mkdir -p $(@D)
	@echo "$$NOW" | cmp -s - $@ || { scripts/name-missing.sh $(CC) $(FLAGS) && echo "$$NOW" > $@; }

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(CC) $(FLAGS) -MMD -MP -c -o $@ $<

# The folders are prerequisites too, so that a file that is removed leaves the program.
$(BUILD)/embedded/tt_assets.c: $(LIBRARY_ASSETS) $(sort $(dir $(LIBRARY_ASSETS)))
$(BUILD)/embedded/tt_page_assets.c: $(PAGE_ASSETS) $(sort $(dir $(PAGE_ASSETS)))
$(BUILD)/embedded/%.c: scripts/embed.sh $(BUILD)/flags
	@mkdir -p $(@D)
	@scripts/embed.sh $* $(filter $(LIBRARY_ASSETS) $(PAGE_ASSETS),$^) > $@

$(BUILD)/embedded/%.o: $(BUILD)/embedded/%.c common/assets.h
	$(CC) $(FLAGS) -c -o $@ $<

$(UNIT_TESTS): %: %.o $(BUILD)/libsupport.a $(ARCHIVES)
	$(CC) $(FLAGS) $(LDFLAGS) -o $@ $^ $(PACKAGE_LIBS) -lcmocka

$(FUZZERS): %: %.o $(ARCHIVES)
	$(CC) $(FLAGS) $(LDFLAGS) -fsanitize=fuzzer -o $@ $^ $(PACKAGE_LIBS)

tests: $(UNIT_TESTS)
fuzzers: $(FUZZERS)

unit-tests: tests
	@scripts/unit-tests.sh $(UNIT_TESTS)

$(BUILD)/scripts/bench/step $(BUILD)/scripts/bench/cluster: %: %.o $(BUILD)/libsupport.a $(ARCHIVES)
	$(CC) $(FLAGS) $(LDFLAGS) -o $@ $^ $(PACKAGE_LIBS)

bench: $(BUILD)/termitune $(BUILD)/scripts/bench/step
	@scripts/bench/speed.py $(BUILD)

bench-cluster: $(BUILD)/scripts/bench/cluster
	@$< busy && $< scaling

reference: $(BUILD)/termitune
	$< list parameters --format markdown > docs/parameters.md

# For scripts/lint.sh.
flags:
	@echo $(FLAGS)

clean:
	rm -rf $(BUILD)

include packaging/install.mk
include packaging/python.mk
-include $(shell find $(wildcard $(addprefix $(BUILD)/,$(LAYERS) app scripts tests)) \
	/dev/null -name '*.d')
