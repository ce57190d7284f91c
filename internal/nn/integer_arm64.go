package nn

// listIntegerKernels returns the kernels that this processor supports, the fastest first. Every 64-bit Arm processor has NEON.
func listIntegerKernels() []integerKernel {
	neon := portableIntegerKernel
	neon.multiply = multiplyNEON
	return []integerKernel{neon, portableIntegerKernel}
}

//go:noescape
func multiplyNEON(product *tile, rows []int8, rowSums *[TileRows]int32, strip []int8, rowCount int)
