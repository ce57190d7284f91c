package runstate

import (
	"maps"
	"regexp"
	"strings"

	"github.com/goccy/go-json"
)

// A version 1 signature identifies each preset and parameter file by a digest of all its values and networks,
// and a version 1 state has no output digests. This file recomputes both kinds of digest.

// The version 1 networks of the presets best and quick are too large to embed, so the digests that depend on them are hard-coded.
var (
	v1NetworkDigests = map[string]string{PolicyKey: "47dc89c1b31f", ModelKey: "27c4fc5dfd0b"}
	v1PresetKeys     = map[string]string{"best": "params bb4bb49cee2b", "quick": "params 630a4c49d24e"}
)

// v1WildcardKey replaces a bot key (see computeV1Key) that cannot be recomputed. It matches any "params" key in a stored signature.
const v1WildcardKey = "params <any>"

// v1TellPattern matches the Tell field, which only version 1 signatures have. The default of Tell has changed, so the field is not compared.
var v1TellPattern = regexp.MustCompile(` Tell:(true|false)}`)

type v1Network struct {
	Widths  []int  `json:"widths"`
	Weights []byte `json:"weights"`
}

// v1Params is a parameter file in the encoding that version 1 hashed.
type v1Params struct {
	Version int                `json:"version"`
	Params  map[string]float64 `json:"params"`
	Policy  *v1Network         `json:"policy"`
	Model   *v1Network         `json:"model"`

	networkDigests  map[string]string // by network key
	inheritsNetwork bool
}

// readV1Params resolves a preset or a parameter file with the presets of version 1.
func readV1Params(b Bot) (*v1Params, error) {
	source, err := readBotSource(b)
	if err != nil {
		return nil, err
	}
	params := &v1Params{Version: 1, Params: source.resolveValues(1), networkDigests: map[string]string{}}
	for key, network := range map[string]**v1Network{PolicyKey: &params.Policy, ModelKey: &params.Model} {
		if source.inheritsNetwork(key) {
			params.networkDigests[key], params.inheritsNetwork = v1NetworkDigests[key], true
			continue
		}
		if encoded := source.getNetworkJSON(key); encoded != nil {
			if err := json.Unmarshal(encoded, network); err != nil {
				return nil, wrapFileError(b.Source, err)
			}
		}
		params.networkDigests[key] = digestJSON(*network)
	}
	return params, nil
}

// computeV1Key is the version 1 equivalent of computeKey.
func computeV1Key(b Bot) (string, error) {
	if b.IsCommand() {
		return b.Source, nil
	}
	params, err := readV1Params(b)
	switch {
	case err != nil:
		return "", err
	case !params.inheritsNetwork:
		return "params " + digestJSON(params), nil
	case b.isPreset():
		return v1PresetKeys[b.Source], nil
	}
	return v1WildcardKey, nil
}

// migrateV1Header checks that file belongs to this run, and converts its signature and output digest to the current format.
func (r *Run) migrateV1Header(file *stateFile, method Method, signature string) error {
	v1Signature, err := r.formatSignature(method, computeV1Key)
	if err != nil {
		return err
	}
	pattern := strings.ReplaceAll(regexp.QuoteMeta(v1Signature), v1WildcardKey, `params \w+`)
	if matches, _ := regexp.MatchString("^"+pattern+"$", v1TellPattern.ReplaceAllString(file.Signature, "}")); !matches {
		return r.newSignatureError(file.Signature, v1Signature)
	}
	if strings.Contains(v1Signature, v1WildcardKey) {
		r.Notify(r.getStatePath() + " has version 1, which cannot verify parameter files that inherit networks from a preset: the files are assumed to be unchanged")
	}
	digest, err := r.computeV1OutputDigest(file, method)
	file.Signature, file.OutputDigests = signature, []string{digest}
	return err
}

// computeV1OutputDigest returns the digest of the unedited output file of a version 1 run.
// If the output file of a training run is missing or edited, it returns a sentinel that matches no file.
func (r *Run) computeV1OutputDigest(file *stateFile, method Method) (string, error) {
	const sentinelDigest = "none"
	var state struct {
		Mean    any        `json:"mean"`
		Network *v1Network `json:"network"`
	}
	if err := json.Unmarshal(file.State, &state); err != nil {
		return "", wrapFileError(r.getStatePath(), err)
	}
	if method.NetworkKey == "" {
		return digestJSON(state.Mean), nil
	}
	expected, err := readV1Params(r.Start)
	if err != nil {
		return "", err
	}
	expected.networkDigests[method.NetworkKey] = digestJSON(state.Network)
	output, err := readV1Params(Bot{Source: r.OutputPath})
	if err != nil || !maps.Equal(output.Params, expected.Params) || !maps.Equal(output.networkDigests, expected.networkDigests) {
		return sentinelDigest, nil
	}
	return digestFile(r.OutputPath)
}
