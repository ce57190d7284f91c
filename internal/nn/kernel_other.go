//go:build !amd64

package nn

// listSIMDKernels returns the assembly kernels that this processor supports.
func listSIMDKernels() []Kernel { return nil }
