# The engine's snapshot. The program in tools/precompute runs the engine on sample text, and what
# that compiles and learns goes into the library. With PRECOMPUTE=no the snapshot is empty, and each
# backend learns for itself. Results are the same.

ifneq ($(filter-out yes no,$(PRECOMPUTE)),)
$(error PRECOMPUTE must be yes or no, not "$(PRECOMPUTE)")
endif

PRECOMPUTE_OBJS := $(call objects,tools/precompute/*.c src/base/*.c src/transform/*.c \
	src/transform/*/*.c) build/rule_files.o

build/precompute: $(PRECOMPUTE_OBJS) build/link-flags
	$(CC) $(CFLAGS) -o $@ $(PRECOMPUTE_OBJS) $(LDFLAGS) $(LIBRARIES)

ifeq ($(PRECOMPUTE),no)
build/snapshot.bin: build/flags
	: > $@
else
# The program frees nothing, which a build for the unit tests would report.
build/snapshot.bin: build/precompute
	ASAN_OPTIONS=detect_leaks=0 $< > $@
endif

build/src/pg/translit/snapshot.o: build/snapshot.bin
test/unit/transform_snapshot_test test/unit/transform_interruption_test: \
	build/src/pg/translit/snapshot.o
