package bot

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"unicode/utf16"

	"github.com/goccy/go-json"

	"paperio/eval"
	"paperio/internal/nn"
)

const (
	paramsVersion  = 1
	maxParamsBytes = 16 << 20
)

// LoadParams reads a parameter file.
func LoadParams(path string) (Params, error) {
	data, err := readParamsFile(path)
	if err != nil {
		return Params{}, err
	}
	var params Params
	if err := params.UnmarshalJSON(data); err != nil {
		return Params{}, fmt.Errorf("%s: %w", path, err)
	}
	return params, nil
}

// readParamsFile reads at most maxParamsBytes+1 bytes. It allocates the buffer once, to keep peak memory low.
func readParamsFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	buffer := bytes.NewBuffer(make([]byte, 0, min(info.Size(), maxParamsBytes+1)+bytes.MinRead))
	_, err = buffer.ReadFrom(io.LimitReader(file, maxParamsBytes+1))
	return buffer.Bytes(), err
}

// UnmarshalJSON reads {"version": 1, "preset": NAME, "params": {NAME: VALUE}, "policy": NETWORK, "model": NETWORK}.
// Omitted parameters and networks come from the preset.
func (p *Params) UnmarshalJSON(data []byte) error {
	file, err := parseParamsFile(data)
	if err != nil {
		return err
	}
	presetName := DefaultPreset
	if name, isPresent := file["preset"]; isPresent {
		presetName = fmt.Sprint(name)
	}
	params, hasNetworks, err := newPresetWithoutNetworks(presetName)
	if err != nil {
		return err
	}
	if err := params.setValues(file["params"]); err != nil {
		return err
	}
	for _, network := range []struct {
		key          string
		field        **nn.Network
		loadEmbedded func() *nn.Network
	}{{"policy", &params.Policy, loadEmbeddedPolicy}, {"model", &params.Model, loadEmbeddedModel}} {
		if value, isPresent := file[network.key]; isPresent {
			if *network.field, err = decodeNetwork(value); err != nil {
				return fmt.Errorf("invalid %q: %w", network.key, err)
			}
		} else if hasNetworks {
			*network.field = network.loadEmbedded()
		}
	}
	*p = params
	return nil
}

// parseParamsFile decodes the top-level object, and validates its size, keys and version.
func parseParamsFile(data []byte) (file map[string]any, err error) {
	if len(data) > maxParamsBytes {
		return nil, fmt.Errorf("the parameter file is too large, expected at most %d MiB", maxParamsBytes>>20)
	}
	if err := json.Unmarshal(convertToUTF8(data), &file); err != nil {
		return nil, fmt.Errorf("not a JSON object: %w", err)
	}
	validKeys := []string{"version", "preset", "params", "policy", "model"}
	for _, key := range slices.Sorted(maps.Keys(file)) {
		if !slices.Contains(validKeys, key) {
			return nil, fmt.Errorf("unknown key %.40q, expected one of %q", key, validKeys)
		}
	}
	if file["version"] != float64(paramsVersion) {
		return nil, fmt.Errorf(`"version" is %s, expected %d`, formatValue(file["version"]), paramsVersion)
	}
	return file, nil
}

// setValues sets each parameter that is named in object, the decoded JSON value of a parameter file's key "params".
func (p *Params) setValues(object any) error {
	values, isObject := object.(map[string]any)
	if !isObject && object != nil {
		return fmt.Errorf(`"params" is %s, expected an object of names and numbers`, formatValue(object))
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		value, isNumber := values[name].(float64)
		if !isNumber {
			return fmt.Errorf("%.40q is %s, expected a number", name, formatValue(values[name]))
		}
		if err := p.Set(name, value); err != nil {
			return err
		}
	}
	return nil
}

// decodeNetwork converts a decoded JSON value to a network. It returns nil for null.
func decodeNetwork(value any) (*nn.Network, error) {
	if value == nil {
		return nil, nil
	}
	object, isObject := value.(map[string]any)
	if !isObject {
		return nil, fmt.Errorf("the value is %s, expected an object or null", formatValue(value))
	}
	network := new(nn.Network)
	if err := network.LoadObject(object); err != nil {
		return nil, err
	}
	return network, eval.ValidateNetwork(network)
}

// formatValue returns the first 40 characters of a decoded value's JSON text, for an error message.
func formatValue(value any) string {
	text, _ := json.Marshal(value) // value was decoded from JSON
	return fmt.Sprintf("%.40s", text)
}

// convertToUTF8 removes a byte order mark and decodes UTF-16. It does not use golang.org/x/text, which the bot's binary must not link.
func convertToUTF8(data []byte) []byte {
	var order binary.ByteOrder
	switch string(data[:min(len(data), 2)]) {
	case "\xff\xfe":
		order = binary.LittleEndian
	case "\xfe\xff":
		order = binary.BigEndian
	default:
		return bytes.TrimPrefix(data, []byte("\ufeff"))
	}
	codeUnits := make([]uint16, len(data)/2-1)
	_, _ = binary.Decode(data[2:], order, codeUnits) // cannot fail, because data[2:] has at least 2*len(codeUnits) bytes
	return []byte(string(utf16.Decode(codeUnits)))
}

// MarshalJSON writes every parameter and both networks, so that the file's meaning is independent of the presets.
func (p Params) MarshalJSON() ([]byte, error) {
	values := make(map[string]float64, len(Table))
	for _, spec := range Table {
		values[spec.Name] = spec.Get(&p)
	}
	return json.Marshal(struct {
		Version int                `json:"version"`
		Params  map[string]float64 `json:"params"`
		Policy  *nn.Network        `json:"policy"`
		Model   *nn.Network        `json:"model"`
	}{paramsVersion, values, p.Policy, p.Model})
}
