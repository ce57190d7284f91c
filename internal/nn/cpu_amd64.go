package nn

// cpuFeatures lists the SIMD extensions that the processor and the operating system support.
type cpuFeatures struct{ avx2, avx512, vnni bool }

// detectCPUFeatures reads CPUID and XCR0 directly, so that the bot's binary does not depend on golang.org/x/sys/cpu.
func detectCPUFeatures() (cpu cpuFeatures) {
	const (
		fmaAndOSXSAVE        = 1<<12 | 1<<27
		avx2Bit              = 1 << 5
		avx512Bit            = 1 << 16
		vnniBit              = 1 << 11
		ymmStateMask         = 0x06
		zmmStateMask         = 0xe6
		extendedFeaturesLeaf = 7
	)
	maxLeaf, _, _ := cpuid(0)
	_, _, basicECX := cpuid(1)
	if maxLeaf < extendedFeaturesLeaf || basicECX&fmaAndOSXSAVE != fmaAndOSXSAVE {
		return cpu
	}
	_, extendedEBX, extendedECX := cpuid(extendedFeaturesLeaf)
	enabledState := readXCR0()
	cpu.avx2 = extendedEBX&avx2Bit != 0 && enabledState&ymmStateMask == ymmStateMask
	cpu.avx512 = cpu.avx2 && extendedEBX&avx512Bit != 0 && enabledState&zmmStateMask == zmmStateMask
	cpu.vnni = cpu.avx512 && extendedECX&vnniBit != 0
	return cpu
}

func cpuid(leaf uint32) (a, b, c uint32)

func readXCR0() uint32
