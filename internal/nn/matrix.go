package nn

// A tile is the block of TileRows rows and Tile columns that a kernel computes at a time.
// The column count of every matrix product is a multiple of Tile, and its row count is a multiple of TileRows,
// so that a Kernel needs no code for partial tiles.
const (
	Tile     = 32
	TileRows = 8
)

// Matrix is a strided view of Data: row-major, or column-major once transposed.
type Matrix struct {
	Rows, Cols           int
	RowStride, ColStride int
	Data                 []float32
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, cols int) Matrix { return Matrix{rows, cols, cols, 1, make([]float32, rows*cols)} }

// Transposed returns a view with rows and columns swapped.
func (m Matrix) Transposed() Matrix { return Matrix{m.Cols, m.Rows, m.ColStride, m.RowStride, m.Data} }

// Row returns one row of a matrix that is not transposed.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Cols:][:m.Cols] }

// Slice returns a view of rowCount rows that start at firstRow. The matrix must not be transposed.
func (m Matrix) Slice(firstRow, rowCount int) Matrix {
	return Matrix{rowCount, m.Cols, m.Cols, 1, m.Data[firstRow*m.Cols:][:rowCount*m.Cols]}
}

// getTile returns the subslice of m.Data from the first to the last entry of the tile that starts at (row, col).
func (m Matrix) getTile(row, col int) []float32 {
	return m.Data[row*m.Cols+col : (row+TileRows-1)*m.Cols+col+Tile]
}

// RoundUp returns the least multiple of unit that is at least n.
func RoundUp(n, unit int) int { return (n + unit - 1) / unit * unit }
