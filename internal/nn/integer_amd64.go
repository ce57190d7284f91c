package nn

// listIntegerKernels returns the kernels that this processor supports, the fastest first.
func listIntegerKernels() (kernels []integerKernel) {
	cpu := detectCPUFeatures()
	if cpu.vnni {
		kernels = append(kernels, integerKernel{findMaxAbsAVX2, quantizeAVX2, multiplyVNNI, dequantizeAVX2})
	}
	if cpu.avx2 {
		kernels = append(kernels, integerKernel{findMaxAbsAVX2, quantizeAVX2, multiplyAVX2, dequantizeAVX2})
	}
	return append(kernels, portableIntegerKernel)
}

// The assembly functions below require slice lengths that are multiples of Tile. Every layer width of a Network is such a multiple.

//go:noescape
func findMaxAbsAVX2(values []float32) float32

//go:noescape
func quantizeAVX2(bytes []int8, values []float32, scale float32) int32

//go:noescape
func multiplyAVX2(product *tile, rows []int8, rowSums *[TileRows]int32, strip []int8, rowCount int)

//go:noescape
func multiplyVNNI(product *tile, rows []int8, rowSums *[TileRows]int32, strip []int8, rowCount int)

//go:noescape
func dequantizeAVX2(out []float32, stride int, product *tile, rowScales *[TileRows]float32, colScales *[Tile]float32, floor float32)
