// As under nvcc, a kernel can launch another only with relocatable device code.
// EXPECT: requires relocatable device code
__global__ void child() {}
__global__ void parent() { child<<<1, 1>>>(); }

int main() { parent<<<1, 1>>>(); }
