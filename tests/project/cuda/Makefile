CUDA_HOME ?= $(dir $(shell which nvcc))..
NVCC := "$(CUDA_HOME)/bin/nvcc" -gencode arch=compute_75,code=sm_75 -gencode=arch=compute_86,code=\"sm_86,compute_86\"

app: main.o launch.o weight.o device.o
	g++ $^ -L"$(CUDA_HOME)/lib64" -lcudadevrt -lcudart -lcuda -lnvrtc -o $@

device.o: launch.o weight.o
	$(NVCC) -dlink $^ -o $@

%.o: %.cu
	$(NVCC) -O3 -m64 -t 0 '-DFACTORS=6\,7' -dc $<

%.o: %.cpp
	g++ -I"$(CUDA_HOME)/include" -c $<
