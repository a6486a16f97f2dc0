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

VERSION := $(shell sed -n 's/.*TT_VERSION "\(.*\)"/\1/p' app/version.h)
SONAME := libtermitune.so.$(firstword $(subst ., ,$(VERSION)))

# No fused multiply-add and no errno from sqrt: with them results would differ between CPUs.
EXACT := -std=c11 -ffp-contract=off -fno-math-errno
WARNINGS := -Wall -Wextra -Wconversion
# The same objects make the program and the shared library.
SHARED := -fPIC -fno-semantic-interposition

LIBRARY_PACKAGES := gsl $(call when,$(WITH_ODE),ode)
APP_PACKAGES := inih hdf5 libpng $(call when,$(WITH_VIEWER),libmicrohttpd jansson)
package = $(shell pkg-config $(1) 2>/dev/null)
# Every MPI's wrapper answers -show with a compiler and then its flags.
MPI_FLAGS := $(wordlist 2,999,$(shell $(MPICC) -show 2>/dev/null))
MPI_CPPFLAGS := $(filter -I% -D%,$(MPI_FLAGS))

# Others' headers are system headers, so that our warnings do not apply to them.
PACKAGE_FLAGS := $(patsubst -I%,-isystem %,$(MPI_CPPFLAGS) \
	$(call package,--cflags $(LIBRARY_PACKAGES) $(APP_PACKAGES)))
LIBRARY_LIBS := $(call package,--libs $(LIBRARY_PACKAGES)) \
	$(filter-out $(MPI_CPPFLAGS),$(MPI_FLAGS)) -lcsv -lm
PACKAGE_LIBS := $(call package,--libs $(APP_PACKAGES)) $(LIBRARY_LIBS) -ldl
FEATURES := -D_GNU_SOURCE -DTT_WITH_ODE=$(WITH_ODE)
FLAGS = $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(EXACT) $(SHARED) -fopenmp -pthread $(FEATURES) -I. \
	$(PACKAGE_FLAGS)

LEFT_OUT := $(call when,$(WITH_ODE),,sim/rigid/% tests/sim/rigid/%) \
	$(call when,$(WITH_VIEWER),app/commands/view_missing.c,\
		app/viewer/% app/commands/view.c tests/app/viewer/%)
files = $(filter-out $(LEFT_OUT),$(sort $(shell find $(wildcard $(1)) /dev/null -type f $(2))))
sources = $(call files,$(1),-name '*.c')
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

LIBRARY_SOURCES := $(call sources,common sim fitness optimizer)
APP_SOURCES := $(filter-out app/main.c,$(call sources,app))
TEST_SOURCES := $(call files,tests,-name 'test_*.c')
SUPPORT_SOURCES := $(call sources,tests/support)
ASSETS := $(call files,experiments scripts/gnuplot app,\
	! -name '*.[ch]' ! -name '*.md' ! -name '.*' ! -name '*~' ! -name '* *')
ARCHIVES := $(BUILD)/libapp.a $(BUILD)/libtermitune.a
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(call files,tests/fuzz,-name 'fuzz_*.c'))

.PHONY: all tests unit-tests fuzzers bench reference clean flags always
.DELETE_ON_ERROR:

all: $(BUILD)/termitune $(BUILD)/libtermitune.so

# Plug-ins call the program's own copy of the library, so all of it is linked in and exported.
$(BUILD)/termitune: $(BUILD)/app/main.o $(ARCHIVES) packaging/program.symbols
	$(CC) $(FLAGS) $(LDFLAGS) -o $@ $< $(BUILD)/libapp.a \
		-Wl,--whole-archive $(BUILD)/libtermitune.a -Wl,--no-whole-archive \
		-Wl,--dynamic-list=packaging/program.symbols $(PACKAGE_LIBS)

$(BUILD)/libtermitune.so: $(call objects,$(LIBRARY_SOURCES)) packaging/library.symbols
	$(CC) $(FLAGS) $(LDFLAGS) -shared -o $@ $(filter %.o,$^) -Wl,-soname,$(SONAME) \
		-Wl,--version-script=packaging/library.symbols $(LIBRARY_LIBS)

$(BUILD)/libtermitune.a: $(call objects,$(LIBRARY_SOURCES))
$(BUILD)/libapp.a: $(call objects,$(APP_SOURCES)) $(BUILD)/embedded.o
$(BUILD)/libsupport.a: $(call objects,$(SUPPORT_SOURCES))
$(BUILD)/%.a:
	@rm -f $@
	$(AR) qcs $@ $^

# Only these two files may use wider instructions; the program picks among them when it runs.
ifneq ($(findstring x86_64,$(shell $(CC) -dumpmachine 2>/dev/null)),)
$(BUILD)/sim/kernels/avx2.o: private FLAGS += -mavx2
$(BUILD)/sim/kernels/avx512.o: private FLAGS += -mavx512f -mavx512dq -mavx512bw -mavx512vl
endif

$(BUILD)/app/viewer/files.o: private FLAGS += -DTT_THREE_FOLDER='"$(abspath $(THREE))"'

# Other flags, or another set of optional libraries, build everything anew.
$(BUILD)/flags: export NOW = $(FLAGS) $(WITH_VIEWER)
$(BUILD)/flags: always
	@mkdir -p $(@D)
	@echo "$$NOW" | cmp -s - $@ || { scripts/name-missing.sh $(CC) $(FLAGS) && echo "$$NOW" > $@; }

$(BUILD)/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(CC) $(FLAGS) -MMD -MP -c -o $@ $<

# The folders are prerequisites too, so that a file that is removed leaves the program.
$(BUILD)/embedded.c: scripts/embed.sh $(ASSETS) $(sort $(dir $(ASSETS))) $(BUILD)/flags
	@scripts/embed.sh $(ASSETS) > $@

$(BUILD)/embedded.o: $(BUILD)/embedded.c app/assets.h
	$(CC) $(FLAGS) -c -o $@ $<

$(UNIT_TESTS): %: %.o $(BUILD)/libsupport.a $(ARCHIVES)
	$(CC) $(FLAGS) $(LDFLAGS) -o $@ $^ $(PACKAGE_LIBS) -lcmocka

$(FUZZERS): %: %.o $(ARCHIVES)
	$(CC) $(FLAGS) $(LDFLAGS) -fsanitize=fuzzer -o $@ $^ $(PACKAGE_LIBS)

tests: $(UNIT_TESTS)
fuzzers: $(FUZZERS)

unit-tests: tests
	@scripts/unit-tests.sh $(UNIT_TESTS)

$(BUILD)/scripts/bench/step: %: %.o $(ARCHIVES)
	$(CC) $(FLAGS) $(LDFLAGS) -o $@ $^ $(PACKAGE_LIBS)

bench: $(BUILD)/termitune $(BUILD)/scripts/bench/step
	@scripts/bench/speed.py $(BUILD)

reference: $(BUILD)/termitune
	$< list parameters --format markdown > docs/parameters.md

# For scripts/lint.sh.
flags:
	@echo $(FLAGS)

clean:
	rm -rf $(BUILD)

include packaging/install.mk
-include $(shell find $(wildcard $(addprefix $(BUILD)/,app common fitness optimizer scripts sim tests)) \
	/dev/null -name '*.d')
