# `make` builds build/termitune and installs nothing; scripts/setup.sh installs the packages.

BUILD ?= build
CFLAGS ?= -O3 -g
MPICC ?= mpicc

# No fused multiply-add and no errno from sqrt: with them results would differ between CPUs.
EXACT := -std=c11 -ffp-contract=off -fno-math-errno
WARNINGS := -Wall -Wextra -Wconversion
PACKAGES := gsl inih hdf5 libpng

# Others' headers are system headers, so that our warnings do not apply to them.
PACKAGE_FLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)) \
	$(shell $(MPICC) --showme:compile))
PACKAGE_LIBS := $(shell pkg-config --libs $(PACKAGES)) $(shell $(MPICC) --showme:link) -lcsv -lm
FLAGS = $(EXACT) $(WARNINGS) -fopenmp -pthread -D_GNU_SOURCE -I. $(PACKAGE_FLAGS) $(CPPFLAGS) $(CFLAGS)

sources = $(sort $(shell find $(wildcard $(1)) /dev/null -name '*.c'))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

LIBRARY_SOURCES := $(call sources,common sim fitness optimizer)
APP_SOURCES := $(filter-out app/main.c,$(call sources,app))
TEST_SOURCES := $(sort $(shell find tests -name 'test_*.c'))
SUPPORT_SOURCES := $(call sources,tests/support)
ASSETS := $(sort $(shell find $(wildcard experiments scripts/gnuplot app) -type f \
	! -name '*.[ch]' ! -name '*.md' ! -name '.*' ! -name '*~' ! -name '* *'))
ARCHIVES := $(BUILD)/libapp.a $(BUILD)/libtermitune.a
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))

.PHONY: all unit-tests clean
.SECONDARY:

all: $(BUILD)/termitune

$(BUILD)/termitune: $(BUILD)/app/main.o $(ARCHIVES)
	$(CC) $(FLAGS) $(LDFLAGS) -o $@ $^ $(PACKAGE_LIBS)

$(BUILD)/libtermitune.a: $(call objects,$(LIBRARY_SOURCES))
$(BUILD)/libapp.a: $(call objects,$(APP_SOURCES)) $(BUILD)/embedded.o
$(BUILD)/libsupport.a: $(call objects,$(SUPPORT_SOURCES))
$(BUILD)/%.a:
	@rm -f $@
	$(AR) qcs $@ $^

# Only these two files may use wider instructions; the program picks among them when it runs.
ifneq ($(findstring x86_64,$(shell $(CC) -dumpmachine)),)
$(BUILD)/sim/kernels/avx2.o: FLAGS += -mavx2
$(BUILD)/sim/kernels/avx512.o: FLAGS += -mavx512f -mavx512dq -mavx512bw -mavx512vl
endif

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(FLAGS) -MMD -MP -c -o $@ $<

# The folders are prerequisites too, so that a file that is removed leaves the program.
$(BUILD)/embedded.c: scripts/embed.sh $(ASSETS) $(sort $(dir $(ASSETS)))
	@mkdir -p $(@D)
	@scripts/embed.sh $(ASSETS) > $@.new && mv $@.new $@

$(BUILD)/embedded.o: $(BUILD)/embedded.c app/assets.h
	$(CC) $(FLAGS) -c -o $@ $<

$(UNIT_TESTS): %: %.o $(BUILD)/libsupport.a $(ARCHIVES)
	$(CC) $(FLAGS) $(LDFLAGS) -o $@ $^ $(PACKAGE_LIBS) -lcmocka

unit-tests: $(UNIT_TESTS)
	@set -e; for test in $^; do echo "$$test"; $$test; done

clean:
	rm -rf $(BUILD)

-include $(shell find $(wildcard $(BUILD)) /dev/null -name '*.d')
