# make && sudo make install && make installcheck
#
#   PG_CONFIG=PATH          the server to build for
#   PKG_CONFIG_PATH=PATH    the directory of icu-i18n.pc, for another ICU than the server's
#   WITH_MECAB=yes|no       insist on Japanese readings, or leave them out
#   MECAB_DICTIONARY=PATH   the directory of the IPA dictionary in UTF-8
#   PRECOMPUTE=no           leave out the engine's snapshot, as a cross build must
#
# `make install` remembers them. To build elsewhere, run `make -f PATH/Makefile` there.
# docs/installing.md has more.

top := $(dir $(firstword $(MAKEFILE_LIST)))
objects = $(patsubst $(top)%.c,build/%.o,$(sort $(wildcard $(addprefix $(top),$1))))

include $(top)tools/lib/configure.mk

EXTENSION = translit
MODULE_big = translit
DATA = $(notdir $(wildcard $(top)translit--*.sql))
OBJS := $(call objects,src/*/*.c src/*/*/*.c) build/rule_files.o build/list_files.o build/checksums.o
EXTRA_CLEAN = build

REGRESS = $(sort $(basename $(notdir $(wildcard $(top)sql/*.sql))))
REGRESS_OPTS = --load-extension=translit --encoding=UTF8 --no-locale
ISOLATION = $(sort $(basename $(notdir $(wildcard $(top)specs/*.spec))))
ISOLATION_OPTS = --load-extension=translit --encoding=UTF8 --no-locale

PG_CPPFLAGS := -I$(top)src $(LIBRARY_FLAGS)
PG_CFLAGS = -Wno-declaration-after-statement

# PGXS searches the system's directories before those of SHLIB_LINK, and the server searches no
# others. So a library from elsewhere needs its directory in front, and written into ours.
OWN_DIRECTORIES := $(filter-out -L/lib% -L/usr/lib -L/usr/lib64 -L/usr/lib/$(shell uname -m)-%, \
	$(filter -L%,$(LIBRARIES)))
comma := ,
PG_LDFLAGS := $(OWN_DIRECTORIES) $(OWN_DIRECTORIES:-L%=-Wl$(comma)-rpath$(comma)%)
SHLIB_LINK := $(LIBRARIES)

# Before 16, PostgreSQL exports all of a library's symbols, and calls among them go the long way.
ifeq ($(shell uname),Linux)
PG_CFLAGS += -fno-semantic-interposition
SHLIB_LINK += -Wl,-Bsymbolic-functions
# The old kind of path also holds for the libraries that ICU's need in turn.
SHLIB_LINK += -Wl,--disable-new-dtags
endif

.DEFAULT_GOAL := all
include $(top)tools/lib/precompute.mk

# No bitcode: nothing here is small enough for the JIT to inline.
override with_llvm = no
PGXS := $(shell $(PG_CONFIG) --pgxs)
include $(PGXS)

# A build elsewhere must not pick up the objects of a build in the source tree.
override srcdir := $(top)
override VPATH =
vpath %.control $(top)

.DELETE_ON_ERROR:

build/%.o: $(top)%.c build/flags
	@mkdir -p $(@D)
	$(COMPILE.c) -MMD -MP -o $@ $<

# Rule files are embedded in the order of their names, whatever folder they are in.
RULE_NAMES := $(sort $(notdir $(wildcard $(top)src/rules/*/*.rules)))
RULE_FILES := $(wildcard $(addprefix $(top)src/rules/*/,$(RULE_NAMES)))

# A directory as a prerequisite notices a removed file.
build/rule_files.c: $(top)tools/embed-rules $(wildcard $(top)src/rules/*/) $(RULE_FILES)
	@mkdir -p $(@D)
	sh $< tl_rule_files $(RULE_FILES) > $@

LIST_FILES := $(sort $(wildcard $(top)src/rules/names/*.list))

build/list_files.c: $(top)tools/embed-rules $(top)src/rules/names $(LIST_FILES)
	@mkdir -p $(@D)
	sh $< tl_list_files $(LIST_FILES) > $@

build/rule_files.o build/list_files.o: build/flags

# Whatever under src is neither C nor a page is data that results depend on.
SOURCE_FOLDERS := $(shell find $(top)src -type d)
DATA_FILES := $(shell find $(top)src -type f ! -name '*.[ch]' ! -name '*.md' ! -name '.*' ! -name '*~')

build/checksums.c: $(top)tools/checksum-data $(SOURCE_FOLDERS) $(DATA_FILES)
	@mkdir -p $(@D)
	sh $< $(top)src $(DATA_FILES:$(top)src/%=%) > $@

build/checksums.o: build/flags

# The server reads its own copy of the dictionary, beside the library.
DICTIONARY_COPY = $(DESTDIR)$(pkglibdir)/translit-ipadic

ifneq ($(DICTIONARY),)
all: build/ipadic/identity
install: install-dictionary
endif
uninstall: uninstall-dictionary

build/ipadic/identity: $(top)tools/copy-dictionary $(wildcard $(DICTIONARY)/sys.dic) build/flags
	sh $< '$(DICTIONARY)' $(@D)

# New files, never the old ones rewritten, since a running server has those mapped.
.PHONY: install-dictionary uninstall-dictionary
install-dictionary: build/ipadic/identity uninstall-dictionary
	$(MKDIR_P) '$(DICTIONARY_COPY)'
	$(INSTALL_DATA) build/ipadic/* '$(DICTIONARY_COPY)'

uninstall-dictionary:
	rm -rf '$(DICTIONARY_COPY)'

quoted = '$(subst ','\'',$1)'

all:
	@echo $(call quoted,translit is built for $(SUMMARY))

# Each changes only when its flags do, and then everything is compiled or linked again.
# A new ICU in the old one's place has the same flags, so its version counts as one.
build/flags: RECORDED = $(COMPILE.c) $(ICU_VERSION) $(PRECOMPUTE)
build/link-flags: RECORDED = $(LIBRARIES)
build/flags build/link-flags: $(if $(TAKES_LAST_BUILD),,record-configuration)
	@echo '$(subst ',,$(RECORDED))' | cmp -s - $@ || echo '$(subst ',,$(RECORDED))' > $@

$(shlib): build/link-flags

.PHONY: record-configuration
record-configuration:
	@mkdir -p build && rm -f build/configuration.mk
	@printf '%s\n' > build/configuration.mk \
		$(foreach name,$(SETTINGS) $(FINDINGS),$(call quoted,BUILT_$(name) := $($(name))))

# The last commit as an archive for PGXN.
RELEASE = translit-$(shell sed -n 's/^  "version": "\(.*\)",/\1/p' $(top)META.json)

.PHONY: dist
dist:
	git -C $(top) archive --prefix=$(RELEASE)/ -o '$(CURDIR)/$(RELEASE).zip' HEAD

# Unit tests and fuzzers: the layers below src/pg, with no server. See tools/lib/build.sh.
STANDALONE_OBJS := $(filter-out build/src/pg/% %_test.o,$(OBJS) $(call objects,test/unit/*.c))

build/test/%.o: override CPPFLAGS += -I$(top)test/unit

test/%: build/test/%.o $(STANDALONE_OBJS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -o $@ $^ $(LDFLAGS) $(LIBRARIES) -lm

.PRECIOUS: build/%.o

-include $(wildcard build/*/*/*.d build/*/*/*/*.d)
