package tune

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"paperio/internal/lab/runstate"
	"paperio/internal/lab/spsa"
)

const (
	// stepsPerRange is the ratio of a declared parameter's range, MAX-MIN, to its perturbation size, spsa.Parameter.Step.
	stepsPerRange = 8
	// minIntegerStep ensures that an integer parameter's Plus and Minus values in an spsa.Perturbation differ by at least 1.
	minIntegerStep = 0.5
	// stepDigits is the number of significant digits in the step of a non-integer parameter. It determines spsa.Parameter.Decimals.
	stepDigits = 3
	// maxMagnitude and minRangeWidth keep values and steps within the precision of a float64.
	maxMagnitude  = 1e15
	minRangeWidth = 1e-12
)

const namePattern = `[\pL_][\pL\pN_-]*`

var (
	declarationPattern = regexp.MustCompile(`^(` + namePattern + `)=([^:]+):([^:]+):([^:]+)$`)
	// placeholderPattern also matches ${name}, which is a shell variable and is left unchanged.
	placeholderPattern = regexp.MustCompile(`\$?\{` + namePattern + `\}`)
	// assignmentPattern matches a command that starts with NAME={placeholder}, which is valid only in a shell.
	assignmentPattern = regexp.MustCompile(`^\S+=\{` + namePattern + `\}\s`)
)

// Template is a bot's command line with a {name} placeholder for each tuned parameter.
type Template struct {
	argument    string
	parameters  []spsa.Parameter
	startValues spsa.Values
}

// ParseTemplate parses argument, which is a bot's command line with placeholders. Each of declarations
// declares one parameter, in the form NAME=START:MIN:MAX.
func ParseTemplate(argument string, declarations []string) (*Template, error) {
	t := &Template{argument: argument, startValues: spsa.Values{}}
	placeholders := placeholderPattern.FindAllString(argument, -1)
	for _, declaration := range declarations {
		parameter, start, err := parseDeclaration(declaration)
		if err != nil {
			return nil, fmt.Errorf("--param %q: %w", declaration, err)
		}
		if _, isDuplicate := t.startValues[parameter.Name]; isDuplicate {
			return nil, fmt.Errorf("--param %s is given twice, expected once", parameter.Name)
		}
		if !slices.Contains(placeholders, "{"+parameter.Name+"}") {
			return nil, fmt.Errorf("--param %s: expected the placeholder {%[1]s} in the command %q (a preset or a parameter file takes --only instead)", parameter.Name, argument)
		}
		t.parameters, t.startValues[parameter.Name] = append(t.parameters, parameter), start
	}
	for _, placeholder := range placeholderPattern.FindAllString(expandPlaceholders(argument, t.startValues), -1) {
		if placeholder[0] != '$' {
			return nil, fmt.Errorf("the placeholder %s is not declared, expected --param %s=START:MIN:MAX", placeholder, strings.Trim(placeholder, "{}"))
		}
	}
	if assignmentPattern.MatchString(argument) {
		return nil, fmt.Errorf("%q starts with a variable assignment, expected a program: use env NAME={name} PROGRAM", argument)
	}
	// Sorting makes the run independent of the order of the --param flags.
	slices.SortFunc(t.parameters, func(a, b spsa.Parameter) int { return strings.Compare(a.Name, b.Name) })
	return t, nil
}

// parseDeclaration parses NAME=START:MIN:MAX. The parameter is an integer if all three numbers are written as integers.
func parseDeclaration(declaration string) (parameter spsa.Parameter, start float64, err error) {
	match := declarationPattern.FindStringSubmatch(declaration)
	if match == nil {
		return parameter, 0, errors.New("expected NAME=START:MIN:MAX, such as rest=6:0:20")
	}
	parameter = spsa.Parameter{Name: match[1], Integer: true}
	for i, value := range []*float64{&start, &parameter.Min, &parameter.Max} {
		text := match[2+i]
		*value, err = strconv.ParseFloat(text, 64)
		if err != nil || !(math.Abs(*value) <= maxMagnitude) {
			return parameter, 0, fmt.Errorf("%q is not a number from %g to %g", text, -maxMagnitude, maxMagnitude)
		}
		_, integerErr := strconv.ParseInt(text, 10, 64)
		parameter.Integer = parameter.Integer && integerErr == nil
	}
	switch {
	case parameter.Max-parameter.Min < minRangeWidth:
		return parameter, 0, fmt.Errorf("MAX is %v, expected more than MIN, which is %v, by at least %g", parameter.Max, parameter.Min, minRangeWidth)
	case start < parameter.Min || start > parameter.Max:
		return parameter, 0, fmt.Errorf("START is %v, expected a value from %v to %v", start, parameter.Min, parameter.Max)
	}
	parameter.Step = (parameter.Max - parameter.Min) / stepsPerRange
	if parameter.Integer {
		parameter.Step = max(parameter.Step, minIntegerStep)
	} else {
		parameter.Decimals = max(stepDigits-1-int(math.Floor(math.Log10(parameter.Step))), 1)
	}
	return parameter, start, nil
}

// formatDeclarations returns the declarations in a canonical form. They are part of the signature that
// identifies the run in its state file.
func (t *Template) formatDeclarations() (declarations []string) {
	for _, p := range t.parameters {
		declaration := fmt.Sprintf("%s=%v:%v:%v", p.Name, t.startValues[p.Name], p.Min, p.Max)
		if p.Integer {
			declaration += ":integer"
		}
		declarations = append(declarations, declaration)
	}
	return declarations
}

// ParseBots returns the starting bot followed by the opponents in field. All placeholders are replaced by the start values.
func (t *Template) ParseBots(field []string) ([]runstate.Bot, error) {
	var arguments []string
	for _, argument := range append([]string{t.argument}, field...) {
		arguments = append(arguments, expandPlaceholders(argument, t.startValues))
	}
	bots, err := runstate.ParseBots(arguments...)
	if err != nil {
		return nil, err
	}
	if !bots[0].IsCommand() {
		return nil, fmt.Errorf("%q is a preset or a parameter file, expected a command for --param", arguments[0])
	}
	bots[0].Source = runstate.TrimName(t.argument, bots[0].Name)
	return bots, nil
}

// expandPlaceholders replaces each {name} with values[name], if that key exists. A number needs no shell quoting.
func expandPlaceholders(text string, values spsa.Values) string {
	return placeholderPattern.ReplaceAllStringFunc(text, func(placeholder string) string {
		if value, isDeclared := values[strings.Trim(placeholder, "{}")]; isDeclared {
			return FormatValue(value)
		}
		return placeholder
	})
}

// FormatValue formats a parameter's value as a command receives it: in decimal, without an exponent.
func FormatValue(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
