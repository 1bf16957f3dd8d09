# make demo     install what is missing, build, and run samples/square.cpp
# make test     install the test drivers too, and run every test
# make install  install a tree laid out like ROCm's and CUDA's, in PREFIX
# make dist     pack that tree as a tarball and a Debian package

PREFIX ?= /opt/hipspv
TARGET := $(or $(CARGO_TARGET_DIR),target)
RELEASE := $(TARGET)/release
# conda-forge's LLVM, on a system that has none of its own.
LLVM := $(shell scripts/install-llvm --folder)
ifneq ($(LLVM),)
export PATH := $(LLVM)/tools:$(PATH)
export LIBCLANG_PATH := $(LLVM)/lib
export LLVM_SYS_221_PREFIX := $(LLVM)
export HIPSPV_DEFAULT_CLANG := $(LLVM)/tools/clang-22
export RUSTFLAGS := -Clink-arg=-Wl,-rpath,$(LLVM)/lib $(RUSTFLAGS)
endif
CXX_SOURCES = $(shell git ls-files '*.h' '*.hpp' '*.hip' '*.cpp' '*.cc' '*.cu' '*.c')
SHELL_SCRIPTS = $(shell git grep -l -E '^\#!.*(/| )(ba)?sh$$' -- ':!*.rs' ':!*.md') scripts/common.sh scripts/tree.sh

.PHONY: bench bench-applications bench-primitives bench-growth bench-libraries bench-overheads bench-compile bench-scale
.PHONY: accuracy device-functions build demo install dist cuda-headers rocm-headers drivers test-build test test-slow fuzz export-tests lint

build:
	@scripts/install-packages build
	@$(MAKE) --no-print-directory cuda-headers || echo "Thrust, CUB and NVTX are missing until 'make cuda-headers' succeeds" >&2
	@$(MAKE) --no-print-directory rocm-headers || echo "rocPRIM, hipCUB, rocThrust and rocRAND are missing until 'make rocm-headers' succeeds" >&2
	cargo build --release --locked
	@scripts/install-tree $(RELEASE) $(TARGET)/tree

# It leaves out the libraries, whose kernels take a while.
demo:
	@scripts/install-packages build device
	cargo build --release --locked -p clang-plugin -p driver -p hip-on-cl-runtime -p hiprtc
	$(RELEASE)/hipspv-cc samples/square.cpp -o $(TARGET)/square
	$(TARGET)/square

install: build cuda-headers rocm-headers
	scripts/install-tree $(RELEASE) "$(DESTDIR)$(subst ~/,$(HOME)/,$(PREFIX))"

dist: build cuda-headers rocm-headers
	scripts/make-dist $(RELEASE) $(TARGET)/dist

# NVIDIA's open header libraries.
cuda-headers:
	@scripts/install-cccl
	@scripts/install-nvtx

# AMD's.
rocm-headers:
	@scripts/install-rocm-primitives

drivers: cuda-headers rocm-headers
	@scripts/install-drivers

# One build of everything, so that each dependency is compiled with one set of features.
test-build:
	@scripts/install-packages build test
	cargo build --locked --all-targets

test: drivers test-build
	HIPSPV_TESTS_PREBUILT=1 cargo test --locked --no-fail-fast

# What `make test` leaves out, to keep CI short: see docs/testing.md.
test-slow: drivers test-build
	HIPSPV_TESTS_PREBUILT=1 cargo test --locked --no-fail-fast -- --ignored --show-output
	for driver in intel mesa system; do \
	  HIPSPV_TESTS_PREBUILT=1 HIPSPV_SPECIALISE=0 cargo test --locked --test suite -- $$driver:: || exit; done

DRIVER ?= intel
FIRST ?= 0
COUNT ?= 10000
STEP ?= 1
fuzz: drivers build
	HIPSPV_TESTS_PREBUILT=1 cargo run --locked --release -p conformance --example fuzz $(DRIVER) $(FIRST) $(COUNT) $(STEP)

# The suite as a folder that needs only an OpenCL driver: copy it to a GPU machine, and start `run` in it.
# With MESA=1 it holds Mesa too, and `./with-zink ./run` needs only Vulkan.
export-tests:
	cargo run --locked --release -p conformance --example export -- $(TARGET)/exported-tests
	$(if $(MESA),scripts/install-drivers mesa && scripts/pack-mesa $(TARGET)/exported-tests)

# Times the kernels of bench/ on the default device: see docs/performance.md. KERNELS picks some by name.
bench: build
	$(RELEASE)/hipspv-cc -O3 bench/*.hip bench/kernels/*.hip -lOpenCL -o $(TARGET)/bench-kernels
	bench/run $(TARGET)/bench-kernels bench/kernels $(KERNELS)
	$(if $(KERNELS),,bench/beside-nvcc $(RELEASE)/hipspv-cc $(TARGET)/bench-cuda bench/cuda/*.cu)

# The same for kernels of applications' kinds, with OpenMP as one more rival on a CPU.
bench-applications: build
	clang++-22 -O3 -std=c++17 -march=native -fopenmp -c bench/applications/openmp.cpp -o $(TARGET)/openmp.o
	$(RELEASE)/hipspv-cc -O3 bench/*.hip bench/applications/*.hip $(TARGET)/openmp.o -fopenmp -lOpenCL -o $(TARGET)/bench-applications
	bench/run $(TARGET)/bench-applications bench/applications $(KERNELS)

# Times rocPRIM's and CUB's sort and scan beside the standard library's.
bench-primitives: build
	for source in rocprim.hip cub.cu; do \
	  $(RELEASE)/hipspv-cc -O3 -std=c++17 bench/primitives/$$source -o $(TARGET)/bench-primitives && \
	  $(TARGET)/bench-primitives || exit; done >$(TARGET)/bench-primitives.txt
	awk -v rivals=std -f bench/table.awk $(TARGET)/bench-primitives.txt

# Times the first launch of unrolled kernels, and of ones ten times as long.
bench-growth: build
	bench/growth/run $(RELEASE)/hipspv-cc

# Times BLAS, FFT and SPARSE on the default device, beside NVIDIA's where nvcc exists, and BLAS beside OpenBLAS on a CPU
# or CLBlast on a GPU: see docs/libraries.md.
bench-libraries: build
	@scripts/install-packages bench
	bench/libraries/rivals/run $(RELEASE) $(TARGET)/bench-libraries
	bench/beside-nvcc $(RELEASE)/hipspv-cc $(TARGET)/bench-libraries bench/libraries/*.cu

# Times launches, copies, allocation and start-up on the default device: see docs/overheads.md.
bench-overheads: build
	mkdir -p $(TARGET)/overheads
	$(RELEASE)/hipspv-cc bench/overheads/calls.hip -lOpenCL -o $(TARGET)/overheads/calls
	$(RELEASE)/hipspv-cc bench/overheads/copies.cu -o $(TARGET)/overheads/copies
	$(RELEASE)/hipspv-cc bench/overheads/first_launches.cu -o $(TARGET)/overheads/first_launches
	$(RELEASE)/hipspv-cc samples/square.cpp -o $(TARGET)/overheads/square
	clang++-22 -O3 bench/overheads/bare_square.cpp -lOpenCL -o $(TARGET)/overheads/bare_square
	bench/overheads/run $(TARGET)/overheads

# Times compiling and linking samples/square.cpp.
bench-compile: build
	bench/compile-time/run $(RELEASE)/hipspv-cc

# Times very large programs: see docs/real-world-code.md.
bench-scale: build
	bench/scale $(RELEASE)/hipspv-cc

# These two write docs/math-accuracy.md and docs/device-functions.md.
accuracy: drivers test-build
	scripts/measure-accuracy $(TARGET)/debug/hipspv-cc

device-functions: test-build
	HIPSPV_TESTS_PREBUILT=1 $(TARGET)/debug/examples/device_functions

lint:
	@scripts/install-packages build lint
	cargo fmt --check
	@clang-format-22 --dry-run --Werror $(CXX_SOURCES)
	shellcheck $(SHELL_SCRIPTS)
	cargo clippy --locked --all-targets -- -D warnings
