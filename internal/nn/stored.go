package nn

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/goccy/go-json"
)

// storedNetwork is the JSON format of a network. Weights is base64 of little-endian float32 values, layer by layer.
type storedNetwork struct {
	InputVersion int    `json:"input_version,omitempty"`
	Widths       []int  `json:"widths"`
	Weights      string `json:"weights"`
}

const (
	maxLayers        = 16
	maxWidth         = 1 << 12
	maxAmplification = 1e33 // leaves a margin below the float32 maximum for large inputs and for converting outputs to game points
	bytesPerWeight   = 4
)

// MarshalJSON implements json.Marshaler.
func (n *Network) MarshalJSON() ([]byte, error) {
	if n.Layers[0].Data == nil {
		n = n.Clone() // computes the float32 weights
	}
	var weights []byte
	for _, layer := range n.Layers {
		weights, _ = binary.Append(weights, binary.LittleEndian, layer.Data) // float32 has a fixed size
	}
	return json.Marshal(storedNetwork{n.InputVersion, n.Widths(), base64.StdEncoding.EncodeToString(weights)})
}

// UnmarshalJSON implements json.Unmarshaler.
func (n *Network) UnmarshalJSON(data []byte) error {
	var stored storedNetwork
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	return n.load(&stored)
}

// LoadObject is like UnmarshalJSON, but takes a JSON object that is already decoded. It avoids copying the
// base64 string of the weights, which is copied twice at each level of nested UnmarshalJSON calls.
func (n *Network) LoadObject(object map[string]any) error {
	header, err := json.Marshal(map[string]any{"input_version": object["input_version"], "widths": object["widths"]})
	if err != nil {
		return err
	}
	var stored storedNetwork
	if err := json.Unmarshal(header, &stored); err != nil {
		return err
	}
	var isString bool
	if stored.Weights, isString = object["weights"].(string); !isString && object["weights"] != nil {
		return fmt.Errorf("weights is %.40s, expected a base64 string", fmt.Sprint(object["weights"]))
	}
	return n.load(&stored)
}

// load decodes stored, validates the weights and quantizes them.
func (n *Network) load(stored *storedNetwork) error {
	if err := n.decodeWeights(stored); err != nil {
		return err
	}
	if amplification := n.computeMaxAmplification(); !(amplification < maxAmplification) {
		return fmt.Errorf("the weights can amplify an input by %.3g, expected less than %g", amplification, maxAmplification)
	}
	n.Quantize()
	return nil
}

// Gradient has one value for each weight of a network, and the same JSON format. It is never used in a forward pass, so its values need only be finite.
type Gradient struct{ Network }

// UnmarshalJSON implements json.Unmarshaler.
func (g *Gradient) UnmarshalJSON(data []byte) error {
	var stored storedNetwork
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	if err := g.decodeWeights(&stored); err != nil {
		return err
	}
	for i, layer := range g.Layers {
		if j := slices.IndexFunc(layer.Data, func(value float32) bool { return !(math.Abs(float64(value)) <= math.MaxFloat32) }); j >= 0 {
			return fmt.Errorf("value %d of layer %d is %v, expected a finite number", j, i, layer.Data[j])
		}
	}
	return nil
}

// decodeWeights sets the shape and the float32 weights. It decodes one row at a time, to keep peak memory low.
func (n *Network) decodeWeights(s *storedNetwork) error {
	if len(s.Widths) < 2 || len(s.Widths) > maxLayers+1 || !areTileMultiples(s.Widths) || slices.Max(s.Widths) > maxWidth {
		return fmt.Errorf("widths is %.60s, expected 2 to %d multiples of %d up to %d", fmt.Sprint(s.Widths), maxLayers+1, Tile, maxWidth)
	}
	expectedSize := 0
	for i, width := range s.Widths[1:] {
		expectedSize += bytesPerWeight * s.Widths[i] * width
	}
	if size := countDecodedBytes(s.Weights); size != expectedSize {
		return fmt.Errorf("weights has %d bytes, expected %d for widths %v", size, expectedSize, s.Widths)
	}
	*n = *New(s.Widths...)
	n.InputVersion = s.InputVersion
	decoder := base64.NewDecoder(base64.StdEncoding, strings.NewReader(s.Weights))
	for _, layer := range n.Layers {
		rowBytes := make([]byte, bytesPerWeight*layer.Cols)
		for row := range layer.Rows {
			if _, err := io.ReadFull(decoder, rowBytes); err != nil {
				return fmt.Errorf("weights is not valid base64: %w", err)
			}
			_, _ = binary.Decode(rowBytes, binary.LittleEndian, layer.Row(row)) // the sizes are equal
		}
	}
	return nil
}

// countDecodedBytes returns the decoded length of the base64 string text, which may contain line breaks.
func countDecodedBytes(text string) int {
	return base64.RawStdEncoding.DecodedLen(len(text) - strings.Count(text, "=") - strings.Count(text, "\n") - strings.Count(text, "\r"))
}

// computeMaxAmplification returns an upper bound on the ratio of any activation's magnitude to that of the largest input.
func (n *Network) computeMaxAmplification() float64 {
	amplification := 1.0
	for _, layer := range n.Layers {
		sums := make([]float64, layer.Cols)
		for row := range layer.Rows {
			for col, weight := range layer.Row(row) {
				sums[col] += math.Abs(float64(weight))
			}
		}
		amplification *= max(slices.Max(sums), 1)
	}
	return amplification
}
