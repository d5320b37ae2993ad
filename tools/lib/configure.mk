# Finds the server, ICU, zlib and MeCab for the Makefile, and stops with advice if one is missing.
#
# Every build looks afresh, and writes what it found to build/configuration.mk. `make install` and
# the other goals that follow a build read that file instead. They often run under sudo, which drops
# PATH and PKG_CONFIG_PATH, and would otherwise build everything again with other libraries.

OLDEST_ICU = 67

space := $(subst ,, )

# What a user can set, and what is found from that.
SETTINGS = PKG_CONFIG_PATH WITH_MECAB MECAB_DICTIONARY PRECOMPUTE
FINDINGS = PG_CONFIG SERVER ICU_VERSION LIBRARY_FLAGS LIBRARIES DICTIONARY SUMMARY

include $(wildcard build/configuration.mk)

# A setting that is left out agrees with the last build. One that is given must be the same.
differs = $(if $1,$(subst <$2>,,<$1>))
changed_settings := $(foreach name,$(SETTINGS),$(call differs,$($(name)),$(BUILT_$(name)))) \
	$(if $(PG_CONFIG),$(call differs,$(shell $(PG_CONFIG) --bindir || echo none),$(BUILT_SERVER)))
building_goals := $(filter-out install installcheck uninstall clean dist,$(or $(MAKECMDGOALS),all))

ifeq ($(if $(BUILT_PG_CONFIG),$(strip $(changed_settings) $(building_goals)),never built),)

TAKES_LAST_BUILD = yes
$(foreach name,$(SETTINGS) $(FINDINGS),$(eval override $(name) := $$(BUILT_$(name))))

else

# The server

override PG_CONFIG := $(abspath $(shell command -v $(or $(PG_CONFIG),pg_config) 2>/dev/null))

ifeq ($(and $(PG_CONFIG),$(wildcard $(shell $(PG_CONFIG) --includedir-server)/postgres.h)),)
$(error PostgreSQL's server headers are missing. Install them (on Debian and Ubuntu, \
	postgresql-server-dev-NN for version NN), or set PG_CONFIG to your server's pg_config)
endif

SERVER := $(shell $(PG_CONFIG) --bindir)

# ICU and zlib. Unless the user names others, they are those that the server was built with.

server_makefile := $(dir $(shell $(PG_CONFIG) --pgxs))../Makefile.global
server_icu := $(filter -L%,$(shell sed -n 's/^ICU_LIBS[^=]*=//p' $(server_makefile)))
server_libraries := $(server_icu:-L%=%) $(shell $(PG_CONFIG) --libdir)
search_path := $(PKG_CONFIG_PATH):$(subst $(space),:,$(strip $(server_libraries:=/pkgconfig)))
pkg_config = $(shell PKG_CONFIG_PATH='$(search_path)' pkg-config --silence-errors $1)
ICU_VERSION := $(call pkg_config,--modversion icu-i18n)

ifeq ($(ICU_VERSION),)
$(error ICU's development files are missing. Install them and pkg-config (on Debian and Ubuntu, \
	libicu-dev; on Red Hat, libicu-devel), or set PKG_CONFIG_PATH to the directory of icu-i18n.pc)
endif
ifeq ($(call pkg_config,--atleast-version=$(OLDEST_ICU) icu-i18n && echo yes),)
$(error translit needs ICU $(OLDEST_ICU) or later, but found $(ICU_VERSION). Install a newer one \
	beside it, and set PKG_CONFIG_PATH to the directory of its icu-i18n.pc)
endif
ifeq ($(call pkg_config,--modversion zlib),)
$(error zlib's development files are missing. Install them (on Debian and Ubuntu, zlib1g-dev; \
	on Red Hat, zlib-devel), or add the directory of zlib.pc to PKG_CONFIG_PATH)
endif

LIBRARY_FLAGS := $(call pkg_config,--cflags icu-i18n icu-uc zlib)
LIBRARIES := $(call pkg_config,--libs icu-i18n icu-uc zlib)

# MeCab, which is of no use without its dictionary.

ifneq ($(filter-out yes no,$(WITH_MECAB)),)
$(error WITH_MECAB must be yes or no, not "$(WITH_MECAB)")
endif

DICTIONARY :=
ifeq ($(WITH_MECAB),no)
why_no_japanese = WITH_MECAB is no
else ifeq ($(shell command -v mecab-config 2>/dev/null),)
why_no_japanese = mecab-config is not on PATH (on Debian and Ubuntu, install libmecab-dev)
else
# Debian keeps its dictionaries outside the directory that mecab-config names.
usual_dictionaries := $(addprefix $(shell mecab-config --dicdir)/,ipadic-utf8 ipadic) \
	/var/lib/mecab/dic/ipadic-utf8
dictionaries := $(or $(MECAB_DICTIONARY),$(usual_dictionaries))
DICTIONARY := $(abspath $(shell sh $(top)tools/find-dictionary $(dictionaries)))
why_no_japanese = MeCab's IPA dictionary in UTF-8 is not in $(subst $(space), or ,$(dictionaries)) \
	(on Debian and Ubuntu, install mecab-ipadic-utf8; elsewhere, set MECAB_DICTIONARY)
endif

ifneq ($(DICTIONARY),)
LIBRARY_FLAGS += $(shell mecab-config --cflags) -DTL_HAVE_MECAB \
	-DTL_MECAB_DICTIONARY='"$(DICTIONARY)"'
LIBRARIES += $(filter -L%,$(shell mecab-config --libs)) -lmecab
japanese = MeCab $(shell mecab-config --version) with $(DICTIONARY)
else ifeq ($(or $(WITH_MECAB),$(if $(MECAB_DICTIONARY),yes)),yes)
$(error Japanese readings were asked for, but $(why_no_japanese))
else
japanese = no Japanese readings, because $(why_no_japanese)
endif

SUMMARY := $(shell $(PG_CONFIG) --version | cut -d' ' -f1,2) in $(SERVER); \
	ICU $(ICU_VERSION) in $(call pkg_config,--variable=libdir icu-i18n); $(japanese)

endif
