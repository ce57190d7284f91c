package train

import (
	"math/rand/v2"
	"testing"

	"paperio/internal/nn"
)

// measureRegressionError fits a layer to the small difference between two correlated inputs, and returns its mean squared error.
func measureRegressionError(isWhitened bool) (meanSquaredError float32) {
	const rowCount, noise, stepCount = 256, 0.1, 30
	random := rand.New(rand.NewPCG(1, 1))
	inputs, weights := nn.NewMatrix(rowCount, nn.Tile), nn.NewMatrix(nn.Tile, nn.Tile)
	for row := range rowCount {
		sharedComponent := random.NormFloat64()
		for col := range nn.Tile {
			inputs.Row(row)[col] = float32(sharedComponent + noise*random.NormFloat64())
		}
	}
	optimizer, momentum := newMuon(weights, NewPolicyConfig().Optimizer), make([]float32, len(weights.Data))
	for range stepCount {
		residuals, gradient := nn.NewMatrix(rowCount, nn.Tile), nn.NewMatrix(nn.Tile, nn.Tile)
		optimizer.kernel.MulAdd(residuals, inputs, weights)
		meanSquaredError = 0
		for row := range rowCount {
			residual := (inputs.Row(row)[0]-inputs.Row(row)[1])/noise - residuals.Row(row)[0]
			residuals.Row(row)[0] = residual
			meanSquaredError += residual * residual / rowCount
		}
		optimizer.kernel.MulAdd(gradient, inputs.Transposed(), residuals)
		if isWhitened {
			optimizer.whitener.observeInputs(inputs)
		}
		optimizer.ascendGradient(weights.Data, momentum, gradient.Data, 0.1)
	}
	return meanSquaredError
}

func TestWhiteningSpeedsUpConvergenceOnCorrelatedInputs(t *testing.T) {
	if unwhitenedError, whitenedError := measureRegressionError(false), measureRegressionError(true); whitenedError > unwhitenedError/4 {
		t.Errorf("the mean squared error is %v with whitening, expected at most a quarter of the error %v without whitening", whitenedError, unwhitenedError)
	}
}
