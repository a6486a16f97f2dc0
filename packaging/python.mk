# The Python package of this checkout, as links: PYTHONPATH=build/python imports it. setup.py copies
# it into a wheel. The Makefile includes this file.

PACKAGE := $(BUILD)/python/termitune

.PHONY: python version

all: python

python: $(BUILD)/termitune $(BUILD)/libtermitune.so
	@mkdir -p $(PACKAGE)
	@find $(PACKAGE) -xtype l -delete
	@ln -sfr $(call files,python/termitune,! -name '*.pyc') $(BUILD)/termitune $(PACKAGE)
	@ln -sfr $(BUILD)/libtermitune.so $(PACKAGE)/$(SONAME)

version:
	@echo $(VERSION)
