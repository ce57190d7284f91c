package nn

import "fmt"

// listSIMDKernels returns the assembly kernels that this processor supports, the
// fastest first. Their results are bit-identical.
func listSIMDKernels() (kernels []Kernel) {
	cpu := detectCPUFeatures()
	if cpu.avx512 {
		kernels = append(kernels, &simdKernel{mulAddTile: mulAddTile512})
	}
	if cpu.avx2 {
		kernels = append(kernels, &simdKernel{mulAddTile: mulAddTile256})
	}
	return kernels
}

// simdKernel is a Kernel that computes one tile at a time.
type simdKernel struct {
	// mulAddTile multiplies a TileRows × depth block of a by the depth × Tile block at strip, and adds the product to a tile of sum.
	mulAddTile func(sum *float32, sumStride int, a *float32, rowStride, colStride int, strip *float32, stripStride, depth int)
	// strip is a contiguous copy of a block of the right-hand matrix, small enough for the L1 cache.
	strip [256][Tile]float32
}

// minRowsForPacking is the row count of the left-hand matrix above which MulAdd packs each block of the right-hand matrix
// into simdKernel.strip. With fewer rows, the copy takes more time than it saves.
const minRowsForPacking = 4 * TileRows

func (v *simdKernel) MulAdd(sum, a, b Matrix) {
	checkShapes(sum, a, b)
	for firstRow := 0; firstRow < b.Rows; firstRow += len(v.strip) {
		depth := min(len(v.strip), b.Rows-firstRow)
		for col := 0; col < b.Cols; col += Tile {
			strip, stripStride := &b.Data[firstRow*b.Cols+col], b.Cols
			if a.Rows > minRowsForPacking {
				for i := range depth {
					v.strip[i] = [Tile]float32(b.Data[(firstRow+i)*b.Cols+col:])
				}
				strip, stripStride = &v.strip[0][0], Tile
			}
			for row := 0; row < a.Rows; row += TileRows {
				v.mulAddTile(&sum.Data[row*sum.Cols+col], sum.Cols,
					&a.Data[row*a.RowStride+firstRow*a.ColStride], a.RowStride, a.ColStride, strip, stripStride, depth)
			}
		}
	}
}

// checkShapes panics unless the shapes are valid for MulAdd, because the assembly has no bounds checks.
func checkShapes(sum, a, b Matrix) {
	isTileAligned := sum.Rows%TileRows == 0 && sum.Cols%Tile == 0
	areShapesCompatible := sum.Rows == a.Rows && a.Cols == b.Rows && b.Cols == sum.Cols
	if !isTileAligned || !areShapesCompatible || !sum.isInBounds() || !a.isInBounds() || !b.isInBounds() {
		panic(fmt.Sprintf("nn: MulAdd of %dx%d and %dx%d into %dx%d, expected matching shapes of whole tiles", a.Rows, a.Cols, b.Rows, b.Cols, sum.Rows, sum.Cols))
	}
}

// isInBounds reports whether the index of the matrix's last entry is within m.Data.
func (m Matrix) isInBounds() bool { return (m.Rows-1)*m.RowStride+(m.Cols-1)*m.ColStride < len(m.Data) }

func (*simdKernel) ReLU(values, inputs []float32) {
	const laneCount = 8
	vectorizedCount := len(values) / laneCount * laneCount
	if vectorizedCount > 0 {
		relu(&values[0], &inputs[:vectorizedCount][0], vectorizedCount)
	}
	portableKernel{}.ReLU(values[vectorizedCount:], inputs[vectorizedCount:])
}

func mulAddTile512(sum *float32, sumStride int, a *float32, rowStride, colStride int, strip *float32, stripStride, depth int)

func mulAddTile256(sum *float32, sumStride int, a *float32, rowStride, colStride int, strip *float32, stripStride, depth int)

//go:noescape
func relu(values, inputs *float32, count int)
