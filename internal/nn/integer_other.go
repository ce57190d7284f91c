//go:build !amd64 && !arm64

package nn

func listIntegerKernels() []integerKernel { return []integerKernel{portableIntegerKernel} }
