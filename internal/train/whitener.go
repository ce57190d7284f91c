package train

import (
	"gonum.org/v1/gonum/mat"

	"paperio/internal/nn"
)

const (
	// momentDecay multiplies the second moments in each call of observeInputs, before the new inputs are added.
	momentDecay = 0.97
	// ridge is added to each input's second moment, which is 1 on average, so that a nearly constant input is not amplified.
	ridge = 0.03
	// maxFactorizationInterval is the maximum number of observeInputs calls between two Cholesky factorizations, which are slow.
	maxFactorizationInterval = 24
)

// whitener transforms a layer's gradient into coordinates in which the layer's inputs are uncorrelated and of equal variance.
// The inputs for adjacent board cells are highly correlated, and without whitening a network learns their differences slowly.
type whitener struct {
	kernel  nn.Kernel
	moments nn.Matrix // the exponentially weighted sums of the products of each pair of inputs
	factor  nn.Matrix // the inverse of the upper Cholesky factor of moments

	observationCount     int
	countAtFactorization int // observationCount when factor was computed
}

func newWhitener(inputCount int) *whitener {
	return &whitener{kernel: nn.NewKernel(), moments: nn.NewMatrix(inputCount, inputCount), factor: nn.NewMatrix(inputCount, inputCount)}
}

// observeInputs decays the second moments, and adds the outer product of each row of inputs with itself.
func (w *whitener) observeInputs(inputs nn.Matrix) {
	scaleVector(w.moments.Data, w.moments.Data, momentDecay)
	w.kernel.MulAdd(w.moments, inputs.Transposed(), inputs)
	w.observationCount++
}

// whitenGradient maps a gradient with respect to the layer's weights into the whitened coordinates.
func (w *whitener) whitenGradient(destination, gradient nn.Matrix) {
	if w.observationCount-w.countAtFactorization > min(w.countAtFactorization, maxFactorizationInterval) {
		w.computeFactor()
	}
	w.applyFactor(destination, w.factor.Transposed(), gradient)
}

// unwhitenUpdate maps an update in the whitened coordinates to an update of the layer's weights.
func (w *whitener) unwhitenUpdate(destination, update nn.Matrix) {
	w.applyFactor(destination, w.factor, update)
}

// applyFactor sets destination to factor times source, or to source if no factor has been computed.
func (w *whitener) applyFactor(destination, factor, source nn.Matrix) {
	if w.countAtFactorization == 0 {
		copy(destination.Data, source.Data)
		return
	}
	clear(destination.Data)
	w.kernel.MulAdd(destination, factor, source)
}

func (w *whitener) computeFactor() {
	inputCount := w.moments.Rows
	regularized := mat.NewSymDense(inputCount, nil)
	for row := range inputCount {
		for col := row; col < inputCount; col++ {
			regularized.SetSym(row, col, float64(w.moments.Row(row)[col]))
		}
	}
	regularized.ScaleSym(float64(inputCount)/(regularized.Trace()+epsilon), regularized)
	for i := range inputCount {
		regularized.SetSym(i, i, regularized.At(i, i)+ridge)
	}
	var cholesky mat.Cholesky
	var inverse mat.TriDense
	if !cholesky.Factorize(regularized) || inverse.InverseTri(cholesky.RawU()) != nil {
		return // unreachable for finite inputs, because ridge makes the matrix positive definite
	}
	for row := range inputCount {
		for col := row; col < inputCount; col++ {
			w.factor.Row(row)[col] = float32(inverse.At(row, col))
		}
	}
	w.countAtFactorization = w.observationCount
}
